// Fetches a lab's small files, and keeps its session while the user visits other labs.

import { getFailureKey } from "../../core/failure.js";
import { validateValues } from "../../core/validation.js";
import { python } from "../../runtime/python.js";
import { fetchJson, site } from "../../runtime/site.js";
import { address } from "../browser/address.js";
import { Session } from "../lab/session.js";
import { backUpPendingWrites, removeBackups } from "../storage/backups.js";
import { storage } from "../storage/storage.js";
import { catalog } from "./catalog.js";
import { WorkRouter } from "./work-router.js";

/** @type {Map<string, WorkRouter>} By lab id. */
export const openLabs = new Map();

/** @param {PageEntry} entry @param {Language} language */
export async function loadLab(entry, language) {
  const [lab, texts] = await catalog.readEntry(entry, language);
  // The preview is loaded, so Python's download may start. The session reports failures.
  python.prepare(lab.packs).catch(() => {});
  const router = openLabs.get(entry.id) ?? createOpenLab(lab, language);
  const { session, store } = router;
  session.setLanguage(language);
  await router.refreshRecords();
  // A link or stored work may open another tab than the first.
  if (String(address.query) || store.works.length) await loadLabExtras(session);
  return { session, router, texts };
}

/** Load the other previews and source files. A failure is not fatal. @param {Session} session */
export async function loadLabExtras(session) {
  const entry = site.labs.find(({ id }) => id === session.lab.id);
  const extras = entry && (await fetchJson(entry.more).catch(console.debug));
  if (extras) session.extendLab(extras);
}

export function saveOpenLabs() {
  for (const { autosave } of openLabs.values()) autosave.save();
}

export const hasUnstoredSnapshots = () =>
  [...openLabs.values()].some(({ autosave }) => autosave.hasUnstoredSnapshots);

/** Save and close all sessions, and terminate their worker. */
export function closeOpenLabs() {
  for (const { session, autosave } of openLabs.values()) {
    session.close();
    autosave.close();
  }
  openLabs.clear();
  python.stop();
}

/** @param {Declaration} lab @param {Language} language */
function createOpenLab(lab, language) {
  const session = new Session(lab, language, python);
  session.openInLab = (id, values) =>
    void openInLab(id, values, session.language).catch((error) =>
      session.showNotice({ key: getFailureKey(error) }),
    );
  const router = new WorkRouter(session);
  openLabs.set(lab.id, router);
  return router;
}

/** @param {string} id @param {Values} values @param {Language} language */
async function openInLab(id, values, language) {
  const entry = site.labs.find((lab) => lab.id === id);
  if (!entry) return;
  const { session, router } = await loadLab(entry, language);
  address.navigate(id, router.createWork(validateValues(session.lab.params, values).values));
}

// A tablet may discard a hidden page without a further event.
document.addEventListener("visibilitychange", saveOpenLabs);
// Save at the end of a gesture, without waiting for the save interval.
for (const type of ["pointerup", "click", "change"]) addEventListener(type, saveOpenLabs);

addEventListener("beforeunload", (event) => {
  if (storage.isClosed) return;
  saveOpenLabs();
  const canBackUp = backUpPendingWrites();
  removeBackups([...storage.pendingWrites.keys()]); // The user may still cancel the unload.
  if (storage.writeError || !canBackUp || hasUnstoredSnapshots()) event.preventDefault();
});
addEventListener("pagehide", () => {
  saveOpenLabs();
  if (!storage.isClosed) backUpPendingWrites();
});
