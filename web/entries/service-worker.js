// Serves index.html and licences.txt offline. The page caches all other files itself.
import { getCacheName, INDEX_PAGE } from "../core/cache-names.js";

const TIMEOUT_MS = 2500;
const worker = /** @type {any} */ (self);
const baseUrl = new URL(worker.registration.scope);
const cacheName = getCacheName(baseUrl);
const LICENCES_URL = new URL("licences.txt", baseUrl).href;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isPage =
    [baseUrl.pathname, baseUrl.pathname + INDEX_PAGE].includes(pathname) &&
    origin === baseUrl.origin;
  if (event.request.mode !== "navigate") return;
  if (isPage) event.respondWith(fetchPage(event.request));
  else if (event.request.url === LICENCES_URL) event.respondWith(fetchLicences(event.request));
});

/** @param {Request} request */
async function fetchLicences(request) {
  try {
    return await fetch(request);
  } catch (error) {
    const cached = await caches.match(LICENCES_URL, { cacheName });
    if (!cached) throw error;
    return new Response(cached.body, { headers: { "Content-Type": "text/plain; charset=utf-8" } });
  }
}

/**
 * Return the network response, or the cached page after a timeout, an error or a truncated body.
 * A page that is not pyml's is passed through: localhost ports are often reused.
 * @param {Request} request
 */
async function fetchPage(request) {
  // Without this, the HTTP cache may keep an old release for a tenth of its age.
  const network = fetch(request, { cache: "no-cache" });
  const cached = await caches.match(new URL(INDEX_PAGE, baseUrl), { cacheName });
  if (!cached) return network;
  const checked = network.then(async (response) => {
    if (response.type === "opaqueredirect") return response; // Such as to a school's login.
    const text = await response.clone().text();
    const isTruncated = text.includes("<title>pyml</title>") && !text.trimEnd().endsWith("</html>");
    return response.ok && !isTruncated ? response : cached;
  });
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, cached));
  return Promise.race([checked.catch(() => cached), timeout]);
}
