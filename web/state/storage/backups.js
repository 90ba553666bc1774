// A closing page cannot wait for IndexedDB, so pending records are backed up in localStorage.
// The next page that opens writes them to IndexedDB.

import { toJson } from "../../core/json.js";
import { tryStorage } from "../../core/web-storage.js";
import { mergeProgress } from "./records.js";
import { storage } from "./storage.js";

const PREFIX = "pyml:unwritten:";

/** @returns {boolean} Whether localStorage has taken all pending records. */
export function backUpPendingWrites() {
  try {
    for (const [key, { record }] of storage.pendingWrites) {
      localStorage.setItem(PREFIX + key, toJson(record));
    }
    return true;
  } catch {
    return false; // One is too large, or storage is forbidden.
  }
}

/** @param {string[]} keys Defaults to all backups. */
export function removeBackups(keys = listBackups()) {
  for (const key of keys) tryStorage(() => localStorage.removeItem(PREFIX + key));
}

/** Write the backups of closed pages, unless a newer record exists. */
export function restoreBackups() {
  for (const key of listBackups()) {
    const record = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    if (!record) continue;
    /** @type {import("./storage.js").Merge} */
    const keepNewer = (stored) => (stored?.saved > record.saved ? stored : record);
    const merge = "looks" in record ? mergeProgress : keepNewer;
    storage.write(key, record, merge).then((isWritten) => isWritten && removeBackups([key]));
  }
}

function listBackups() {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
