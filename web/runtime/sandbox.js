// Confines the worker. A sandboxed frame has an origin of its own, so the site's storage and
// caches are out of reach, and its content security policy allows no connection at all.
import { Failure } from "../core/failure.js";
import { site } from "./site.js";

export class Sandbox {
  #frame = document.createElement("iframe");
  #channel = new MessageChannel();
  #errorChannel = new MessageChannel();
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void, appendOutput: (text: string) => void}>} */
  #pendingCalls = new Map();
  #nextCallId = 0;
  /** @type {Failure | undefined} Set once it is terminated. */
  failure;

  /** @param {Promise<string>} workerScript */
  constructor(workerScript) {
    this.#channel.port1.onmessage = this.#errorChannel.port1.onmessage = ({ data }) => {
      if ("output" in data)
        return this.#pendingCalls.get(data.id)?.appendOutput(String(data.output));
      if ("missingPack" in data)
        this.terminate(new Failure("missing_pack", String(data.missingPack)));
      else if ("crash" in data) this.terminate(new Failure("crash", String(data.crash)));
      else this.#pendingCalls.get(data.id)?.resolve(data.result);
      this.#pendingCalls.delete(data.id);
    };
    this.#frame.setAttribute("sandbox", "allow-scripts");
    // Not `hidden`: Chromium would run its process, and so Python, at background priority.
    this.#frame.style.cssText = "position:fixed;inset:0;width:1px;height:1px;border:0;opacity:0";
    this.#frame.inert = true;
    this.#frame.title = "Python";
    this.#frame.srcdoc = site.sandbox;
    // The frame's process starts while the script downloads.
    const loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    document.body.append(this.#frame);
    Promise.all([workerScript, loaded]).then(
      ([script]) => {
        const ports = [this.#channel.port2, this.#errorChannel.port2];
        this.#frame.contentWindow?.postMessage(script, "*", ports);
      },
      (failure) => this.terminate(failure),
    );
  }

  /**
   * Calls one of worker.js's operations.
   * @param {string} operation @param {object} options @param {Transferable[]} transfer
   * @param {(output: string) => void} [onOutput] Receives the call's accumulated output.
   * @returns {Promise<any>}
   */
  call(operation, options, transfer = [], onOutput = () => {}) {
    let output = "";
    const appendOutput = (/** @type {string} */ text) => {
      output += text;
      onOutput(output);
    };
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const id = this.#nextCallId++;
      this.#pendingCalls.set(id, { resolve, reject, appendOutput });
      this.#channel.port1.postMessage({ id, operation, options }, transfer);
    });
  }

  /** Removing the frame terminates its worker. @param {Failure} failure */
  terminate(failure) {
    this.failure ??= failure;
    this.#frame.remove();
    this.#channel.port1.close();
    this.#errorChannel.port1.close();
    for (const { reject } of this.#pendingCalls.values()) reject(failure);
    this.#pendingCalls.clear();
  }
}
