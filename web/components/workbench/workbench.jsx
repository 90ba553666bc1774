// The interactive part of a lab: guide, stage and controls.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { Blocks } from "../blocks/layout.jsx";
import { IconButton } from "../common/button.jsx";
import { FailureMessage } from "../common/failure-message.jsx";
import { useSession } from "../common/session-context.js";
import { Toast } from "../common/toast.jsx";
import { useTranslator } from "../common/translator.jsx";
import { Options } from "../controls/controls.jsx";
import { Guide } from "./guide.jsx";
import { Highlighter } from "./highlighter.jsx";
import { Status } from "./status.jsx";
import { Summary } from "./summary.jsx";

// The first selector that matches gives the panel with the main plot.
const MAIN_PANEL_SELECTORS = ["[data-main=true]", ":has([data-cover])", ":has(.plot)", ""];

/** @param {{children?: Children, codeButton?: Children, codePane?: Children}} props `children` go below the hint. */
export function Workbench({ children, codeButton, codePane }) {
  const session = useSession();
  const { translate } = useTranslator();
  const { lab, notice, failure } = session;
  const { scene } = session.response;
  const { past, future } = session.values;
  const undo = () => session.stepHistory("undo");
  const redo = () => session.stepHistory("redo");
  const stage = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => markMainPanel(stage.current), [scene.stage]);
  useUndoKeys(session);
  return (
    <div class="fold" data-code={Boolean(codePane) || undefined}>
      <Guide>{codeButton}</Guide>
      {children}
      {failure && <FailureMessage failure={failure} onRetry={() => session.scheduler.retry()} />}
      <Highlighter>
        {codePane}
        <div class="main-area">
          {lab.tabs && !session.isLocked(lab.tabs) && <Tabs name={lab.tabs} />}
          <div class="stage" ref={stage}>
            <Blocks blocks={[scene.stage]} />
          </div>
        </div>
        <section class="side" aria-label={translate("controls")}>
          <div class="toolbar">
            <Status />
            <IconButton icon="undo" labelKey="undo" disabled={!past.length} onClick={undo} />
            <IconButton icon="redo" labelKey="redo" disabled={!future.length} onClick={redo} />
            <IconButton icon="reset" labelKey="reset" onClick={() => session.resetValues()} />
          </div>
          <Blocks blocks={scene.side} />
        </section>
      </Highlighter>
      <Summary />
      {notice && <Toast notice={notice} onClose={() => session.showNotice(undefined)} />}
    </div>
  );
}

/** Set the attribute directly: which panel it is depends on all the others. @param {Element | null} stage */
function markMainPanel(stage) {
  const panels = [...(stage?.querySelectorAll(".panel") ?? [])];
  const [main] = MAIN_PANEL_SELECTORS.flatMap((selector) =>
    panels.filter((panel) => panel.matches(`.panel${selector}`)),
  );
  for (const panel of panels) panel.toggleAttribute("data-main-plot", panel === main);
}

/** @param {{name: string}} props */
function Tabs({ name }) {
  const { translate } = useTranslator();
  return (
    <nav class="tabs" aria-label={translate(`value.${name}`)} data-value={name}>
      <Options name={name} />
    </nav>
  );
}

/** @param {Session} session */
function useUndoKeys(session) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      const target = /** @type {Element} */ (event.target);
      const isTyping = target.closest("textarea, [type=text], [type=number], .editor, dialog");
      if (isTyping || !(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(event.key)) return;
      event.preventDefault();
      session.stepHistory(event.shiftKey || event.key === "y" ? "redo" : "undo");
    }
    return addListeners(window, { keydown: onKeyDown });
  }, [session]);
}
