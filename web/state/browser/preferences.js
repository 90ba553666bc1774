// Site-wide preferences. Language and theme default to the browser's.

import { effect } from "@preact/signals";
import { createId } from "../../core/id.js";
import { makeReactive } from "../../core/reactive.js";
import { tryStorage } from "../../core/web-storage.js";

// Other projects may share this origin, hence the prefix.
const STORAGE_KEY = "pyml:preferences";
const VERSION = 2;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** @typedef {{language?: Language, theme?: string, isProjector?: boolean, keepsSnapshots?: boolean, pupil?: string, learner?: Learner, generation?: string}} Choices */

/** @param {unknown} code @returns {code is Language} */
export const isLanguage = (code) => code === "de" || code === "en";

class Preferences {
  /** @type {Choices} */
  choices = {};
  /** @type {Language | undefined} From a link: takes precedence, but is not stored. */
  linkLanguage;
  isSystemDark = darkScheme.matches;
  isPrintMode = false;
  #isStored = true;

  constructor() {
    makeReactive(this);
    this.readStored();
    addEventListener("storage", ({ key }) => key === STORAGE_KEY && this.readStored());
    darkScheme.addEventListener("change", ({ matches }) => {
      this.isSystemDark = matches;
    });
    effect(() => {
      const root = document.documentElement;
      root.lang = this.language;
      root.dataset.theme = this.theme;
      root.toggleAttribute("data-projector", this.isProjector && !this.isPrintMode);
    });
  }

  /** @returns {Language} */
  get language() {
    const browserLanguages = navigator.languages.map((code) => code.slice(0, 2));
    return [this.linkLanguage, this.choices.language, ...browserLanguages].find(isLanguage) ?? "en";
  }

  get theme() {
    if (this.isPrintMode) return "light";
    return this.choices.theme ?? (this.isSystemDark ? "dark" : "light");
  }

  get isProjector() {
    return Boolean(this.choices.isProjector);
  }

  /** The learner who has worked on this device last. */
  get learner() {
    return this.choices.learner;
  }

  /** A random id that lasts from the first stored learner until the device is cleared. */
  get generation() {
    return this.#isStored ? this.choices.generation : undefined;
  }

  /** Version 1's device settings, which belong to the first learner. @returns {Partial<Learner>} */
  get version1Learner() {
    const { pupil, keepsSnapshots } = this.choices;
    return { keepsSnapshots, ...(pupil && { seed: String(pupil) }) };
  }

  /** @param {Learner} learner */
  setLearner(learner) {
    this.update({ learner, generation: this.choices.generation ?? createId() });
  }

  clear() {
    tryStorage(() => localStorage.removeItem(STORAGE_KEY));
  }

  /** @param {Choices} choice */
  update(choice) {
    this.choices = { ...this.choices, ...choice };
    if (this.linkLanguage && choice.language) this.linkLanguage = choice.language;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...this.choices, version: VERSION }));
    } catch {
      this.#isStored = false; // The choice lasts until the page is closed.
    }
  }

  readStored() {
    const stored = tryStorage(() => JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") ?? {});
    this.choices = stored ?? this.choices;
  }
}

export const preferences = new Preferences();
