// One lab's stored works and progress. Resolves write conflicts between tabs by forking the work.
import { createId } from "../../core/id.js";
import { makeReactive } from "../../core/reactive.js";
import { activeLearner } from "../storage/learner.js";
import { mergeProgress } from "../storage/records.js";
import { addProgress, readAvailableRecords, writeWork } from "../storage/repository.js";

const TAB_ID = createId();

export class WorkStore {
  /** @type {Work[]} As last read or written, the newest first. */
  works = [];
  /** @type {Map<string, Progress>} By assignment id. */
  progress = new Map();
  hasReadFailed = false;
  /** The id of the open work. */
  workId = createId();
  /** @type {number | undefined} `saved` of the record that the open work is based on. */
  baseTime;
  /** The tab has moved on to another learner. */
  isClosed = false;
  #onWrite;

  /** @param {string} labId @param {() => void} onWrite */
  constructor(labId, onWrite) {
    this.labId = labId;
    this.#onWrite = onWrite;
    makeReactive(this);
  }

  /** @param {string | undefined} id */
  findWork(id) {
    return this.works.find((work) => work.id === id);
  }

  /** Read what other tabs, or an imported file, have stored. */
  async readRecords() {
    const learner = activeLearner.current;
    const { works, progress, isComplete } = await readAvailableRecords(learner, this.labId);
    this.hasReadFailed = !isComplete;
    const unread = this.works.filter((work) => !works.some(({ id }) => id === work.id));
    this.works = isComplete ? works : [...works, ...unread];
    for (const record of progress) if (record.lab === this.labId) this.#cacheProgress(record);
  }

  /** @param {() => Work} buildWork Called again after a fork. */
  writeWork(buildWork) {
    activeLearner.persist();
    const [learner, baseTime] = [activeLearner.current, this.baseTime];
    const work = { ...buildWork(), writer: TAB_ID };
    this.baseTime = work.saved;
    this.works = [work, ...this.works.filter(({ id }) => id !== work.id)];
    this.#onWrite();
    let isForked = false;
    const forkWork = () => {
      if (isForked) return;
      isForked = true;
      const isOpen = this.workId === work.id && !this.isClosed;
      if (!isOpen) return writeWork(learner, { ...work, id: createId() });
      this.workId = createId();
      this.writeWork(buildWork);
    };
    writeWork(learner, work, (stored) => {
      // If another tab has changed the record, it keeps the id and this tab's work gets a new one.
      const hasConflict = stored && stored.writer !== TAB_ID && stored.saved !== baseTime;
      if (hasConflict) queueMicrotask(forkWork);
      return hasConflict ? stored : work;
    });
  }

  /** @param {Progress} record */
  writeProgress(record) {
    this.#cacheProgress(record);
    activeLearner.persist();
    addProgress(activeLearner.current, record);
  }

  /** @param {Progress} record */
  #cacheProgress(record) {
    const { assignmentId } = record;
    this.progress.set(assignmentId, mergeProgress(this.progress.get(assignmentId), record));
  }
}
