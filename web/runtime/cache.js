// Caches fetched files in Cache Storage or, if that is unavailable, in memory.
import { getCacheName } from "../core/cache-names.js";

/** @type {Map<string, Blob>} So that Python can start again on plain HTTP after the network has gone. */
const memoryCache = new Map();

const openNamedCache = async () => caches.open(getCacheName(new URL(".", location.href)));

/** Resolves to undefined on plain HTTP and in some frames. */
export const openCache = () => openNamedCache().catch(() => undefined);

/** @param {SiteFile} file */
export async function readCached({ url, size }) {
  try {
    const cached = memoryCache.get(url) ?? (await (await openNamedCache()).match(url));
    const bytes = cached && new Uint8Array(await cached.arrayBuffer());
    return bytes?.length === size ? bytes : undefined;
  } catch {
    return undefined; // There is no cache, or the browser has lost the file.
  }
}

/** @param {string} url @param {Blob} contents @returns {Promise<boolean>} Whether it is in Cache Storage. */
export async function writeCached(url, contents) {
  memoryCache.set(url, contents);
  try {
    await (await openNamedCache()).put(url, new Response(contents));
    memoryCache.delete(url);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} url */
export async function deleteCached(url) {
  memoryCache.delete(url);
  await (await openCache())?.delete(url);
}
