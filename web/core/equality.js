import { Picture } from "./wire.js";

/**
 * Return `next`, with each subtree that equals its counterpart in `previous` replaced by it.
 * Unchanged subtrees keep their identity, so they are not rendered again.
 * @param {any} previous @param {any} next @returns {any}
 */
export function shareUnchanged(previous, next) {
  if (previous === next || !isObject(previous) || !isObject(next)) return next;
  if (previous.constructor !== next.constructor) return next;
  if (next instanceof Picture) return hasSamePixels(previous, next) ? previous : next;
  const isArray = Array.isArray(next);
  const shared = isArray ? [...next] : { ...next };
  const getSize = (/** @type {any} */ value) => (isArray ? value : Object.keys(value)).length;
  let isSame = getSize(previous) === getSize(next);
  for (const key of isArray ? next.keys() : Object.keys(next)) {
    shared[key] = shareUnchanged(previous[key], next[key]);
    isSame &&= shared[key] === previous[key];
  }
  return isSame ? previous : shared;
}

/** @param {any} a @param {any} b */
export const isEqual = (a, b) => shareUnchanged(a, b) === a;

/** @param {unknown} value @returns {boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {Picture} a @param {Picture} b */
function hasSamePixels(a, b) {
  if (String(a.shape) !== String(b.shape)) return false;
  for (let index = 0; index < a.bytes.length; index++)
    if (a.bytes[index] !== b.bytes[index]) return false;
  return true;
}
