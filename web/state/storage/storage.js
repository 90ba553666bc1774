// Records in IndexedDB. A failed read throws. A failed write is kept in memory, and tried again.

import * as database from "idb-keyval";
import { makeReactive } from "../../core/reactive.js";

const TIMEOUT_MS = 5000; // Safari's IndexedDB sometimes never responds.

/**
 * @typedef {"full" | "forbidden" | "slow"} WriteError
 * @typedef {(stored: any, record: any) => any} Merge Returns the record to store.
 * @typedef {{record: any, merge: Merge, error?: WriteError, isRunning?: boolean}} PendingWrite
 */

const openStore = () => database.createStore("pyml:work", "records"); // It opens on first use.

/** @template T @param {Promise<T>} operation @returns {Promise<T>} */
function withTimeout(operation) {
  return new Promise((resolve, reject) => {
    const error = new DOMException(`no answer in ${TIMEOUT_MS} ms`, "TimeoutError");
    const timer = setTimeout(reject, TIMEOUT_MS, error);
    operation.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

class Storage {
  /** @type {WriteError | undefined} Why some work is only in memory. */
  writeError;
  /** @type {Map<string, PendingWrite>} The latest unconfirmed write of each key. */
  pendingWrites = new Map();
  /** IndexedDB has responded at least once, so it may hold records. */
  hasResponded = false;
  /** Further writes are ignored. */
  isClosed = false;
  #store = openStore();

  /** Return the stored and pending keys. Throws on an error or a timeout. */
  async readKeys() {
    const keys = await withTimeout(this.#runOperation(() => database.keys(this.#store)));
    return [...new Set([...keys.map(String), ...this.pendingWrites.keys()])];
  }

  /** Return the records under `prefixes`, with pending writes applied. Throws like `readKeys`. @param {string[]} prefixes */
  async read(prefixes) {
    const keys = (await this.readKeys()).filter((key) => hasPrefix(key, prefixes));
    const pendingWrites = new Map(this.pendingWrites);
    // No timeout: IndexedDB has just responded, and large records are slow to read.
    const records = await this.#runOperation(() => database.getMany(keys, this.#store));
    return keys.flatMap((key, index) => {
      const pending = pendingWrites.get(key);
      return (pending ? pending.merge(records[index], pending.record) : records[index]) ?? [];
    });
  }

  /** Like `read`, but only what is in memory. @param {string[]} prefixes */
  readPending(prefixes) {
    const entries = [...this.pendingWrites].filter(([key]) => hasPrefix(key, prefixes));
    return entries.map(([, { record }]) => record);
  }

  /**
   * Read, merge and write in one transaction, which excludes other tabs.
   * @param {string} key @param {any} record @param {Merge} [merge]
   * @returns {Promise<boolean>} Whether the database has confirmed it in time.
   */
  async write(key, record, merge = () => record) {
    if (this.isClosed) return false;
    /** @type {PendingWrite} */
    const write = { record, merge, error: this.pendingWrites.get(key)?.error };
    this.pendingWrites.set(key, write);
    return this.#runWrite(key, write);
  }

  /** Throws, and changes nothing, unless the database confirms it. @param {string[]} keys */
  async remove(keys) {
    await this.#runOrAbort((store) => keys.map((key) => store.delete(key)));
    for (const key of keys) this.pendingWrites.delete(key);
    this.#retryWrites();
  }

  /** Removes all records, and closes this page's storage. Throws like `remove`. */
  async clear() {
    await this.#runOrAbort((store) => store.clear());
    this.isClosed = true;
    this.pendingWrites.clear();
  }

  /** @param {string} key @param {PendingWrite} write */
  async #runWrite(key, write) {
    const update = (/** @type {any} */ stored) => write.merge(stored, write.record);
    write.isRunning = true;
    const transaction = this.#runOperation(() => database.update(key, update, this.#store)).then(
      () => {
        if (this.pendingWrites.get(key) === write) this.pendingWrites.delete(key);
        this.#retryWrites();
        return true;
      },
      (error) => {
        write.error = error?.name === "QuotaExceededError" ? "full" : "forbidden";
        write.isRunning = false;
        this.#updateWriteError();
        return false;
      },
    );
    return withTimeout(transaction).catch(() => {
      write.error = "slow";
      this.#updateWriteError();
      return false;
    });
  }

  /** Called after a success, which suggests that failed writes may now succeed too. */
  #retryWrites() {
    for (const [key, write] of this.pendingWrites) if (!write.isRunning) this.#runWrite(key, write);
    this.#updateWriteError();
  }

  #updateWriteError() {
    this.writeError = [...this.pendingWrites.values()].findLast((write) => write.error)?.error;
  }

  /** @param {(store: IDBObjectStore) => void} change */
  async #runOrAbort(change) {
    const timeout = new AbortController();
    /** @param {IDBObjectStore} store */
    function runTransaction(store) {
      timeout.signal.throwIfAborted();
      timeout.signal.onabort = () => store.transaction.abort();
      change(store);
      return database.promisifyRequest(store.transaction);
    }
    await withTimeout(this.#runOperation(() => this.#store("readwrite", runTransaction))).catch(
      (error) => {
        if (error?.name === "TimeoutError") timeout.abort();
        throw error;
      },
    );
  }

  /** @template T @param {() => Promise<T>} operation */
  async #runOperation(operation) {
    try {
      const result = await operation();
      this.hasResponded = true;
      return result;
    } catch (error) {
      this.#store = openStore(); // A store that has failed to open would fail for ever.
      throw error;
    }
  }
}

/** @param {string} key @param {string[]} prefixes */
const hasPrefix = (key, prefixes) => prefixes.some((prefix) => key.startsWith(prefix));

export const storage = makeReactive(new Storage());
