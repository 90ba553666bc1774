// The parts of a lab's page that open its code pane.

import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { Listing, StopButton } from "./editor.jsx";

/** Return the editable files that differ from the originals. @param {Session} session */
const listEditedFiles = ({ editableFiles, edits }) =>
  Object.values(editableFiles).filter((file) => {
    const { draft, running } = edits.getEdit(file);
    return (draft ?? running) !== undefined;
  });

/** Open the file with an error, else one with the learner's code, else the first. @param {Session} session */
function openCode(session) {
  const { editableFiles, edits, scheduler } = session;
  const files = Object.values(editableFiles);
  const discardedFile = files.find((file) => edits.getEdit(file).discarded);
  session.openFile =
    scheduler.codeError?.file ?? listEditedFiles(session)[0] ?? discardedFile ?? files[0];
}

export function CodeButton() {
  const session = useSession();
  const close = () => Object.assign(session, { openFile: undefined });
  return session.openFile ? (
    <Button action="hide-code" icon="cross" textKey="code.close" onClick={close} />
  ) : (
    <Button action="show-code" icon="code" textKey="code.open" onClick={() => openCode(session)} />
  );
}

/** The file that the editor opens, to read beside the lesson. */
export function CodeSection() {
  const session = useSession();
  const { translate } = useTranslator();
  const [{ name, html }] = session.lab.code;
  const { draft } = session.edits.getEdit(name);
  if (session.openFile) return null;
  const open = () => Object.assign(session, { openFile: name });
  return (
    <section class="code">
      <h2>{translate("code.title")}</h2>
      <div class="editor-bar">
        <p class="note">{translate("code.note")}</p>
        <Button action="edit" icon="pencil" textKey="code.edit" onClick={open} />
      </div>
      <div class="source">
        <Listing html={html} text={draft} />
      </div>
    </section>
  );
}

/** Says whether edited code is running, while the code pane is closed. */
export function CodeBanner() {
  const session = useSession();
  const { renderText } = useTranslator();
  const { codeError } = session.scheduler;
  if (session.lab.program || session.openFile || !listEditedFiles(session).length) return null;
  const state = codeError ? "failed" : session.code ? "running" : "not_run";
  return (
    <div class={`code-banner ${state}`}>
      <p>{renderText({ key: `code.${state}` })}</p>
      {session.code && <StopButton />}
      <Button textKey="code.show" onClick={() => openCode(session)} />
    </div>
  );
}
