import { makeReactive } from "../../core/reactive.js";

/** The notice that belongs to the site, not to one lab. */
export const notices = makeReactive({ current: /** @type {Notice=} */ (undefined) });

/** @param {Notice | undefined} notice */
export function showNotice(notice) {
  notices.current = notice;
}
