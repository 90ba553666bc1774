import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { useRootAttribute } from "../components/common/root-attribute.js";
import { Toast } from "../components/common/toast.jsx";
import { Translator, TranslatorContext, useTranslator } from "../components/common/translator.jsx";
import { site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";
import { notices, showNotice } from "../state/browser/notices.js";
import { preferences } from "../state/browser/preferences.js";
import { activeLearner } from "../state/storage/learner.js";
import { storage } from "../state/storage/storage.js";
import { catalog, isExerciseId } from "../state/work/catalog.js";
import { DeviceCheck } from "./device-check.jsx";
import { Document, Glossary } from "./document.jsx";
import { ExercisesPage } from "./exercises.jsx";
import { HandIn } from "./hand-in.jsx";
import { Header } from "./header.jsx";
import { LabLoader } from "./lab-loader.jsx";
import { StartPage } from "./start.jsx";
import { WorkPage } from "./work.jsx";

/** The pages other than labs, with their title keys. */
const PAGES = new Map([
  ["exercises", { title: "exercises.title", page: <ExercisesPage /> }],
  ["teachers", { title: "teachers", page: <Document key="teachers" name="teachers" /> }],
  ["check", { title: "device.title", page: <DeviceCheck /> }],
  ["glossary", { title: "glossary", page: <Glossary /> }],
  ["privacy", { title: "privacy_note", page: <Document key="privacy" name="privacy" /> }],
  ["work", { title: "work.title", page: <WorkPage /> }],
  ["hand-in", { title: "hand_in.title", page: <HandIn /> }],
]);

export function App() {
  const { language } = preferences;
  const { lab: name, isEmbedded } = address;
  const learnerId = activeLearner.current.id;
  const translator = useMemo(() => new Translator(language), [language]);
  const lab = catalog.findEntry(name);
  const staticPage = PAGES.get(name);

  useRootAttribute("embedded", isEmbedded ? "true" : undefined);
  useLayoutEffect(() => void scrollTo(0, 0), [name]);
  useLayoutEffect(() => {
    document.title = `${lab?.[language].title ?? translator.translate(staticPage?.title ?? "tagline")} · pyml`;
  }, [lab, staticPage, language, translator]);

  let page = staticPage?.page ?? <StartPage unknownLab={name} />;
  if (isExerciseId(name) && !catalog.exercises) page = <ExercisesPage />;
  if (lab) page = <LabLoader key={lab.id} entry={lab} />;
  if (location.protocol === "file:") page = <ServerInstructions />;
  return (
    <TranslatorContext.Provider value={translator}>
      <Header lab={lab} />
      <main>
        <Fragment key={learnerId}>{page}</Fragment>
        <SiteNotice />
      </main>
      <footer>
        <p>{translator.translate("privacy")}</p>
        {[...PAGES].slice(0, 5).map(([id, { title }]) => (
          <a key={id} href={`#/${id}`}>
            {translator.translate(title)}
          </a>
        ))}
        <a href="licences.txt">{translator.translate("licences")}</a>
        <span>pyml {site.version}</span>
      </footer>
    </TranslatorContext.Provider>
  );
}

function SiteNotice() {
  const { current } = notices;
  const { writeError } = storage;
  useEffect(() => {
    if (writeError) showNotice({ key: `work.${writeError}` });
    else if (/^work\.(full|forbidden|slow)$/.test(notices.current?.key ?? ""))
      showNotice(undefined);
  }, [writeError]);
  useEffect(() => {
    if (/^(failure|learner|offline)\./.test(notices.current?.key ?? "")) showNotice(undefined);
  }, [address.lab]);
  return current ? <Toast notice={current} onClose={() => showNotice(undefined)} /> : null;
}

function ServerInstructions() {
  const { translate } = useTranslator();
  useRootAttribute("state", "error");
  return (
    <div class="prose lone" role="alert">
      <h2>{translate("from_file.title")}</h2>
      <p>{translate("from_file.why")}</p>
      <pre>python3 -m http.server --bind 127.0.0.1 8000</pre>
      <p>{translate("from_file.then")}</p>
    </div>
  );
}
