// The site inventory, and the functions that fetch its files.

import { Failure } from "../core/failure.js";
import { deleteCached, readCached, writeCached } from "./cache.js";

/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");

const IDLE_TIMEOUT_MS = 30_000;

/** @param {string} html The text of an index.html. */
export const isCurrentRelease = (html) =>
  html.includes(`"release":"${site.release}"`) && html.trimEnd().endsWith("</html>");

/** Return the cached file, or fetch and cache it. @param {SiteFile} file @param {(received: number) => void} [onProgress] See `fetchBytes`. */
export async function loadFile(file, onProgress) {
  if (Failure.suspectUrls.has(file.url)) await deleteCached(file.url);
  const cached = await readCached(file);
  if (cached) onProgress?.(file.size);
  const bytes = cached ?? (await fetchBytes(file, onProgress));
  if (!cached) writeCached(file.url, new Blob([bytes]));
  return bytes;
}

/** @param {SiteFile} file */
export async function fetchText(file) {
  return new TextDecoder().decode(await loadFile(file));
}

/** @type {Map<string, any>} */
const jsonCache = new Map();

/** @param {SiteFile} file @returns {Promise<any>} */
export async function fetchJson(file) {
  if (!jsonCache.has(file.url)) jsonCache.set(file.url, JSON.parse(await fetchText(file)));
  return jsonCache.get(file.url);
}

/**
 * Fetch the file, or throw a `Failure`. `size` comes from the build, because a
 * server's `Content-Length` may count compressed bytes. The browser checks the hash, but it then
 * reports no progress; so with `onProgress`, the caller must verify the contents.
 * @param {SiteFile} file @param {(received: number) => void} [onProgress]
 */
export async function fetchBytes({ url, size, integrity }, onProgress) {
  const controller = new AbortController();
  const startTimeout = () => setTimeout(() => controller.abort(), IDLE_TIMEOUT_MS);
  let timer = startTimeout();
  const bytes = new Uint8Array(size);
  let received = 0;
  try {
    const response = await fetch(url, {
      integrity: onProgress ? undefined : integrity,
      cache: Failure.suspectUrls.delete(url) ? "reload" : "default",
      signal: controller.signal,
    });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = startTimeout();
      if (received + chunk.value.length > size) throw Failure.damaged(url);
      bytes.set(chunk.value, received);
      received += chunk.value.length;
      onProgress?.(received);
    }
    if (received < size) throw Failure.damaged(url);
    return bytes;
  } catch (error) {
    controller.abort();
    if (await hasNewRelease()) throw new Failure("outdated");
    throw error instanceof Failure ? error : Failure.damaged(url, "download", error);
  } finally {
    clearTimeout(timer);
  }
}

async function hasNewRelease() {
  const signal = AbortSignal.timeout(3000);
  const html = await fetch(location.pathname, { cache: "reload", signal })
    .then((response) => response.text())
    .catch(() => "");
  return /"release":"\w+".*<\/html>/s.test(html) && !isCurrentRelease(html);
}
