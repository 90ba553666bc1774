/**
 * Return the result of `access`, or undefined if it throws: localStorage and sessionStorage may be
 * full, or forbidden, as in some learning platforms' frames.
 * @template T @param {() => T} access
 */
export function tryStorage(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}
