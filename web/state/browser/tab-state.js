// Per-tab state in sessionStorage, or in memory if that is unavailable.

import { createId } from "../../core/id.js";
import { tryStorage } from "../../core/web-storage.js";
import { preferences } from "./preferences.js";

const STORAGE_KEY = "pyml:tab";
const VERSION = 1;

/**
 * @typedef {object} TabState
 * @property {Learner} [learner] Whose work this tab shows.
 * @property {string} [generation] A copy of `preferences.generation`, which clearing the device changes.
 * @property {string} historyToken History entries with another token are another learner's.
 * @property {Values | null} [historyState] A copy of the current history entry's state.
 * @property {Record<string, string>} workIds The work that this tab last had open, by lab id.
 */

/** @returns {TabState} */
function readState() {
  const json = tryStorage(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null"));
  const stored = json ?? { historyToken: "", workIds: {} };
  return wasDeviceCleared(stored) ? { historyToken: createId(), workIds: {} } : stored;
}

/** A suspended tab gets no message when another one clears the device. @param {TabState} state */
export function wasDeviceCleared(state = tabState) {
  preferences.readStored();
  return Boolean(state.generation) && state.generation !== preferences.generation;
}

export let tabState = readState();

/** @param {Partial<TabState>} changes */
export function updateTabState(changes) {
  tabState = { ...tabState, ...changes };
  const json = JSON.stringify({ ...tabState, version: VERSION });
  tryStorage(() => sessionStorage.setItem(STORAGE_KEY, json));
}

/** Starts this tab anew for `learner`, and invalidates its history entries. @param {Learner} [learner] */
export function resetTabState(learner) {
  updateTabState({ learner, generation: undefined, historyToken: createId(), workIds: {} });
}

updateTabState({});
