// Shares the open lab: as a link, a QR code, a frame for a learning platform, or a file.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { canLink } from "../../core/exposure.js";
import { createId } from "../../core/id.js";
import { makeReactive } from "../../core/reactive.js";
import { buildHash } from "../../state/browser/address.js";
import { encodeQuery, selectLinkedValues } from "../../state/links/query.js";
import { VERSION } from "../../state/storage/records.js";
import { catalog } from "../../state/work/catalog.js";
import { saveContents } from "../../state/work/work-file.js";
import { Button, IconButton } from "../common/button.jsx";
import { Checkbox } from "../common/checkbox.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { AssignmentForm } from "./assignment-form.jsx";
import { QrCode } from "./qr-code.jsx";

const MAX_QR_LENGTH = 1700; // Longer ones fit, but cannot be scanned from the back of a room.
const MAX_LINK_LENGTH = 60_000;
const MAX_LINKED_FILE_BYTES = 1_000_000;

/** The header's button opens the dialog through this. */
export const shareDialog = makeReactive({ isOpen: false });

function closeDialog() {
  shareDialog.isOpen = false;
}

export function ShareDialog() {
  const { isOpen } = shareDialog;
  const { translate } = useTranslator();
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  // Held here, so that the draft survives closing the dialog.
  const [draft, setDraft] = useState(/** @type {Assignment=} */ (undefined));
  useLayoutEffect(() => dialog.current?.[isOpen ? "showModal" : "close"](), [isOpen]);
  useLayoutEffect(() => closeDialog, []);
  return (
    <dialog class="share" ref={dialog} aria-labelledby="share" onClose={closeDialog}>
      <div class="dialog-head">
        <h2 id="share">{translate("share.title")}</h2>
        <IconButton icon="cross" labelKey="close" onClick={closeDialog} />
      </div>
      {isOpen && <ShareOptions draft={draft} onDraftChange={setDraft} />}
    </dialog>
  );
}

/** @param {{draft?: Assignment, onDraftChange: (assignment: Assignment) => void}} props */
function ShareOptions({ draft, onDraftChange }) {
  const session = useSession();
  const { translate, language } = useTranslator();
  const [withPrivate, setWithPrivate] = useState(false);
  const { id, params } = session.lab;
  const current = session.ownValues;
  // The recipient derives `id` from the shared values.
  const source = draft ?? session.assignment;
  const assignment = source && { ...source, id: undefined, start: undefined };
  const values = selectLinkedValues(params, current, withPrivate);
  // Pupils start with a sealed test set, unless the teacher has fixed it as open.
  const seal = params.find(({ type }) => type === "Seal")?.name ?? "";
  if (source && ![...source.locked, ...source.hidden].includes(seal)) delete values[seal];
  const hasPrivate = params.some(
    (param) =>
      !canLink(param, current, false) && param.name in selectLinkedValues([param], current, true),
  );
  const isTooLarge = Object.values(values).some(
    (value) => value?.bytes?.bytes?.length > MAX_LINKED_FILE_BYTES,
  );
  const query = useMemo(
    () => (isTooLarge ? undefined : encodeQuery(params, values, assignment)),
    [current, withPrivate, source],
  );
  /** @param {string} [embed] */
  function buildUrl(embed) {
    // Even a lab at its defaults needs a query, or it would open the reader's own work.
    const search = String(query) ? query : new URLSearchParams({ v: "1" });
    const hash = buildHash(id, new URLSearchParams(search), { lang: language, embed });
    return location.href.split("#")[0] + hash;
  }
  const hasLink = query && buildUrl().length <= MAX_LINK_LENGTH;
  const isScannable = hasLink && buildUrl().length <= MAX_QR_LENGTH;
  function saveAsFile() {
    const work = { version: VERSION, lab: id, id: createId(), saved: Date.now(), values };
    saveContents({ works: [{ ...work, assignment }], progress: [] }, id);
  }

  return (
    <div class="ways">
      <div>
        {hasLink && <CopyField name="link" value={buildUrl()} />}
        <p class="note">{translate("share.holds")}</p>
        {hasPrivate && (
          <Checkbox labelKey="share.private" checked={withPrivate} onChange={setWithPrivate} />
        )}
        <details open={Boolean(draft)}>
          <summary>{translate("share.task")}</summary>
          <AssignmentForm assignment={assignment} onChange={onDraftChange} />
        </details>
        {hasLink && (
          <details>
            <summary>{translate("share.embed")}</summary>
            <CopyField name="snippet" value={buildEmbedCode(buildUrl("1"), id, language)} />
            <p class="note">{translate("share.embed_note")}</p>
          </details>
        )}
      </div>
      {isScannable ? (
        <QrCode url={buildUrl()} />
      ) : (
        <div class="too-long">
          <p>{translate(hasLink ? "share.no_qr" : "share.no_link")}</p>
          <Button class="primary" action="save-link" icon="download" onClick={saveAsFile}>
            {translate("share.file")}
          </Button>
        </div>
      )}
    </div>
  );
}

/** @param {string} src @param {string} lab @param {Language} language */
function buildEmbedCode(src, lab, language) {
  const title = `pyml: ${catalog.findEntry(lab)?.[language].title}`;
  const style = { width: "100%", height: "720", style: "border:0" };
  const attributes = { src, title, allow: "camera", ...style };
  // In an inert document, the iframe does not load `src`.
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** @param {{name: string, value: string}} props */
function CopyField({ name, value }) {
  const { translate } = useTranslator();
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  function copyValue() {
    field.current?.select();
    // Unlike the Clipboard API, this works on plain HTTP and in frames.
    if (document.execCommand("copy")) setCopied(value);
  }
  return (
    <div class="copyable writing">
      <input
        ref={field}
        type="text"
        readOnly
        name={name}
        aria-label={translate(`share.${name}`)}
        value={value}
      />
      <Button
        class="primary"
        aria-live="polite"
        textKey={copied === value ? "share.copied" : "share.copy"}
        onClick={copyValue}
      />
    </div>
  );
}
