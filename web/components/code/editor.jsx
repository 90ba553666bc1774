// An editable file: the build's HTML, until CodeMirror has loaded.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Failure } from "../../core/failure.js";
import { loadScript } from "../../runtime/script.js";
import { site } from "../../runtime/site.js";
import { Button, IconButton } from "../common/button.jsx";
import { FailureMessage } from "../common/failure-message.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

/** @typedef {import("../../entries/codemirror.js").CodeMirror} CodeMirror */
/** @typedef {import("../../entries/codemirror.js").Invitation} Invitation */

const COMMANDS = /** @type {const} */ (["undo", "redo", "indentLess", "indentMore"]);
const SYMBOL_KEYS = ["(", ")", "[", "]", '"', ":", "=", "_"];

/** @param {string} html */
export const extractText = (html) =>
  new DOMParser().parseFromString(`<body><code>${html}`, "text/html").body.textContent;

/**
 * A read-only listing of the learner's `text`, or else of `html` from the build.
 * @param {{html: string, text?: string, onClick?: (event: MouseEvent) => void}} props
 */
export function Listing({ html, text, onClick }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: so that keys can scroll it.
    // biome-ignore lint/a11y/useKeyWithClickEvents: the Edit button does the same.
    <pre class="listing" lang="en" tabIndex={0} onClick={onClick}>
      {text ?? <code dangerouslySetInnerHTML={{ __html: html }} />}
    </pre>
  );
}

/** @param {{file: string, html: string, invitation?: Invitation, onRun?: () => void, children?: Children}} props */
export function Editor({ file, html, invitation, onRun, children }) {
  const session = useSession();
  const { translate } = useTranslator();
  const { edits, scheduler } = session;
  const original = useMemo(() => extractText(html), [html]);
  const { draft, running, discarded } = edits.getEdit(file);
  const [focus, setFocus] = useState(/** @type {{position?: Position}=} */ (undefined));
  const [editor, setEditor] = useState(/** @type {CodeMirror | Failure | undefined} */ (undefined));
  const container = useRef(/** @type {HTMLDivElement | null} */ (null));
  const view = editor instanceof Failure ? undefined : editor;

  function runCode() {
    session.runCode(file, original);
    onRun?.();
  }

  // A program's editor is on screen from the start, so it lets Python download first.
  const isWaiting = session.lab.program && !scheduler.answeredValues;
  const needsEditor = Boolean(focus || draft !== undefined || !isWaiting);
  useEffect(() => {
    if (!needsEditor || editor) return;
    loadScript(site.editor, "CodeMirror").then(
      (CodeMirror) => {
        if (!container.current || container.current.firstChild) return;
        const onChange = (/** @type {string} */ source) =>
          edits.setDraft(file, source === original ? undefined : source);
        const label = translate("code.label", { file });
        const text = edits.getEdit(file).draft ?? original;
        setEditor(new CodeMirror(container.current, { text, label, onChange, onRun: runCode }));
      },
      (error) => setEditor(Failure.from(error)),
    );
  }, [needsEditor, editor]);
  useLayoutEffect(() => {
    if (focus) view?.focus(focus.position);
    return () => view?.destroy();
  }, [view]);
  useLayoutEffect(() => {
    if (view) view.text = draft ?? original;
  }, [view, draft, original]);
  useEffect(() => view?.showInvitation(invitation), [view, invitation?.text]);
  const { codeError } = scheduler;
  const errorLine = session.lab.program || codeError?.file === file ? codeError?.line : undefined;
  useEffect(() => view?.markErrorLine(errorLine), [view, errorLine, edits.runCount]);

  /** @param {MouseEvent} event */
  const onListingClick = ({ clientX: x, clientY: y }) =>
    getSelection()?.isCollapsed && setFocus({ position: { x, y } });
  const undoReset = () => session.undoResetCode(file);
  const canStop = session.lab.program ? scheduler.isRunningCode : Boolean(session.code);
  return (
    <div class="editor">
      <div class="editor-bar">
        <Button class="primary" action="run" icon="play" textKey="code.run" onClick={runCode} />
        <StopButton disabled={!canStop} />
        {!session.lab.program && <RunState />}
        {isWaiting && !view && (
          <Button action="edit" icon="pencil" textKey="code.edit" onClick={() => setFocus({})} />
        )}
        {discarded ? (
          <Button action="undo-reset" icon="undo" textKey="code.undo_reset" onClick={undoReset} />
        ) : (
          <Button
            action="reset-code"
            icon="reset"
            textKey="code.reset"
            disabled={draft === undefined && running === undefined}
            onClick={() => session.resetCode(file)}
          />
        )}
      </div>
      <FailureMessage failure={editor} onRetry={() => setEditor(undefined)} />
      {children}
      <div class="source">
        {!view && <Listing html={html} text={draft} onClick={onListingClick} />}
        <div ref={container} />
      </div>
      {view && <KeyBar view={view} />}
    </div>
  );
}

/** Beside the code, the lab's own status may be out of view. */
function RunState() {
  const { hasUnrunEdits, code, state, response } = useSession();
  const { translate } = useTranslator();
  const isComputing = code && state !== "error" && (state !== "live" || !response.finished);
  const key = hasUnrunEdits ? "code.unrun" : isComputing && "status.computing";
  return <p class="note">{key && translate(key)}</p>;
}

/** @param {{disabled?: boolean}} props */
export function StopButton(props) {
  const session = useSession();
  const stop = () => session.stopCode({ key: "code.stopped" });
  return <Button action="stop-code" {...props} icon="stop" textKey="stop" onClick={stop} />;
}

/** Keys that on-screen keyboards lack. @param {{view: CodeMirror}} props */
function KeyBar({ view }) {
  const { translate } = useTranslator();
  // Taking the focus would close the on-screen keyboard.
  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
  return (
    <fieldset class="keys" aria-label={translate("code.keys")} onMouseDown={keepFocus}>
      {COMMANDS.map((name) => {
        const key = name.startsWith("indent") ? `code.${name}` : name;
        return (
          <IconButton key={key} icon={name} labelKey={key} onClick={() => view.pressKey(name)} />
        );
      })}
      {SYMBOL_KEYS.map((symbol) => (
        <Button key={symbol} class="quiet" onClick={() => view.pressKey(symbol)}>
          {symbol}
        </Button>
      ))}
    </fieldset>
  );
}
