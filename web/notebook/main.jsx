// A lab inside a widget's frame; pyml/notebook/page.py writes the document around it.

import { effect } from "@preact/signals";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import { useRootAttribute } from "../components/common/root-attribute.js";
import { SessionContext, useSession } from "../components/common/session-context.js";
import { Translator, TranslatorContext } from "../components/common/translator.jsx";
import { Workbench } from "../components/workbench/workbench.jsx";
import { mapValues } from "../core/objects.js";
import { decodeStored, Picture } from "../core/wire.js";
import { site } from "../runtime/site.js";
import { preferences } from "../state/browser/preferences.js";
import { Session } from "../state/lab/session.js";
import { Kernel } from "./kernel.js";

/** @typedef {{model: import("./kernel.js").Model, sharedState: {values?: Values}}} WidgetFields */

const frame = /** @type {HTMLElement & WidgetFields} */ (frameElement);
const { lab, values } = /** @type {Site & {lab: Declaration, values: StoredResponse}} */ (site);

function Lab() {
  const { language } = preferences;
  const translator = useMemo(() => new Translator(language), [language]);
  useRootAttribute("lab", lab.id);
  useRootAttribute("state", useSession().state);
  return (
    <TranslatorContext.Provider value={translator}>
      <main style={{ "--one-lab": JSON.stringify(translator.translate("notebook.one_lab")) }}>
        <Workbench />
      </main>
    </TranslatorContext.Provider>
  );
}

/** Deep-copy a value from another frame's realm into this one. @param {any} value @returns {any} */
function cloneValue(value) {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value.bytes)) return new Picture(value.bytes, cloneValue(value.shape));
  if (Array.isArray(value)) return Array.from(value, cloneValue);
  return mapValues(value, cloneValue);
}

const session = new Session(lab, preferences.language, new Kernel(frame.model));
// A moved cell gets a new frame, which continues with the old frame's values.
session.loadSetup({
  values: frame.sharedState.values ? cloneValue(frame.sharedState.values) : decodeStored(values),
});
effect(() => {
  frame.sharedState.values = session.values.current;
});
session.openInLab = () => session.showNotice({ key: "notebook.one_lab" });
session.scheduler.open();

render(
  <SessionContext.Provider value={session}>
    <Lab />
  </SessionContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
new ResizeObserver(() => {
  frame.style.height = `${document.body.offsetHeight}px`;
}).observe(document.body);
