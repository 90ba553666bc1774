// A lab's values, with undo. The page owns them, so Python can be replaced without loss.

import { isEqual, shareUnchanged } from "../../core/equality.js";
import { canLink } from "../../core/exposure.js";
import { computeFingerprint } from "../../core/fingerprint.js";
import { makeReactive } from "../../core/reactive.js";

const UNDO_LIMIT = 200;

export class LabValues {
  /** @type {Values[]} */
  past = [];
  /** @type {Values[]} */
  future = [];
  /** @type {unknown} */
  #gesture;
  /** @type {Set<string>} A fingerprint of each setting for which the test set has been open. */
  looks = new Set();
  #lab;

  /** @param {Declaration} lab @param {Language} language */
  constructor(lab, language) {
    this.#lab = lab;
    /** @type {Values} */
    this.defaults = Object.fromEntries(lab.params.map((p) => [p.name, p.default ?? null]));
    this.current = this.defaults;
    this.languageParam = lab.params.find((param) => param.type === "Language");
    this.setLanguage(language);
    makeReactive(this);
  }

  /** @param {Language} language @returns {boolean} Whether the current values have changed. */
  setLanguage(language) {
    const name = this.languageParam?.name;
    if (!name || this.defaults[name] === language) return false;
    this.defaults = { ...this.defaults, [name]: language };
    const isModified = (/** @type {Param} */ param) =>
      !param.passing && param.name !== name && this.current[param.name] !== (param.default ?? null);
    if (this.past.length || this.#lab.params.some(isModified)) return false;
    this.current = { ...this.current, [name]: language };
    return true;
  }

  /**
   * @param {Values} changes
   * @param {Values} derived Python's values for those that are null.
   * @param {unknown} [gesture] Changes with the same token, as in one drag, form one undo step.
   * @returns {boolean} Whether anything has changed.
   */
  applyChanges(changes, derived, gesture) {
    const changed = Object.keys(changes).filter((key) => !isEqual(this.current[key], changes[key]));
    if (changed.length === 0) return false;
    /** @type {Values} */
    const implied = {};
    for (const { names, sources } of this.#lab.derived) {
      const isStale = sources.some((name) => changed.includes(name));
      const isOverridden = names.some((name) => changed.includes(name) && changes[name] !== null);
      for (const name of names) {
        if (isStale) implied[name] = null;
        else if (isOverridden) implied[name] = this.current[name] ?? derived[name];
      }
    }
    // Clear values whose `private_with` source is removed, before they reach the address.
    const next = { ...this.current, ...implied, ...changes };
    for (const param of this.#lab.params) {
      if (!canLink(param, this.current, false) && canLink(param, next, false))
        implied[param.name] = null;
    }
    const isUndoStep = this.#lab.params.some((p) => !p.passing && changed.includes(p.name));
    if (isUndoStep && (gesture === undefined || gesture !== this.#gesture)) {
      this.past = [...this.past.slice(1 - UNDO_LIMIT), this.current];
      this.future = [];
      this.#gesture = gesture;
    }
    const seal = this.#seal;
    if (seal?.settings.some((/** @type {string} */ name) => changed.includes(name))) {
      implied[seal.name] = false;
    }
    this.current = this.#countLooks({ ...this.current, ...implied, ...changes });
    return true;
  }

  /** @param {Values} values Missing ones take their default. @param {boolean} isUndoable @param {string[]} looks */
  replaceAll(values, isUndoable, looks) {
    this.looks = new Set(looks);
    const entries = Object.entries(values).filter(([name]) => Object.hasOwn(this.defaults, name));
    const next = this.#countLooks({ ...this.defaults, ...Object.fromEntries(entries) });
    if (!isUndoable) this.past = [];
    else if (![this.defaults, next].some((other) => this.#hasSameValues(other))) {
      this.past = [...this.past.slice(1 - UNDO_LIMIT), this.current];
    }
    this.future = [];
    this.current = shareUnchanged(this.current, next);
  }

  getSnapshot() {
    return { current: this.current, past: this.past, future: this.future };
  }

  /** @param {ReturnType<LabValues["getSnapshot"]>} snapshot */
  restoreSnapshot({ current, past, future }) {
    Object.assign(this, { current: this.#countLooks(current), past, future });
    this.#gesture = undefined;
  }

  /** @param {string[]} looks From earlier visits and other tabs. */
  addLooks(looks) {
    for (const look of looks) this.looks.add(look);
    this.current = shareUnchanged(this.current, this.#countLooks(this.current));
  }

  /** @param {"undo" | "redo"} direction */
  stepHistory(direction) {
    const from = direction === "undo" ? "past" : "future";
    const to = direction === "undo" ? "future" : "past";
    const values = this[from].at(-1);
    if (!values) return;
    this[from] = this[from].slice(0, -1);
    this[to] = [...this[to], this.current];
    this.current = this.#countLooks(values);
    this.#gesture = undefined;
  }

  /** Whether `other` equals the current values, apart from the count of looks. @param {Values} other */
  #hasSameValues(other) {
    const names = Object.keys(this.defaults).filter((name) => name !== this.#seal?.looks);
    return names.every((name) => isEqual(this.current[name], other[name]));
  }

  get #seal() {
    return this.#lab.params.find((param) => param.type === "Seal");
  }

  /** Count one look per distinct setting with an open test set. @param {Values} values */
  #countLooks(values) {
    const seal = this.#seal;
    if (!seal) return values;
    const getValues = (/** @type {string[]} */ names) => names.map((name) => values[name]);
    // Only a file's bytes identify the data, not its parsing options.
    const data = hashValues(getValues(seal.data).map((value) => value?.bytes ?? value));
    const settings = getValues(seal.settings);
    // A look stored by a release with fewer settings matches by prefix.
    const hashes = settings.map((_, last) => `${data}:${hashValues(settings.slice(0, last + 1))}`);
    const isCounted = hashes.some((hash) => this.looks.has(hash));
    if (values[seal.name] && !isCounted) this.looks.add(`${data}:${hashValues(settings)}`);
    const count = [...this.looks].filter((look) => look.startsWith(data)).length;
    return { ...values, [seal.looks]: count };
  }
}

/** Files are hashed by their size only. @param {unknown[]} values */
const hashValues = (values) =>
  computeFingerprint(JSON.stringify(values, (_, part) => part?.shape ?? part));
