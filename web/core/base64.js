// The platform's Base64 methods, with a library for browsers that lack them (Safari before 18.2).
import { base64ToUint8Array, uint8ArrayToBase64 } from "uint8array-extras";

/** @param {Uint8Array} bytes @param {boolean} [urlSafe] Use the URL alphabet, without padding. */
export const encodeBase64 = (bytes, urlSafe = false) =>
  bytes.toBase64?.({ alphabet: urlSafe ? "base64url" : "base64", omitPadding: urlSafe }) ??
  uint8ArrayToBase64(bytes, { urlSafe });

/** @param {string} text @param {boolean} [urlSafe] */
export const decodeBase64 = (text, urlSafe = false) =>
  Uint8Array.fromBase64?.(text, { alphabet: urlSafe ? "base64url" : "base64" }) ??
  base64ToUint8Array(text);
