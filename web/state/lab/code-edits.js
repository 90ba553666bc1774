// The learner's edits to a lab's files, and which versions of them run.
import { mapValues } from "../../core/objects.js";
import { makeReactive } from "../../core/reactive.js";

/**
 * @typedef {object} Edit
 * @property {string} [draft] The editor's text, if it differs from the original.
 * @property {string} [running] The source that runs instead of the original.
 * @property {boolean} [hasSucceeded] `running` has completed without an error.
 * @property {Edit} [discarded] The edit that Reset has replaced with the original.
 */

export class CodeEdits {
  /** @type {Record<string, Edit>} By file name. */
  files = {};
  runCount = 0;
  /** `running` while no code runs: empty for a program, undefined (the original) for a lab. */
  #idleSource;

  /** @param {boolean} isProgram */
  constructor(isProgram) {
    this.#idleSource = isProgram ? "" : undefined;
    makeReactive(this);
  }

  /** @param {string} file @returns {Edit} */
  getEdit(file) {
    return this.files[file] ?? {};
  }

  /** @param {string} file @param {string | undefined} draft */
  setDraft(file, draft) {
    this.#updateEdit(file, { draft, discarded: undefined });
  }

  /** @param {Record<string, string | undefined>} sources By file name. */
  startRun(sources) {
    this.runCount += 1;
    for (const [file, running] of Object.entries(sources))
      this.#updateEdit(file, { running, hasSucceeded: false });
  }

  /** @param {string} file */
  stopRun(file) {
    this.#updateEdit(file, { running: this.#idleSource, hasSucceeded: false });
  }

  /** @param {string} file @param {string | undefined} source */
  confirmRun(file, source) {
    const { running, hasSucceeded } = this.getEdit(file);
    if (source && source === running && !hasSucceeded)
      this.#updateEdit(file, { hasSucceeded: true });
  }

  /** @param {string} file */
  resetFile(file) {
    const edit = this.getEdit(file);
    const discarded = edit.draft === undefined ? edit.discarded : edit;
    this.files = { ...this.files, [file]: { discarded } };
  }

  /** @param {string} file */
  undoReset(file) {
    this.files = { ...this.files, [file]: this.getEdit(file).discarded ?? {} };
  }

  /** Stored code runs on load only if it has succeeded. @returns {Record<string, StoredCode>} */
  toStored() {
    const entries = Object.entries(this.files).flatMap(([file, edit]) => {
      const { draft, running, hasSucceeded } = edit.discarded ?? edit;
      const runs = Boolean(hasSucceeded) && running === draft;
      const isDiscarded = edit.discarded && true;
      return draft === undefined ? [] : [[file, { text: draft, runs, isDiscarded }]];
    });
    return Object.fromEntries(entries);
  }

  /** @param {Record<string, StoredCode>} stored */
  loadStored(stored) {
    this.files = mapValues(stored, ({ text, runs, isDiscarded }) => {
      const edit = { draft: text, running: runs ? text : this.#idleSource, hasSucceeded: runs };
      return isDiscarded ? { discarded: edit } : edit;
    });
  }

  /** @param {string} file @param {Edit} changes */
  #updateEdit(file, changes) {
    this.files = { ...this.files, [file]: { ...this.getEdit(file), ...changes } };
  }
}
