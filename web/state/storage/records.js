// Record types and their migration. IndexedDB and work files hold the same records.

import { revivePictures } from "../../core/json.js";
import { mapValues } from "../../core/objects.js";
import { identifyAssignment, parseAssignment } from "../links/assignment.js";

export const VERSION = 2;

/** Outside a teacher's assignment, the id is "". @param {{assignment?: Assignment}} setup */
export const getAssignmentId = ({ assignment }) => assignment?.id ?? "";

/** A revealed prediction cannot be changed. @param {Progress | undefined} stored @param {Progress} added */
export function mergeProgress(stored, added) {
  if (!stored) return added;
  if (stored.version !== VERSION) return stored; // From a newer release.
  const done = { ...added.done, ...stored.done };
  const revealed = Object.entries(stored.guesses).filter(([task]) => task in stored.done);
  const guesses = { ...stored.guesses, ...added.guesses, ...Object.fromEntries(revealed) };
  return { ...stored, guesses, done, looks: [...new Set([...stored.looks, ...added.looks])] };
}

/**
 * Version 1 had no assignment ids, and one progress for each lab. That progress counts for the lab
 * itself and for each assignment in it, as it did then.
 * @param {Records} records Of version 1. @returns {Records}
 */
export function migrateVersion1(records) {
  const works = records.works.map((work) => ({ ...identifyWork(work), version: VERSION }));
  const progress = records.progress.flatMap((record) => {
    const ids = works.filter(({ lab }) => lab === record.lab).map(getAssignmentId);
    const idSet = new Set(["", ...ids]);
    return [...idSet].map((assignmentId) => ({ ...record, version: VERSION, assignmentId }));
  });
  return { works, progress };
}

/** @template {Work} W @param {W} work @returns {W} */
function identifyWork(work) {
  const { assignment, values } = work;
  return assignment ? { ...work, assignment: identifyAssignment(assignment, values) } : work;
}

/** Throw if `input` is not a work. Imported code does not run automatically. @param {any} input @returns {Work} */
export function parseWork({ lab, id, saved, values, snapshots, code = {}, notes, assignment }) {
  if (!(lab.length && id.length && Number.isFinite(new Date(saved).getTime()))) {
    throw new TypeError("a work needs `lab`, `id` and `saved`");
  }
  return identifyWork({
    version: VERSION,
    lab: String(lab),
    id: String(id),
    saved: Number(new Date(saved)),
    values: revivePictures({ ...values }),
    snapshots: snapshots && revivePictures({ ...snapshots }),
    code: mapValues(code, ({ text, isDiscarded }) => ({
      text: `${text}`,
      runs: false,
      ...(isDiscarded && { isDiscarded: true }),
    })),
    notes: String(notes ?? ""),
    assignment: assignment && {
      ...parseAssignment(assignment),
      start: revivePictures(assignment.start),
    },
  });
}

/** Throw if `input` is not a progress record. @param {any} input @returns {Progress} */
export function parseProgress({ lab, assignmentId = "", guesses, done, looks }) {
  /** @param {any} outcome */
  const parseOutcome = ({ verdict, facts }) => ({
    verdict: verdict === true || String(verdict),
    facts: { ...facts },
  });
  return {
    version: VERSION,
    lab: String(lab),
    assignmentId: String(assignmentId),
    guesses: { ...guesses },
    done: mapValues(done, parseOutcome),
    looks: looks.map(String),
  };
}
