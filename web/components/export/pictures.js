/** @typedef {{title: string, elements: Element[]}} StagePicture */

/** A panel's plots make one picture; each of matplotlib's figures is its own. @param {string} defaultTitle */
export function findStagePictures(defaultTitle) {
  /** @type {Map<Element, StagePicture>} */
  const pictures = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const element of document.querySelectorAll(".stage .plot, .stage img.figure")) {
    const panel = element.closest(".panel");
    const owner = element.matches(".plot") && panel ? panel : element;
    if (!pictures.has(owner)) {
      const title = panel?.querySelector("h2")?.textContent?.trim() || defaultTitle;
      const count = (counts.get(title) ?? 0) + 1;
      counts.set(title, count);
      pictures.set(owner, { title: count > 1 ? `${title} (${count})` : title, elements: [] });
    }
    pictures.get(owner)?.elements.push(element);
  }
  return [...pictures.values()];
}
