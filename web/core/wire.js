// The wire format of requests and responses; see pyml/bridge/encoding.py.

import { unzlibSync } from "fflate";
import { decodeBase64 } from "./base64.js";

export class Picture {
  static #nextId = 0;
  id = Picture.#nextId++;

  /** @param {Uint8Array} bytes @param {number[]} shape Height, width and, unless grey, 3. */
  constructor(bytes, shape) {
    this.bytes = bytes;
    this.shape = shape;
  }
}

/** Omits the bytes of pictures that the previous request has sent. */
export class RequestEncoder {
  /** @type {Set<number>} */
  #sentIds = new Set();

  /** @param {object} request */
  encode(request) {
    const previousIds = this.#sentIds;
    this.#sentIds = new Set();
    /** @type {[Uint8Array, number][]} */
    const parts = [];
    let size = 0;
    const message = JSON.stringify(request, (_, value) => {
      if (!(value instanceof Picture)) return value;
      const { id, shape, bytes } = value;
      const isNew = !previousIds.has(id) && !this.#sentIds.has(id);
      this.#sentIds.add(id);
      if (!isNew) return { $bytes: null, id, shape };
      parts.push([bytes, size]);
      size += bytes.length;
      return { $bytes: size - bytes.length, id, shape };
    });
    const blob = new Uint8Array(size);
    for (const [bytes, offset] of parts) blob.set(bytes, offset);
    return { message, blob };
  }
}

/** @param {string} message @param {Uint8Array} blob */
export function decodeResponse(message, blob) {
  /** Faster than a JSON reviver, which runs for every number. @param {any} node @returns {any} */
  function reviveNode(node) {
    if ("$bytes" in node) {
      const size = node.shape.reduce((/** @type {number} */ a, /** @type {number} */ b) => a * b);
      return new Picture(blob.slice(node.$bytes, node.$bytes + size), node.shape);
    }
    for (const key of Array.isArray(node) ? node.keys() : Object.keys(node)) {
      if (typeof node[key] === "object" && node[key]) node[key] = reviveNode(node[key]);
    }
    return node;
  }
  const response = JSON.parse(message);
  // An empty file has a reference but no bytes.
  return message.includes('"$bytes"') ? reviveNode(response) : response;
}

/** Decode a response that the build has precomputed. @param {StoredResponse} stored */
export function decodeStored({ message, blob }) {
  return decodeResponse(message, unzlibSync(decodeBase64(blob)));
}
