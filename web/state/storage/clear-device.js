// Removes every learner's work from a shared device, in every open tab. The offline copy stays.
import { preferences } from "../browser/preferences.js";
import { resetTabState } from "../browser/tab-state.js";
import { removeBackups } from "./backups.js";
import { storage } from "./storage.js";

const channel = new BroadcastChannel("pyml:cleared");

function restartPage() {
  storage.isClosed = true;
  resetTabState();
  history.replaceState(null, "", "#/");
  location.reload();
}

channel.onmessage = restartPage;

/** Throws, and changes nothing, unless the database confirms it. */
export async function clearDevice() {
  await storage.clear();
  channel.postMessage(null);
  preferences.clear();
  removeBackups();
  restartPage();
}
