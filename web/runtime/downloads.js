// Downloads and verifies packs, and tracks their progress.

import { signal } from "@preact/signals";
import { Failure } from "../core/failure.js";
import { sum } from "../core/math.js";
import { readPack } from "../core/pack.js";
import { loadFile, site } from "./site.js";
import { Unpacker } from "./unpacker.js";

const ignore = () => {};

export class Downloads {
  /** @type {Map<string, Promise<void>>} */
  #transfers = new Map();
  #unpacker = new Unpacker();
  /** @type {import("@preact/signals").Signal<Record<string, number>>} By pack name. */
  #receivedBytes = signal({});

  /** @param {string[]} names */
  getProgress(names) {
    return {
      received: sum(names.map((name) => this.#receivedBytes.value[name] ?? 0)),
      total: sum(names.map((name) => site.packs[name].size)),
    };
  }

  /** Return the decompressed pack. @param {string} name */
  async loadPack(name) {
    const { url, id, unpackedSize, needs } = site.packs[name];
    const setReceived = (/** @type {number} */ byteCount) => {
      this.#receivedBytes.value = { ...this.#receivedBytes.peek(), [name]: byteCount };
    };
    setReceived(0);
    // Sequential, so that Python installs each pack while the next one downloads.
    const dependencies = Promise.all(needs.map((need) => this.#transfers.get(need)));
    const download = dependencies.then(() => loadFile(site.packs[name], setReceived));
    this.#transfers.set(name, download.then(ignore, ignore));
    const bytes = await this.#unpacker.unpack(download, unpackedSize);
    if (bytes.length !== unpackedSize || readPack(bytes).id !== id) throw Failure.damaged(url);
    return bytes;
  }
}
