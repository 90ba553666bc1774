// Saves a session's work and progress when they change, at most once per interval.
import { computed } from "@preact/signals";
import { allowsExposure, needsStorageConsent } from "../../core/exposure.js";
import { activeLearner } from "../storage/learner.js";
import { getAssignmentId, VERSION } from "../storage/records.js";

const SAVE_INTERVAL_MS = 400;

export class Autosave {
  #session;
  #store;
  /** The session's state when it was last loaded or saved. */
  #savedState;
  #savedProgress = "";
  #timer = 0;

  /** @param {Session} session @param {import("./work-store.js").WorkStore} store */
  constructor(session, store) {
    this.#session = session;
    this.#store = store;
    this.#savedState = this.#getState();
    const state = computed(() => [this.#getState(), session.achievements]);
    state.subscribe(() => this.#timer || this.save());
  }

  /** The values that are stored only with the learner's consent. */
  get snapshots() {
    const { ownValues } = this.#session;
    return this.#selectValues((param) => needsStorageConsent(param) && ownValues[param.name]);
  }

  get hasUnstoredSnapshots() {
    return !activeLearner.current.keepsSnapshots && this.#hasSnapshots;
  }

  /** Return the open work, if it has snapshots. */
  getWorkWithSnapshots() {
    if (!this.#hasSnapshots) return undefined;
    const saved = this.#store.baseTime ?? Date.now();
    return { ...this.#buildWork(), saved, snapshots: this.snapshots };
  }

  /** @param {boolean} [isForced] Write the work even if it is unchanged. */
  save(isForced = false) {
    if (this.#store.isClosed) return;
    this.#saveProgress();
    if (!isForced && !this.#hasChanged()) return;
    this.#savedState = this.#getState();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      this.save();
    }, SAVE_INTERVAL_MS);
    this.#store.writeWork(this.#buildWork);
  }

  /** Take the session's state as saved, after other work has been loaded into it. */
  resetBaseline() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#savedState = this.#getState();
    this.#savedProgress = "";
  }

  close() {
    this.save();
    this.#store.isClosed = true;
  }

  /** @returns {Work} */
  #buildWork = () => {
    const { lab, edits, notes, assignment } = this.#session;
    return {
      version: VERSION,
      lab: lab.id,
      id: this.#store.workId,
      saved: Date.now(),
      isRestored: this.#store.findWork(this.#store.workId)?.isRestored,
      values: this.#selectValues((param) => allowsExposure(param, "storage")),
      snapshots: activeLearner.current.keepsSnapshots ? this.snapshots : undefined,
      code: edits.toStored(),
      notes,
      assignment,
    };
  };

  /** @param {(param: Param) => boolean} predicate */
  #selectValues(predicate) {
    const { lab, ownValues } = this.#session;
    const names = lab.params.filter(predicate).map(({ name }) => name);
    return Object.fromEntries(names.map((name) => [name, ownValues[name]]));
  }

  /** A `[class name, pictures]` entry without pictures does not count. */
  get #hasSnapshots() {
    const entries = Object.values(this.snapshots).flat();
    return entries.some((entry) => entry?.[1]?.length !== 0);
  }

  #getState() {
    const { ownValues, edits, notes } = this.#session;
    return { values: ownValues, code: JSON.stringify(edits.toStored()), notes };
  }

  /** A selection, a tab or the language alone creates no work, which would displace older work. */
  #hasChanged() {
    const [current, saved] = [this.#getState(), this.#savedState];
    const isStored = this.#store.findWork(this.#store.workId);
    const { lab, values } = this.#session;
    const hasNewValue = lab.params
      .filter((param) => allowsExposure(param, "storage_on_request"))
      .filter((param) => isStored || !(param.passing || param === values.languageParam))
      .some(({ name }) => current.values[name] !== saved.values[name]);
    return hasNewValue || current.code !== saved.code || current.notes !== saved.notes;
  }

  #saveProgress() {
    const { lab, achievements, assignment } = this.#session;
    const { guesses, done, looks } = achievements;
    const summary = [Object.entries(guesses), Object.keys(done), looks].flat().join();
    if (summary === this.#savedProgress) return;
    this.#savedProgress = summary;
    const assignmentId = getAssignmentId(this.#session);
    this.#store.writeProgress({ version: VERSION, lab: lab.id, assignmentId, ...achievements });
    // Only a work record holds the assignment that `assignmentId` refers to.
    if (assignment && !this.#store.works.some((work) => getAssignmentId(work) === assignmentId)) {
      this.#store.writeWork(this.#buildWork);
    }
  }
}
