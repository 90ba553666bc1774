"""Read, write and inject faults into a page's IndexedDB, and drive "My work"."""

import json

from support.browser import download_file

# Stores `records`, in which {"$base64": ...} stands for bytes, and returns all records.
ACCESS_RECORDS = """(records) => new Promise((resolve) => {
  const revive = (_, part) => (part?.$base64 ? Uint8Array.fromBase64(part.$base64) : part);
  const opening = indexedDB.open("pyml:work");
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  opening.onsuccess = () => {
    const store = opening.result.transaction("records", "readwrite").objectStore("records");
    for (const [key, record] of Object.entries(JSON.parse(records, revive))) store.put(record, key);
    store.getAll().onsuccess = ({target}) =>
      resolve(JSON.stringify(target.result, (key, part) => (key === "bytes" ? "..." : part)));
  };
})"""

# Each makes every transaction fail or wait, until `repairStorage()` is called.
STORAGE_FAULTS = {
    "failing": """() => {
      const {transaction} = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = () => { throw new DOMException("", "UnknownError") };
      window.repairStorage = () => { IDBDatabase.prototype.transaction = transaction };
    }""",
    "slow": """() => new Promise((resolve) => {
      let isBusy = true;
      window.repairStorage = () => { isBusy = false };
      indexedDB.open("pyml:work").onsuccess = ({target}) => {
        const store = target.result.transaction("records", "readwrite").objectStore("records");
        const poll = () => { if (isBusy) store.count().onsuccess = poll };
        poll();
        resolve();
      };
    })""",
}


def read_records(page, new_records=None):
    """Return all stored records as JSON text, after storing `new_records` by key."""
    page.wait_for_timeout(600)  # Autosave pauses between writes.
    return page.evaluate(ACCESS_RECORDS, json.dumps(new_records or {}))


def open_work_file(page, contents, name="work.json"):
    page.click(".masthead [href='#/work']")
    page.set_input_files(".work [type=file]", {"name": name, "mimeType": "", "buffer": contents})


def save_work_file(page):
    page.click(".masthead [href='#/work']")
    return download_file(page, "[data-action=save-work]")
