// "Open in a new tab": an embedded frame has partitioned storage, so it posts its work to the tab.

import { createId } from "../../core/id.js";
import { address } from "../browser/address.js";
import { showNotice } from "../browser/notices.js";
import { openLabs } from "./open-labs.js";
import { collectContents, importContents, serializeContents } from "./work-file.js";

const WINDOW_NAME = "pyml-transfer-";

/** @param {string} url */
export function openInNewTab(url) {
  const tab = window.open(url, WINDOW_NAME + createId());
  if (!tab) return showNotice({ key: "work.not_transferred" });
  openLabs.get(address.lab)?.autosave.save(true);
  addEventListener("message", async function sendWork({ source, origin }) {
    if (source !== tab || origin !== location.origin) return;
    removeEventListener("message", sendWork);
    const contents = await collectContents();
    const text = serializeContents(contents);
    tab.postMessage({ text, isComplete: contents.isComplete }, location.origin);
  });
}

/** In the new tab: request the frame's work, and open it. */
export function receiveTransfer() {
  const { opener } = window;
  if (!opener || !window.name.startsWith(WINDOW_NAME)) return;
  window.name = "";
  addEventListener("message", async function receiveWork({ source, origin, data }) {
    if (source !== opener || origin !== location.origin) return;
    removeEventListener("message", receiveWork);
    const page = address.lab;
    const { notice, works } = await importContents(data.text);
    const work = works.findLast(({ lab }) => lab === page);
    await openLabs.get(page)?.refreshRecords();
    if (work) address.navigate(page, work.id);
    showNotice(data.isComplete ? notice : { key: "work.transferred_in_part" });
  });
  opener.postMessage("ready", location.origin);
}
