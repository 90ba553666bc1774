// Reads a pack of files. build/pyml_site/packs.py writes them and describes the format.

/**
 * @typedef {object} Pack
 * @property {string} id
 * @property {Map<string, Uint8Array<ArrayBuffer>>} files
 * @property {Record<string, string[]>} placeholders Paths that other packs have, by pack name.
 */

/** @param {Uint8Array<ArrayBuffer>} bytes @returns {Pack} */
export function readPack(bytes) {
  let offset = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = new TextDecoder().decode(bytes.subarray(4, offset));
  const { id, sizes, placeholders } = JSON.parse(header);
  const files = new Map();
  for (const [path, size] of sizes) {
    files.set(path, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return { id, files, placeholders };
}

/** @param {Pack} pack @param {string} path */
export function getPackFile(pack, path) {
  const file = pack.files.get(path);
  if (!file) throw new Error(`${pack.id} has no ${path}`);
  return file;
}
