// Decides which of a learner's works a lab opens, from the link, the history entry and the tab.
import { batch } from "@preact/signals";
import { createId } from "../../core/id.js";
import { makeReactive } from "../../core/reactive.js";
import { validateValues } from "../../core/validation.js";
import { address } from "../browser/address.js";
import { tabState, updateTabState } from "../browser/tab-state.js";
import { identifyAssignment, isSameAssignment, personaliseSetup } from "../links/assignment.js";
import { decodeQuery } from "../links/query.js";
import { activeLearner } from "../storage/learner.js";
import { getAssignmentId } from "../storage/records.js";
import { Autosave } from "./autosave.js";
import { WorkStore } from "./work-store.js";

export class WorkRouter {
  /** Notes from other work, which the learner may copy after following a link. */
  previousNotes = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.store = new WorkStore(session.lab.id, () => {
      this.#updateTabState();
      this.#updateHistory();
    });
    this.autosave = new Autosave(session, this.store);
    makeReactive(this);
  }

  async refreshRecords() {
    await this.store.readRecords();
    const progress = this.store.progress.get(getAssignmentId(this.session));
    if (progress) this.session.addAchievements(progress);
  }

  /** @param {URLSearchParams} query @param {string} [id] The work id in the history entry. */
  openAddress(query, id) {
    const { store } = this;
    this.autosave.save();
    const isLink = Boolean(String(query));
    const tabWork = store.findWork(tabState.workIds[store.labId]) ?? store.works[0];
    const work = store.findWork(id) ?? (isLink ? undefined : tabWork);
    if (work && (work.id !== store.workId || work.saved !== store.baseTime)) this.#resumeWork(work);
    else if (!work && isLink && id !== store.workId) this.#openLink(query);
    if (!store.hasReadFailed) this.#updateHistory(); // Otherwise a retry needs the entry's work id.
  }

  /** Open this tab's last work, even if another tab has changed its record since. */
  openTabWork() {
    const { store, session } = this;
    const isUnused = !session.scheduler.answeredValues && store.baseTime === undefined;
    if (isUnused) this.openAddress(new URLSearchParams());
    const stored = store.findWork(store.workId);
    if (stored && stored.saved !== store.baseTime) this.autosave.save(true); // This forks it.
  }

  /** Start a work with `values` from another lab, and return its id. @param {Values} values */
  createWork(values) {
    this.autosave.save();
    this.#loadSetup({ values });
    this.autosave.save(true);
    return this.store.workId;
  }

  /** Forget a deleted work, and reset the session if it shows that work. @param {string} id */
  discardWork(id) {
    this.store.works = this.store.works.filter((work) => work.id !== id);
    if (id !== this.store.workId) return;
    const noSnapshots = Object.keys(this.autosave.snapshots).map((name) => [name, null]);
    this.#loadSetup({ values: Object.fromEntries(noSnapshots) });
  }

  /** @param {Work} work */
  #resumeWork(work) {
    const { params } = this.session.lab;
    const { values, invalidNames } = validateValues(params, { ...work.values, ...work.snapshots });
    // With a new id, the stored record keeps the values that this release cannot read.
    this.#loadSetup({ ...work, values }, invalidNames.length ? createId() : work.id, work.saved);
    this.#updateTabState();
    const args = { names: invalidNames.join(", ") };
    if (invalidNames.length) this.session.showNotice({ key: "work.unreadable", args });
  }

  /** @param {URLSearchParams} query */
  #openLink(query) {
    const { session, store } = this;
    const { notice, ...setup } = decodeQuery(session.lab.params, query);
    const assignment = setup.assignment && identifyAssignment(setup.assignment, setup.values);
    const match = store.works.find((work) => isSameAssignment(work.assignment, assignment));
    // Without a name or a file, the link may have been opened by the next pupil at this device.
    if (match && (activeLearner.current.name || match.isRestored)) return this.#resumeWork(match);
    const previousNotes = session.notes || this.previousNotes || store.works[0]?.notes;
    this.#loadSetup({ ...setup, assignment });
    this.previousNotes = (!assignment && previousNotes) || "";
    if (notice) session.showNotice(notice);
    else if (match) {
      const onClick = () => address.navigate(match.lab, match.id);
      session.showNotice({ key: "work.earlier", action: { key: "work.continue", onClick } });
    }
  }

  /** @param {Setup} input @param {string} [workId] @param {number} [baseTime] */
  #loadSetup(input, workId = createId(), baseTime = undefined) {
    const { session, store, autosave } = this;
    if (input.assignment?.ownSeed) activeLearner.persist(); // So that their seed stays the same.
    const setup = personaliseSetup(session.lab, input, activeLearner.current.seed);
    // Snapshots may exist only in memory, so they carry over into other work.
    const values = { ...autosave.snapshots, ...setup.values };
    // Autosave's effect runs after the batch, and so finds nothing to save.
    batch(() => {
      session.loadSetup({ ...setup, values }, store.progress.get(getAssignmentId(setup)));
      Object.assign(store, { workId, baseTime });
      autosave.resetBaseline();
    });
    this.previousNotes = "";
  }

  #updateTabState() {
    const { labId, workId } = this.store;
    if (tabState.workIds[labId] === workId) return;
    updateTabState({ workIds: { ...tabState.workIds, [labId]: workId } });
  }

  #updateHistory() {
    if (address.lab === this.store.labId) address.updateState({ work: this.store.workId });
  }
}
