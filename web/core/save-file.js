/** Download `contents` as a file. @param {string} name @param {Blob | Uint8Array | string} contents */
export function saveFile(name, contents) {
  // This MIME type keeps the browser from opening the file in this site's origin.
  const file = new Blob([/** @type {BlobPart} */ (contents)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
