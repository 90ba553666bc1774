// Completes the site's offline copy, and upgrades it to a new release.

import { encodeBase64 } from "../core/base64.js";
import { INDEX_PAGE } from "../core/cache-names.js";
import { Failure } from "../core/failure.js";
import { sum } from "../core/math.js";
import { makeReactive } from "../core/reactive.js";
import { openCache, writeCached } from "./cache.js";
import { fetchBytes, isCurrentRelease, site } from "./site.js";

const FULL_COPY_KEY = "wants-all"; // A cache entry that marks a request for the full copy.
const LOCK_PREFIX = `pyml:${location.pathname.replace(/[^/]*$/, "")}:`;
const OWN_LOCK = LOCK_PREFIX + site.release;
const UPGRADE_DELAY_MS = 4000;

/** @param {any} node @returns {SiteFile[]} */
function collectFiles(node) {
  if (typeof node !== "object" || !node) return [];
  return node.url ? [node] : Object.values(node).flatMap(collectFiles);
}

const FILES = collectFiles(site);
const sumSizes = (/** @type {SiteFile[]} */ files) => sum(files.map(({ size }) => size));
const stripHash = (/** @type {string} */ url) => url.replace(/\.\w+(\.\w+)$/, "$1");

class OfflineCopy {
  /** Every lab would work without a network. */
  isReady = false;
  missingBytes = sumSizes(FILES);
  /** @type {{received: number, total: number} | undefined} */
  progress;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** Cache this page. An older release stays until its cached files have been replaced. */
  async start() {
    const cache = await openCache();
    if (!cache || !navigator.serviceWorker) return;
    navigator.locks.request(OWN_LOCK, { mode: "shared" }, () => new Promise(() => {}));
    const isCurrent = this.#enqueue(async () => {
      await navigator.serviceWorker.register("service-worker.js");
      const page = await cache.match(INDEX_PAGE);
      if (page && !isCurrentRelease(await page.text())) return false;
      if (!page) await storePage();
      await this.#removeOldFiles(cache);
      return true;
    });
    // After a failure, the next visit or the offline button retries.
    if (await isCurrent.catch(() => true)) return;
    await new Promise((resolve) => setTimeout(resolve, UPGRADE_DELAY_MS));
    await this.#enqueue(() => this.#upgradeRelease(cache)).catch(console.debug);
  }

  /** Fetch missing and corrupt files. Throw a `Failure` if the copy stays incomplete. */
  async complete() {
    const cache = await openCache();
    if (!cache || !navigator.serviceWorker) {
      throw new Failure(isSecureContext ? "offline_forbidden" : "offline_insecure");
    }
    navigator.storage?.persist?.().catch(console.debug);
    await this.#enqueue(async () => {
      await navigator.serviceWorker.register("service-worker.js").catch((error) => {
        throw new Failure("download", String(error));
      });
      await writeCached(FULL_COPY_KEY, new Blob());
      const damaged = [];
      for (const file of FILES) if (!(await isIntact(file, cache))) damaged.push(file);
      await this.#fetchFiles(damaged, cache);
      await this.#removeOldFiles(cache);
      if (!this.isReady) throw new Failure("offline_full");
    });
  }

  async refreshStatus() {
    const cache = await openCache();
    const stored = cache ? await listCachedUrls(cache) : [];
    this.missingBytes = sumSizes(FILES.filter(({ url }) => !stored.includes(url)));
    const page = !this.missingBytes && (await (await cache?.match(INDEX_PAGE))?.text());
    this.isReady = Boolean(page && isCurrentRelease(page) && (await navigator.serviceWorker.ready));
  }

  /** @param {Cache} cache */
  async #upgradeRelease(cache) {
    const stored = await listCachedUrls(cache);
    const used = stored.map(stripHash);
    const required = FILES.filter(
      ({ url }) => stored.includes(FULL_COPY_KEY) || used.includes(stripHash(url)),
    );
    const missing = required.filter(({ url }) => !stored.includes(url));
    await this.#fetchFiles(missing, cache);
    await this.#removeOldFiles(cache);
  }

  /** Cache `files`, then index.html. @param {SiteFile[]} files @param {Cache} cache */
  async #fetchFiles(files, cache) {
    const total = sumSizes(files);
    let completedBytes = 0;
    try {
      for (const file of files) {
        await cache.delete(file.url);
        const bytes = await fetchBytes(file, (received) => {
          this.progress = { received: completedBytes + received, total };
        });
        if (!(await hasHash(bytes, file))) throw Failure.damaged(file.url);
        if (!(await writeCached(file.url, new Blob([bytes])))) throw new Failure("offline_full");
        completedBytes += file.size;
      }
      const page = await (await cache.match(INDEX_PAGE))?.text();
      if (!page || !isCurrentRelease(page)) await storePage();
    } finally {
      this.progress = undefined;
      await this.refreshStatus();
    }
  }

  /** Removes other releases' files, unless a tab still has one of them open. @param {Cache} cache */
  async #removeOldFiles(cache) {
    const { held = [] } = await navigator.locks.query();
    const isShared = held.some(({ name }) => name?.startsWith(LOCK_PREFIX) && name !== OWN_LOCK);
    const currentUrls = [INDEX_PAGE, FULL_COPY_KEY, ...FILES.map(({ url }) => url)];
    const oldUrls = isShared
      ? []
      : (await listCachedUrls(cache)).filter((url) => !currentUrls.includes(url));
    await Promise.all(oldUrls.map((url) => cache.delete(url)));
    await this.refreshStatus();
  }

  /** @template T @param {() => Promise<T>} job */
  #enqueue(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }
}

/** @param {Cache} cache */
async function listCachedUrls(cache) {
  const baseUrl = new URL(".", location.href).href;
  return (await cache.keys()).map(({ url }) => url.slice(baseUrl.length));
}

async function storePage() {
  const text = await fetch(location.pathname)
    .then((response) => response.text())
    .catch((error) => Promise.reject(new Failure("download", String(error))));
  if (!isCurrentRelease(text))
    throw new Failure(text.includes('id="site"') ? "outdated" : "damaged");
  if (!(await writeCached(INDEX_PAGE, new Blob([text], { type: "text/html" }))))
    throw new Failure("offline_full");
}

/** @param {BufferSource} bytes @param {SiteFile} file */
async function hasHash(bytes, { integrity }) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return integrity === `sha256-${encodeBase64(hash)}`;
}

/** @param {SiteFile} file @param {Cache} cache */
async function isIntact(file, cache) {
  const bytes = await (await cache.match(file.url))?.arrayBuffer().catch(() => undefined);
  return Boolean(bytes && (await hasHash(bytes, file)));
}

export const offlineCopy = makeReactive(new OfflineCopy());
