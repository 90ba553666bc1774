/** Return a 7-character FNV-1a hash of `text`; not cryptographic. @param {string} text */
export function computeFingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}
