import { render } from "preact";
import { App } from "./pages/app.jsx";
import { offlineCopy } from "./runtime/offline-copy.js";
import { wasDeviceCleared } from "./state/browser/tab-state.js";
import { restoreBackups } from "./state/storage/backups.js";
import { receiveTransfer } from "./state/work/transfer.js";

restoreBackups();
receiveTransfer();
document.getElementById("unstarted")?.remove();
render(<App />, document.body.appendChild(document.createElement("div")));
offlineCopy.start().catch(console.debug);
// The device may have been cleared while this page waited in the browser's back-forward cache.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && wasDeviceCleared()) location.reload();
});
