// A session backend that uses a notebook's kernel; the other end is pyml/notebook/widget.py.

import { Failure } from "../core/failure.js";
import { createId } from "../core/id.js";
import { decodeResponse, RequestEncoder } from "../core/wire.js";

/**
 * @typedef {{frame: string, message?: string, traceback?: string}} Envelope
 * @typedef {(envelope: Envelope, buffers?: DataView[]) => void} Listener
 * @typedef {object} Model What anywidget gives a widget.
 * @property {(name: string) => string} get
 * @property {(envelope: Envelope, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: Listener) => void} on
 * @property {(event: string, listener: Listener) => void} off
 */

export class Kernel {
  #model;
  #frameId = createId();
  #encoder = new RequestEncoder();
  /** @type {Listener | undefined} At most one request is in flight. */
  #pendingListener;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    /** @type {Listener} */
    const onMessage = (envelope, buffers) => {
      if (envelope.frame === this.#frameId) this.#pendingListener?.(envelope, buffers);
    };
    model.on("msg:custom", onMessage);
    addEventListener("pagehide", () => {
      model.off("msg:custom", onMessage);
      model.send({ frame: this.#frameId });
    });
  }

  /** @param {() => LabRequest} buildRequest @returns {Promise<any>} */
  ask(buildRequest) {
    const { message, blob } = this.#encoder.encode(buildRequest());
    return new Promise((resolve, reject) => {
      this.#pendingListener = ({ message, traceback }, [view] = []) => {
        if (message) {
          const bytes = view ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : [];
          return resolve(decodeResponse(message, new Uint8Array(bytes)));
        }
        this.#encoder = new RequestEncoder(); // Python's picture cache may be empty.
        reject(new Failure("python", traceback));
      };
      // Jupyter recognises only buffers that were made in its own page.
      const { buffer } = new /** @type {typeof window} */ (parent).Uint8Array(blob);
      this.#model.send({ frame: this.#frameId, message }, undefined, blob.length ? [buffer] : []);
    });
  }

  /** No learner's code runs here, and Jupyter has its own button to interrupt the kernel. */
  stop() {}
}
