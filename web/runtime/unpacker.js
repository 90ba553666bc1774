// Runs the unpack.js worker while jobs are pending, then terminates it to free its memory.
import { Failure } from "../core/failure.js";
import { fetchText, site } from "./site.js";

export class Unpacker {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  #jobCount = 0;

  /** @param {Promise<Uint8Array<ArrayBuffer>>} download @param {number} size @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async unpack(download, size) {
    this.#worker ??= startWorker();
    const startup = this.#worker;
    startup.catch(() => {
      if (this.#worker === startup) this.#worker = undefined;
    });
    this.#jobCount++;
    try {
      const [worker, compressed] = await Promise.all([startup, download]);
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ compressed, size }, [compressed.buffer, port2]);
      return await new Promise((resolve, reject) => {
        port1.onmessage = ({ data }) => resolve(data);
        worker.addEventListener("error", (event) => reject(new Failure("crash", event.message)));
      }).finally(() => port1.close());
    } finally {
      if (--this.#jobCount === 0) {
        this.#worker?.then((worker) => worker.terminate(), console.debug);
        this.#worker = undefined;
      }
    }
  }
}

/** @returns {Promise<Worker>} Resolves when the worker is ready. */
async function startWorker() {
  const script = await fetchText(site.unpacker);
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Promise((resolve, reject) => {
    const worker = new Worker(url);
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => reject(new Failure("crash", event.message));
  }).finally(() => URL.revokeObjectURL(url));
}
