// A teacher's assignment in a link.

import { computeFingerprint } from "../../core/fingerprint.js";
import { toJson } from "../../core/json.js";

export const MAX_INSTRUCTION_LENGTH = 2000;
const SEED_COUNT = 100_000; // Short enough to be read aloud.

/** Throw if `input` is not an assignment. @param {any} input @returns {Assignment} */
export function parseAssignment({ id, text, hidden, locked, tasks, ownSeed }) {
  return {
    id: id && String(id),
    text: text.slice(0, MAX_INSTRUCTION_LENGTH).toString(),
    hidden: hidden.map(String),
    locked: locked.map(String),
    tasks: tasks.map(String),
    ownSeed: Boolean(ownSeed),
  };
}

/** @param {Declaration} lab */
export const getSeedParam = (lab) => lab.params.find(({ name }) => name === "seed");

/**
 * Returns the assignment with an id, `CONTENT:SEED`, which is the same wherever its link is opened.
 * @param {Assignment} assignment @param {Values} values Those of the link.
 */
export function identifyAssignment(assignment, values) {
  const { id, text, hidden, locked, tasks, ownSeed, start } = assignment;
  if (id) return assignment;
  const { seed = "", ...others } = start ?? values;
  const entries = Object.entries(others).sort(([a], [b]) => (a < b ? -1 : 1));
  const content = computeFingerprint(toJson([text, hidden, locked, tasks, entries]));
  return { ...assignment, id: `${content}:${ownSeed ? "own" : seed}` };
}

/**
 * Version 1 stored the pupil's seed, and not that it was their own. So any seed matches such a link.
 * @param {Assignment | undefined} stored @param {Assignment | undefined} linked
 */
export function isSameAssignment(stored, linked) {
  if (!stored?.id || !linked?.id) return false;
  if (stored.id === linked.id) return true;
  return linked.ownSeed && stored.id.startsWith(linked.id.slice(0, -3));
}

/**
 * Return `setup` with the learner's seed, which is deterministic per learner and lab.
 * @template {Setup} S @param {Declaration} lab @param {S} setup @param {string} learnerSeed @returns {S}
 */
export function personaliseSetup(lab, setup, learnerSeed) {
  const { assignment } = setup;
  if (!assignment || assignment.start) return setup;
  const param = assignment.ownSeed && getSeedParam(lab);
  const hash = Number.parseInt(computeFingerprint(learnerSeed + lab.id), 36);
  const values = { ...setup.values };
  if (param) values.seed = hash % Math.min(SEED_COUNT, param.high);
  return { ...setup, values, assignment: { ...assignment, start: values } };
}
