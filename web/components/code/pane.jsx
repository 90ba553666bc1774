// A lab's files, beside its main plot.

import { useEffect, useRef } from "preact/hooks";
import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { Editor, Listing } from "./editor.jsx";
import { CodeErrorMessage } from "./error-message.jsx";

/** @param {{file: string}} props */
export function CodePane({ file }) {
  const session = useSession();
  const { translate, hasKey } = useTranslator();
  const { lab, state, scheduler, editableFiles } = session;
  const { codeError, printedText } = scheduler;
  const listing = session.findListing(file);
  const isEditable = Object.values(editableFiles).includes(file);
  useEffect(() => void scrollTo(0, 0), []);

  // After Run, show the file with the error, or the plot if the code hides it.
  const isRunPending = useRef(false);
  function onRun() {
    isRunPending.current = true;
  }
  useEffect(() => {
    if (!isRunPending.current || state === "busy" || state === "preview") return;
    isRunPending.current = false;
    const isPlotHidden = !document.querySelector("[data-main-plot]")?.clientWidth;
    if (codeError) session.openFile = codeError.file ?? file;
    else if (isPlotHidden && !printedText) session.openFile = undefined;
  });

  const hasInvitation = file === editableFiles.algorithm && hasKey("invitation");
  const invitation = hasInvitation
    ? {
        title: translate("code.invitation"),
        text: `${translate("invitation")} ${translate("code.example")}`,
        ...lab.algorithm,
      }
    : undefined;
  return (
    <section class="code-pane" aria-label={translate("code.title")}>
      <nav class="tabs" aria-label={translate("code.files")}>
        {lab.code.map(({ name }) => (
          <Button
            key={name}
            data-file={name}
            aria-pressed={name === file}
            onClick={() => Object.assign(session, { openFile: name })}
          >
            {name}
            {session.edits.getEdit(name).draft !== undefined && " •"}
          </Button>
        ))}
      </nav>
      {listing && isEditable && (
        <Editor key={file} file={file} html={listing.html} invitation={invitation} onRun={onRun}>
          {codeError && <CodeErrorMessage codeError={codeError} />}
        </Editor>
      )}
      {listing && !isEditable && (
        <div class="editor" key={file}>
          <p class="note">{translate("code.read_only")}</p>
          <div class="source">
            <Listing html={listing.html} />
          </div>
        </div>
      )}
      {printedText && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: so that keys can scroll it.
        <pre class="printed" title={translate("code.printed")} tabIndex={0}>
          {printedText}
        </pre>
      )}
    </section>
  );
}
