// The active learner of this tab. A new tab starts with the most recent one.
import { computed } from "@preact/signals";
import { createId } from "../../core/id.js";
import { makeReactive } from "../../core/reactive.js";
import { preferences } from "../browser/preferences.js";
import { resetTabState, tabState, updateTabState } from "../browser/tab-state.js";
import { writeLearner } from "./repository.js";
import { storage } from "./storage.js";

export const MAX_NAME_LENGTH = 60;

/** @returns {Learner} */
export const createLearner = () => ({ id: createId(), name: "", seed: createId() });

class ActiveLearner {
  /** @type {Learner} */
  current = tabState.learner ??
    preferences.learner ?? { ...createLearner(), ...preferences.version1Learner, isFirst: true };
  /** The learner's record has been written since they became this tab's. */
  #isWritten = false;

  constructor() {
    makeReactive(this);
    // Another tab has renamed them, or has stored the device's first learner before this one.
    computed(() => preferences.learner).subscribe((learner) => {
      if (!learner || learner === this.current) return;
      if (learner.id === this.current.id || (learner.isFirst && !tabState.learner)) {
        this.current = learner;
        this.#updateTab();
      }
    });
    if (preferences.learner) this.#updateTab();
  }

  /** Store the learner. Called only once they have work or settings to store. */
  persist() {
    if (storage.isClosed || (this.#isWritten && preferences.learner?.id === this.current.id))
      return;
    this.#isWritten = true;
    preferences.setLearner(this.current);
    this.#updateTab();
    writeLearner(this.current);
  }

  /** @param {Partial<Learner>} changes */
  update(changes) {
    this.current = { ...this.current, ...changes };
    this.#isWritten = false;
    this.persist();
  }

  /** @param {Learner} learner */
  replace(learner) {
    if (this.current.isFirst) this.persist(); // They may own records of version 1.
    this.current = learner;
    resetTabState(learner);
    this.update({});
  }

  #updateTab() {
    updateTabState({ learner: this.current, generation: preferences.generation });
  }
}

export const activeLearner = new ActiveLearner();
