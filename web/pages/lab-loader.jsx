import { useLayoutEffect, useState } from "preact/hooks";
import { FailureMessage } from "../components/common/failure-message.jsx";
import { useRootAttribute } from "../components/common/root-attribute.js";
import { SessionContext } from "../components/common/session-context.js";
import { Translator, TranslatorContext, useTranslator } from "../components/common/translator.jsx";
import { Failure } from "../core/failure.js";
import { loadLab } from "../state/work/open-labs.js";
import { LabPage } from "./lab.jsx";
import { useReleaseReload } from "./release-reload.js";

/** @typedef {Awaited<ReturnType<typeof loadLab>> & {translator: Translator}} LoadedLab */

/** @param {PageEntry} entry */
export function useLab(entry) {
  const { language } = useTranslator();
  const [loaded, setLoaded] = useState(/** @type {LoadedLab=} */ (undefined));
  const [failure, setFailure] = useState(/** @type {Failure=} */ (undefined));
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    let isActive = true;
    setFailure(undefined);
    loadLab(entry, language).then(
      (lab) => isActive && setLoaded({ ...lab, translator: new Translator(language, lab.texts) }),
      (error) => isActive && setFailure(Failure.from(error)),
    );
    return () => {
      isActive = false;
    };
  }, [entry, language, attempt]);
  const retry = () => setAttempt(attempt + 1);
  const failureMessage = <FailureMessage failure={failure} onRetry={retry} />;
  return { loaded, failure, failureMessage };
}

/** @param {{lab: LoadedLab, children: Children}} props */
export function LabProvider({ lab, children }) {
  return (
    <TranslatorContext.Provider value={lab.translator}>
      <SessionContext.Provider value={lab.session}>{children}</SessionContext.Provider>
    </TranslatorContext.Provider>
  );
}

/** @param {{entry: PageEntry}} props */
export function LabLoader({ entry }) {
  const { loaded, failure, failureMessage } = useLab(entry);
  useRootAttribute("lab", entry.id);
  useRootAttribute("state", loaded ? undefined : failure ? "error" : "busy");
  useReleaseReload(failure);
  return (
    <>
      {failureMessage}
      {loaded && (
        <LabProvider lab={loaded}>
          <LabPage router={loaded.router} lesson={String(loaded.texts.lesson)} />
        </LabProvider>
      )}
    </>
  );
}
