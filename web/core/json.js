// Pictures and files inside JSON: `{"bytes": base64, "shape": [...]}`.

import { decodeBase64, encodeBase64 } from "./base64.js";
import { mapValues } from "./objects.js";
import { Picture } from "./wire.js";

/** @param {unknown} data */
export const toJson = (data) =>
  JSON.stringify(data, (_, value) =>
    value?.bytes instanceof Uint8Array && value.shape
      ? { bytes: encodeBase64(value.bytes), shape: value.shape }
      : value,
  );

/** Return `data` with each `{bytes, shape}` object as a `Picture`. @param {any} data @returns {any} */
export function revivePictures(data) {
  if (typeof data !== "object" || !data || data instanceof Picture) return data;
  if (Array.isArray(data)) return data.map(revivePictures);
  if (!("bytes" in data && Array.isArray(data.shape))) {
    return mapValues(data, revivePictures);
  }
  const bytes = typeof data.bytes === "string" ? decodeBase64(data.bytes) : data.bytes;
  const size = data.shape.reduce((/** @type {number} */ a, /** @type {number} */ b) => a * b);
  if (!(bytes instanceof Uint8Array) || bytes.length !== size) throw new Error("damaged bytes");
  return new Picture(bytes, data.shape);
}
