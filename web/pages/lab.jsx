// A lab's page: workbench, lesson, code and exports.

import { useEffect, useLayoutEffect } from "preact/hooks";
import { CodeBanner, CodeButton, CodeSection } from "../components/code/entry-points.jsx";
import { CodePane } from "../components/code/pane.jsx";
import { Icon } from "../components/common/icons.jsx";
import { useRootAttribute } from "../components/common/root-attribute.js";
import { useSession } from "../components/common/session-context.js";
import { useTranslator } from "../components/common/translator.jsx";
import { ExportPanel } from "../components/export/export-panel.jsx";
import { ShareDialog } from "../components/share/dialog.jsx";
import { Notes, ReadFailure } from "../components/work/notes.jsx";
import { Lesson } from "../components/workbench/lesson.jsx";
import { Workbench } from "../components/workbench/workbench.jsx";
import { canLink } from "../core/exposure.js";
import { site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";
import { encodeQuery, selectLinkedValues } from "../state/links/query.js";
import { catalog, isExerciseId } from "../state/work/catalog.js";
import { loadLabExtras } from "../state/work/open-labs.js";
import { useReleaseReload } from "./release-reload.js";

// Safari rate-limits `history.replaceState`.
const ADDRESS_DELAY_MS = 350;

/** @param {{router: WorkRouter, lesson: string}} props */
export function LabPage({ router, lesson }) {
  const session = useSession();
  const { query } = address;
  const { lab } = session;

  useLayoutEffect(() => {
    if (address.lab !== lab.id) return;
    router.openAddress(query, address.workId);
    session.scheduler.open();
  }, [session, query]);
  useLayoutEffect(() => () => session.close(), [session]);
  useRootAttribute("state", session.state);
  useReleaseReload(session.scheduler.answeredValues ? undefined : session.failure);
  const needsExtras =
    session.state !== "preview" ||
    Boolean(session.openFile) ||
    (lab.tabs !== null && session.getValue(lab.tabs) !== session.values.defaults[lab.tabs]);
  useEffect(() => {
    if (needsExtras) loadLabExtras(session);
  }, [needsExtras]);

  async function retryRead() {
    await router.refreshRecords();
    await loadLabExtras(session);
    router.openAddress(query, history.state?.work);
  }

  return (
    <>
      <Workbench
        codeButton={!lab.program && <CodeButton />}
        codePane={session.openFile && <CodePane file={session.openFile} />}
      >
        {router.store.hasReadFailed && <ReadFailure onRetry={retryRead} />}
        <CodeBanner />
      </Workbench>
      <div class="reading">
        <div>
          <Lesson html={lesson} facts={session.response.scene.facts} />
          <ExerciseLinks />
          {!lab.program && <Notes router={router} />}
        </div>
        {lab.program ? <Notes router={router} /> : <CodeSection />}
      </div>
      <ExportPanel />
      <LabNavigation />
      <ShareDialog />
      <AddressSync />
    </>
  );
}

/** Write the values to the address. As a component of its own, it renders nothing else per change. */
function AddressSync() {
  const { language } = useTranslator();
  const { lab, ownValues, assignment } = useSession();
  const linkable = lab.params.filter((param) => canLink(param, ownValues, true));
  useEffect(() => {
    const timer = setTimeout(() => {
      const linked = selectLinkedValues(lab.params, ownValues, false);
      if (address.lab === lab.id) address.writeQuery(encodeQuery(lab.params, linked, assignment));
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [language, assignment, address.query, ...linkable.map(({ name }) => ownValues[name])]);
  return null;
}

function LabNavigation() {
  const { translate, language } = useTranslator();
  const isExercise = isExerciseId(address.lab);
  /** @type {PageEntry[]} */
  const entries = (isExercise && catalog.exercises) || site.labs;
  const next = entries[entries.findIndex((entry) => entry.id === address.lab) + 1];
  const title = translate(isExercise ? "exercises.all" : "all_labs");
  return (
    <nav class="onwards" aria-label={title}>
      <a href={isExercise ? "#/exercises" : "#/"}>{title}</a>
      {next && (
        <a href={`#/${next.id}`}>
          {translate("next_lab", { title: next[language].title })} <Icon name="next" />
        </a>
      )}
    </nav>
  );
}

function ExerciseLinks() {
  const { translate } = useTranslator();
  const { exercises = [] } = useSession().lab;
  if (!exercises.length) return null;
  return (
    <section class="exercise-links">
      <h2>{translate("exercises.in_lab")}</h2>
      {exercises.map((id) => (
        <a key={id} href={`#/${id}`}>
          <Icon name="code" /> {translate(id)}
        </a>
      ))}
    </section>
  );
}
