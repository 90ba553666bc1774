// The address bar: `#/LAB?name=value&lang=de`.
import { makeReactive } from "../../core/reactive.js";
import { isLanguage, preferences } from "./preferences.js";
import { tabState, updateTabState } from "./tab-state.js";

/** @param {string} page @param {URLSearchParams} query @param {Record<string, string | undefined>} view */
export function buildHash(page, query, view) {
  const params = new URLSearchParams(query);
  for (const [name, value] of Object.entries(view)) if (value) params.set(name, value);
  // Brackets stay escaped: Moodle and chat programs end a link at one.
  const search = String(params).replaceAll("%2C", ",");
  return `#/${page}${search && `?${search}`}`;
}

class Address {
  lab = "";
  /** Replaced on navigation, not when a lab writes its values. */
  query = new URLSearchParams();
  /** @type {string | undefined} The work id in the current history entry. */
  workId;
  isEmbedded = false;
  /** `location.href` as last read or written. */
  url = "";

  constructor() {
    makeReactive(this);
    addEventListener("hashchange", () => this.#readLocation());
    // Chromium drops the entry's state if the address is written while a reload is under way.
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (!history.state && navigation?.type === "reload")
      history.replaceState(tabState.historyState ?? null, "");
    this.#readLocation();
  }

  /** @param {URLSearchParams} values */
  writeQuery(values) {
    this.#replaceEntry(history.state, this.#getHash(values));
  }

  /** Reopen the current page, replacing this history entry. @param {URLSearchParams} [values] */
  restart(values = new URLSearchParams()) {
    history.replaceState(null, "", this.#getHash(values));
    this.#readLocation();
  }

  /** Merge `state` into `history.state`. @param {Values} state */
  updateState(state) {
    if (Object.entries(state).every(([key, value]) => history.state?.[key] === value)) return;
    this.#replaceEntry({ ...history.state, ...state, token: tabState.historyToken }, location.href);
  }

  /** @param {string} page @param {string} [work] */
  navigate(page, work) {
    history.pushState({ work, token: tabState.historyToken }, "", `#/${page}`);
    this.#readLocation();
  }

  /** @param {URLSearchParams} values */
  #getHash(values) {
    const view = { lang: preferences.linkLanguage, embed: this.isEmbedded ? "1" : undefined };
    return buildHash(this.lab, values, view);
  }

  /** @param {unknown} state @param {string} url */
  #replaceEntry(state, url) {
    if (location.href !== this.url) return; // A `hashchange` event is pending.
    history.replaceState(state, "", url);
    updateTabState({ historyState: history.state });
    this.url = location.href;
  }

  #readLocation() {
    // History entries of a previous learner hold their values, so they redirect to the start page.
    const isStale = history.state && (history.state.token ?? "") !== tabState.historyToken;
    if (isStale) history.replaceState(null, "", "#/");
    updateTabState({ historyState: history.state });
    this.url = location.href;
    const [, lab = "", search = ""] = location.hash.match(/^#\/?([^?]*?)\/?(?:\?(.*))?$/) ?? [];
    this.lab = lab;
    this.workId = history.state?.work;
    const query = new URLSearchParams(search);
    const language = query.get("lang");
    if (isLanguage(language)) preferences.linkLanguage = language;
    this.isEmbedded ||= query.has("embed");
    for (const name of ["lang", "embed"]) query.delete(name);
    this.query = query;
  }
}

export const address = new Address();
