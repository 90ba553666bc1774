// The learner's progress in a lab's tasks.
import { makeReactive } from "../../core/reactive.js";

// A solution must last this long, so that dragging through it does not count.
const HOLD_MS = 900;

export class TaskProgress {
  /** @type {Map<string, string>} The predicted option, by task id. */
  guesses = new Map();
  /** @type {string[]} */
  revealedIds = [];
  /** @type {Map<string, Achievements["done"][string]>} With the facts at the time of solving. */
  done = new Map();
  /** A reveal has set the values, so other tasks that they solve do not count. */
  isStaged = false;
  /** @type {string | undefined} Set until the page has announced the task. */
  lastSolvedId;
  /** @type {Map<string, number>} */
  #timers = new Map();
  /** @type {Values} */
  #facts = {};
  /** @type {Set<string>} Tasks that the teacher's values solve, and that have stayed solved. */
  #solvedAtStart = new Set();

  constructor() {
    makeReactive(this);
  }

  clear() {
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#timers.clear();
    this.#solvedAtStart.clear();
    Object.assign(this, { guesses: new Map(), revealedIds: [], done: new Map() });
    this.isStaged = false;
    this.lastSolvedId = undefined;
  }

  /** @param {Partial<Achievements>} achievements */
  addAchievements({ guesses = {}, done = {} }) {
    this.guesses = new Map([...this.guesses, ...Object.entries(guesses)]);
    this.done = new Map([...this.done, ...Object.entries(done)]);
  }

  /** @param {string} id */
  markRevealed(id) {
    this.revealedIds = [...this.revealedIds, id];
  }

  /** @param {LabResponse} response @param {boolean} [isAssignmentStart] It is for the teacher's values. */
  recordResponse({ tasks, scene }, isAssignmentStart = false) {
    this.#facts = scene.facts;
    for (const [id, timer] of this.#timers) {
      if (tasks[id] === true) continue;
      clearTimeout(timer);
      this.#timers.delete(id);
    }
    for (const [id, verdict] of Object.entries(tasks)) {
      if (verdict !== true) this.#solvedAtStart.delete(id);
      else if (isAssignmentStart) this.#solvedAtStart.add(id);
      if (this.#solvedAtStart.has(id)) continue;
      if (!verdict || this.done.has(id) || this.#timers.has(id)) continue;
      const markSolved = () => {
        this.done = new Map(this.done).set(id, { verdict, facts: this.#facts });
        this.lastSolvedId = id;
      };
      if (this.revealedIds.includes(id)) markSolved();
      else if (verdict === true && !this.isStaged) {
        this.#timers.set(id, window.setTimeout(markSolved, HOLD_MS));
      }
    }
  }
}
