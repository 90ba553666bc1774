// Exports and imports one learner's work as a JSON file.

import { computeFingerprint } from "../../core/fingerprint.js";
import { createId } from "../../core/id.js";
import { toJson } from "../../core/json.js";
import { saveFile } from "../../core/save-file.js";
import { site } from "../../runtime/site.js";
import { tabState, updateTabState } from "../browser/tab-state.js";
import { activeLearner, MAX_NAME_LENGTH } from "../storage/learner.js";
import { migrateVersion1, parseProgress, parseWork, VERSION } from "../storage/records.js";
import {
  addProgress,
  readAvailableRecords,
  readLearners,
  writeWork,
} from "../storage/repository.js";
import { openLabs, saveOpenLabs } from "./open-labs.js";
import { switchLearner } from "./switch-learner.js";

/** @typedef {Records & {learner?: Learner}} Contents Without a learner, it is a teacher's handout. */

const FORMAT = "pyml-work";
const MAX_FILE_MB = 300;
const LOCAL_FIELDS = { writer: undefined, link: undefined, isRestored: undefined }; // Not exported.

/** @param {Contents} contents */
export function serializeContents({ learner, works, progress }) {
  return toJson({
    format: FORMAT,
    version: VERSION,
    pyml: site.version,
    learner: learner && { id: learner.id, name: learner.name, seed: learner.seed },
    works: works.map((work) => ({ ...work, ...LOCAL_FIELDS })),
    progress,
  });
}

/** @param {Contents} contents @param {string} [subject] For the file's name. */
export function saveContents(contents, subject) {
  const today = new Date().toLocaleDateString("sv"); // As in 2027-01-31.
  const name = contents.learner?.name.replace(/[^\p{L}\p{N}]+/gu, "-");
  const stem = ["pyml", name, subject ?? today].filter(Boolean).join("-");
  saveFile(`${stem}.json`, serializeContents(contents));
}

/**
 * The active learner's work, with the snapshots that are only in memory.
 * If storage cannot be read, return this tab's records, with `isComplete` false.
 * @returns {Promise<Contents & {isComplete: boolean}>}
 */
export async function collectContents() {
  saveOpenLabs();
  const learner = activeLearner.current;
  const { works, progress, isComplete } = await readAvailableRecords(learner);
  const autosaves = [...openLabs.values()].map(({ autosave }) => autosave);
  const current = autosaves.flatMap((autosave) => autosave.getWorkWithSnapshots() ?? []);
  const isOpen = (/** @type {Work} */ work) => current.some(({ id }) => id === work.id);
  const allWorks = [...current, ...works.filter((work) => !isOpen(work))];
  return { learner, works: allWorks, progress, isComplete };
}

/** @param {File} file @returns {ReturnType<typeof importContents>} */
export async function openWorkFile(file) {
  if (file.size > MAX_FILE_MB * 1e6) return makeRejection("work.file_too_large", file.name);
  return importContents(await file.text().catch(() => ""), file.name);
}

/**
 * Adds the work to that of its learner, who becomes the active one. Nothing is replaced.
 * @param {string} text @param {string} [fileName] @returns {Promise<{notice: Notice, works: Work[]}>}
 */
export async function importContents(text, fileName) {
  let contents;
  try {
    const fields = JSON.parse(text);
    if (fields.format !== FORMAT) return makeRejection("work.not_a_file", fileName);
    if (fields.version > VERSION) return makeRejection("work.newer_file", fileName);
    contents = parseContents(fields, text);
  } catch {
    return makeRejection("work.not_a_file", fileName);
  }

  const isOtherLearner = contents.learner && (await activateOwner(contents.learner, fileName));
  if (contents.works.some(hasSnapshots)) activeLearner.update({ keepsSnapshots: true });
  else activeLearner.persist();
  const learner = activeLearner.current;
  // If storage cannot be read, a work that is there already is merely added a second time.
  const existing = await readAvailableRecords(learner);
  const writes = contents.progress.map((record) => addProgress(learner, record));
  const oldestFirst = contents.works.sort((a, b) => a.saved - b.saved);
  const works = oldestFirst.map((work) => {
    const match = existing.works.find(({ lab, saved }) => lab === work.lab && saved === work.saved);
    if (match && (hasSnapshots(match) || !hasSnapshots(work))) return match;
    const added = { ...work, id: createId(), isRestored: Boolean(contents.learner) };
    writes.push(writeWork(learner, added));
    return added;
  });
  const newestIds = Object.fromEntries(works.map(({ lab, id }) => [lab, id]));
  updateTabState({ workIds: { ...tabState.workIds, ...newestIds } });

  const count = new Set([...works, ...contents.progress].map(({ lab }) => lab)).size;
  const isStored = (await Promise.all(writes)).every(Boolean);
  const success = isOtherLearner ? "work.opened_as_other" : "work.opened";
  return { notice: { key: isStored ? success : "work.opened_unstored", args: { count } }, works };
}

export const hasSnapshots = (/** @type {Work} */ work) =>
  Object.keys(work.snapshots ?? {}).length > 0;

/** @param {string} key @param {string} [name] */
function makeRejection(key, name) {
  return { notice: { key, args: { name, limit: MAX_FILE_MB } }, works: [] };
}

/** Throws if `fields` are no saved work. @param {any} fields @param {string} text @returns {Contents} */
function parseContents(fields, text) {
  const works = fields.works.map(parseWork);
  const records = { works, progress: fields.progress.map(parseProgress) };
  if (fields.version === VERSION)
    return { ...records, learner: fields.learner && parseLearner(fields.learner) };
  // Version 1 has no learner field, so each file gets its own learner. A handout has no `notes`.
  const isHandout = fields.works.length === 1 && !("notes" in fields.works[0]);
  const id = computeFingerprint(text);
  return {
    ...migrateVersion1(records),
    learner: isHandout ? undefined : { id, name: "", seed: id },
  };
}

/** @param {any} input @returns {Learner} */
function parseLearner({ id, name, seed }) {
  if (!/^[\w-]{1,80}$/.test(id ?? "")) throw new TypeError("a learner needs an `id`");
  return { id: String(id), name: name.slice(0, MAX_NAME_LENGTH).toString(), seed: String(seed) };
}

/** @param {Learner} owner @param {string} [fileName] @returns {Promise<boolean>} Whether the learner has changed. */
async function activateOwner(owner, fileName) {
  const stored = await readLearners().catch(() => undefined);
  const existing = [activeLearner.current, ...(stored ?? [])];
  // Renaming the learner on a shared device gives two people the same id.
  const separateId = `${owner.id}-${computeFingerprint(owner.name)}`;
  const isOwner = (/** @type {Learner} */ { id, name }) =>
    id === separateId || (id === owner.id && (!owner.name || name === owner.name));
  const isIdFree = stored && !existing.some(({ id }) => id === owner.id);
  const learner = existing.find(isOwner) ?? {
    ...owner,
    id: isIdFree ? owner.id : separateId,
    fileName,
  };
  if (learner === activeLearner.current) return false;
  switchLearner(learner);
  return true;
}
