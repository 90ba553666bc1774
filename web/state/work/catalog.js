// The labs and exercises that the site has. The exercises are fetched on first use.

import { makeReactive } from "../../core/reactive.js";
import { fetchJson, site } from "../../runtime/site.js";

class Catalog {
  /** @type {ExerciseEntry[] | undefined} */
  exercises;

  /** @returns {PageEntry[]} */
  get entries() {
    return [...site.labs, ...(this.exercises ?? [])];
  }

  /** @param {string} id */
  findEntry(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  async loadExercises() {
    this.exercises = (await fetchJson(site.exercises)).entries;
  }

  /** Load the exercises if one of `ids` needs them. A failure is not fatal. @param {(string | null)[]} ids */
  async loadEntries(ids) {
    if (ids.some(isExerciseId)) await this.loadExercises().catch(console.debug);
  }

  /** @param {PageEntry} entry @param {Language} language @returns {Promise<[Declaration, Texts]>} */
  async readEntry(entry, language) {
    if ("more" in entry)
      return Promise.all([fetchJson(entry.declaration), fetchJson(entry[language])]);
    const { texts } = await fetchJson(site.exercises);
    return [entry.declaration, { ...texts[language], ...entry[language] }];
  }
}

/** @param {string | null} id */
export const isExerciseId = (id) => Boolean(id?.startsWith("exercise-"));

export const catalog = makeReactive(new Catalog());
