// Reads and writes each learner's records under their keys. docs/classroom.md lists the keys.
import { revivePictures } from "../../core/json.js";
import { mergeProgress, migrateVersion1, VERSION } from "./records.js";
import { storage } from "./storage.js";

const LEARNER_PREFIX = "learner/";

/**
 * Records of version 1 have no owner in their key. They are the first learner's, and stay where
 * they are, since a migration that rewrote them would fail on a full device.
 * @param {Learner} learner @param {string} path
 */
const getKeys = (learner, path) => [`of/${learner.id}/${path}`, ...(learner.isFirst ? [path] : [])];

/** @param {Learner} learner @param {string} [lab] */
const getPrefixes = (learner, lab) =>
  [lab ? `work/${lab}/` : "work/", "progress/"].flatMap((path) => getKeys(learner, path));

/** Throws if they cannot be read. @param {Learner} learner @param {string} [lab] For its works alone. */
const readRecords = async (learner, lab) =>
  groupRecords(await storage.read(getPrefixes(learner, lab)));

/** If storage cannot be read, return the pending records. @param {Learner} learner @param {string} [lab] */
export async function readAvailableRecords(learner, lab) {
  const stored = await readRecords(learner, lab).catch(() => undefined);
  const records = stored ?? groupRecords(storage.readPending(getPrefixes(learner, lab)));
  return { ...records, isComplete: Boolean(stored) };
}

/** Throws if it cannot be read. @param {Learner} learner */
export const readProgress = async (learner) =>
  groupRecords(await storage.read(getKeys(learner, "progress/"))).progress;

/** The newest work comes first. A later release's records are skipped. @param {any[]} records @returns {Records} */
function groupRecords(records) {
  /** @param {number} version @returns {Records} */
  function selectVersion(version) {
    const selected = records.filter((record) => record?.version === version);
    const works = selected.filter((record) => "values" in record).map(revivePictures);
    return { works, progress: selected.filter((record) => "looks" in record) };
  }
  const [migrated, current] = [migrateVersion1(selectVersion(1)), selectVersion(VERSION)];
  const works = new Map(
    [...migrated.works, ...current.works].map((work) => [`${work.lab}/${work.id}`, work]),
  );
  /** @type {Map<string, Progress>} */
  const progress = new Map();
  for (const record of [...migrated.progress, ...current.progress]) {
    const key = `${record.lab}/${record.assignmentId}`;
    progress.set(key, mergeProgress(progress.get(key), record));
  }
  const newestFirst = [...works.values()].sort((a, b) => b.saved - a.saved);
  return { works: newestFirst, progress: [...progress.values()] };
}

/** @param {Learner} learner @param {Work} work */
const getWorkKeys = (learner, work) => getKeys(learner, `work/${work.lab}/${work.id}`);

/** @param {Learner} learner @param {Work} work @param {import("./storage.js").Merge} [merge] */
export const writeWork = (learner, work, merge) =>
  storage.write(getWorkKeys(learner, work)[0], work, merge);

/** @param {Learner} learner @param {Progress} progress */
export function addProgress(learner, progress) {
  const [key] = getKeys(learner, `progress/${progress.lab}/${progress.assignmentId}`);
  // A failed write may hold progress that this one lacks.
  const pending = storage.pendingWrites.get(key)?.record;
  return storage.write(key, mergeProgress(pending, progress), mergeProgress);
}

/** Throws unless it is confirmed. @param {Learner} learner @param {Work} work */
export const removeWork = (learner, work) => storage.remove(getWorkKeys(learner, work));

/** Throws unless it is confirmed. @param {Learner} learner */
export async function removeSnapshots(learner) {
  const { works } = await readRecords(learner);
  for (const work of works.filter(({ snapshots }) => snapshots)) {
    /** @type {import("./storage.js").Merge} */
    const stripSnapshots = (stored = work) => ({ ...stored, snapshots: undefined });
    if (!(await writeWork(learner, stripSnapshots(undefined, work), stripSnapshots)))
      throw new Error("not written");
    await storage.remove(getWorkKeys(learner, work).slice(1));
  }
}

/** @param {Learner} learner */
export const writeLearner = (learner) =>
  storage.write(LEARNER_PREFIX + learner.id, { ...learner, version: VERSION, saved: Date.now() });

/** Return the learners with records, the most recent first. Throws if the read fails. */
export async function readLearners() {
  const [records, keys] = await Promise.all([storage.read([LEARNER_PREFIX]), storage.readKeys()]);
  /** @type {(Learner & {saved: number})[]} */
  const learners = records.filter((record) => record?.version === VERSION);
  return learners
    .filter((learner) => selectOwnKeys(learner, keys).length)
    .sort((a, b) => b.saved - a.saved);
}

/** Removes the learner with all their records. Throws unless it is confirmed. @param {Learner} learner */
export async function removeLearner(learner) {
  const keys = selectOwnKeys(learner, await storage.readKeys());
  await storage.remove([...keys, LEARNER_PREFIX + learner.id]);
}

/** @param {Learner} learner @param {string[]} keys */
function selectOwnKeys(learner, keys) {
  const prefixes = getPrefixes(learner);
  return keys.filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
}
