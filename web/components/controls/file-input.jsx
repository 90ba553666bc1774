// Accepts a selected, dropped or pasted file, which Python parses.

import { useEffect, useState } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { Picture } from "../../core/wire.js";
import { FileButton } from "../common/file-button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

/** @param {{block: SceneNode}} props */
export function FileInput({ block: { label, hint, name, limit, action, paste } }) {
  const session = useSession();
  const { renderText, formatText, translate } = useTranslator();
  const [isDragOver, setDragOver] = useState(false);

  /** @param {File | undefined} file */
  async function readFile(file) {
    if (!file) return;
    // Reading fails for a directory or a locked file.
    const reportError = () =>
      session.showNotice({ key: "file.unreadable", args: { file: file.name } });
    const head = file.slice(0, limit + 1);
    const contents = await head.arrayBuffer().catch(reportError);
    if (!contents) return;
    const bytes = new Picture(new Uint8Array(contents), [contents.byteLength]);
    session.pressButton({ sets: { [name]: { name: file.name, bytes } }, action });
  }

  useEffect(() => {
    /** @param {DragEvent} event */
    function onDrag(event) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragOver(event.type === "dragover");
      if (event.type === "drop") readFile(event.dataTransfer.files[0]);
    }
    /** @param {ClipboardEvent} event */
    function onPaste(event) {
      const target = /** @type {Element} */ (event.target);
      const isTyping = target.closest("input:not(.paste), textarea, [contenteditable]");
      if (isTyping || !event.clipboardData) return;
      event.preventDefault();
      // Spreadsheets also put a picture of the cells on the clipboard, so text comes first.
      const cells = event.clipboardData.getData("text/plain");
      readFile(cells ? new File([cells], translate("file.pasted")) : event.clipboardData.files[0]);
    }
    const listeners = { dragover: onDrag, dragleave: onDrag, drop: onDrag };
    return addListeners(window, paste ? { ...listeners, paste: onPaste } : listeners);
  }, [session, name, action, limit, translate]);

  return (
    <div class="file-input" data-value={name} data-over={isDragOver}>
      <p class="note">{renderText(hint)}</p>
      <FileButton onFiles={([file]) => readFile(file)}>{formatText(label)}</FileButton>
      {paste && (
        <input
          class="paste"
          type="text"
          inputMode="none"
          aria-label={formatText(paste)}
          placeholder={formatText(paste)}
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget: input }) => {
            input.value = "";
          }}
        />
      )}
    </div>
  );
}
