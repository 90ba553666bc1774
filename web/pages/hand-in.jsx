// A printable record of the learner's work in the labs that they choose.

import { computed } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../components/common/button.jsx";
import { Checkbox } from "../components/common/checkbox.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { NameField } from "../components/work/learners.jsx";
import { ReadFailure } from "../components/work/notes.jsx";
import { site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";
import { preferences } from "../state/browser/preferences.js";
import { tabState } from "../state/browser/tab-state.js";
import { activeLearner } from "../state/storage/learner.js";
import { readAvailableRecords } from "../state/storage/repository.js";
import { catalog } from "../state/work/catalog.js";
import { saveOpenLabs } from "../state/work/open-labs.js";
import { Sheet } from "./hand-in-sheet.jsx";
import { LabProvider, useLab } from "./lab-loader.jsx";

const RECENT_WORK_MS = 3 * 3600_000; // Older work is offered, but not ticked.

export function HandIn() {
  const { translate, language } = useTranslator();
  const [availableLabs, setAvailableLabs] = useState(/** @type {PageEntry[]=} */ (undefined));
  const [excludedIds, setExcludedIds] = useState(/** @type {string[]} */ ([]));
  const [readyIds, setReadyIds] = useState(/** @type {string[]} */ ([]));
  const [hasOriginals, setHasOriginals] = useState(true);
  useLayoutEffect(() => {
    preferences.isPrintMode = true;
    return () => {
      preferences.isPrintMode = false;
    };
  }, []);
  const [hasReadFailed, setReadFailed] = useState(false);
  async function loadAvailableLabs() {
    saveOpenLabs();
    const learner = activeLearner.current;
    const { works, progress, isComplete } = await readAvailableRecords(learner);
    const sourceId = address.query.get("lab");
    const ids = [sourceId, ...[...works, ...progress].map(({ lab }) => lab)];
    await catalog.loadEntries(ids);
    const labs = catalog.entries.filter(({ id }) => ids.includes(id));
    // Without a name, work from other tabs may be that of the previous pupil at this device.
    const isOwn = (/** @type {string} */ lab) =>
      learner.name || !sourceId || lab in tabState.workIds;
    const recentWorks = works.filter(({ saved }) => works[0].saved - saved < RECENT_WORK_MS);
    const recentIds = [sourceId, ...recentWorks.map(({ lab }) => lab).filter(isOwn)];
    setExcludedIds(works.map(({ lab }) => lab).filter((id) => !recentIds.includes(id)));
    setAvailableLabs(labs);
    setReadFailed(!isComplete);
  }
  useEffect(() => void loadAvailableLabs(), []);

  /** @param {string} id @param {boolean} isExcluded */
  const setExcluded = (id, isExcluded) =>
    setExcludedIds(isExcluded ? [...excludedIds, id] : excludedIds.filter((other) => other !== id));
  const markReady = (/** @type {PageEntry} */ { id }) => setReadyIds((ids) => [...ids, id]);
  const selectedLabs = availableLabs?.filter(({ id }) => !excludedIds.includes(id)) ?? [];
  // Sequential, since a lab with edited code needs its own worker.
  const loadingLab = selectedLabs.find(({ id }) => !readyIds.includes(id));
  const today = new Date().toLocaleDateString(language === "en" ? "en-GB" : language);
  const isReady = Boolean(availableLabs) && !loadingLab;
  const versions = Object.entries(site.versions).map((pair) => pair.join(" "));
  return (
    <div class="hand-in" data-originals={hasOriginals} data-ready={isReady}>
      <h1>{translate("hand_in.title")}</h1>
      <NameField label={translate("hand_in.name")} />
      {hasReadFailed && <ReadFailure onRetry={loadAvailableLabs} />}
      <p class="note">{[today, ...versions].join(" · ")}</p>
      <div class="unprinted">
        {availableLabs?.length === 0 && !hasReadFailed && <p>{translate("work.none")}</p>}
        {availableLabs?.map(({ id, [language]: { title } }) => (
          <Checkbox
            key={id}
            label={title}
            checked={!excludedIds.includes(id)}
            onChange={(isChecked) => setExcluded(id, !isChecked)}
          />
        ))}
        <Checkbox labelKey="hand_in.originals" checked={hasOriginals} onChange={setHasOriginals} />
        <Button
          class="primary"
          disabled={Boolean(loadingLab)}
          icon="print"
          textKey={loadingLab ? "hand_in.drawing" : "hand_in.print"}
          onClick={() => print()}
        />
      </div>
      {selectedLabs.map(
        (entry) =>
          (entry === loadingLab || readyIds.includes(entry.id)) && (
            <LabSheet key={entry.id} entry={entry} onReady={() => markReady(entry)} />
          ),
      )}
    </div>
  );
}

/** @param {{entry: PageEntry, onReady: () => void}} props */
function LabSheet({ entry, onReady }) {
  const { language } = useTranslator();
  const { loaded, failure, failureMessage } = useLab(entry);
  useEffect(() => failure && onReady(), [failure]);
  useLayoutEffect(() => {
    if (!loaded) return;
    const { session, router } = loaded;
    router.openTabWork();
    session.scheduler.open();
    const isSettled = computed(() => {
      const { state, response, isStopped } = session;
      const isFinal = isStopped || (response.finished && !response.scene.rough);
      return state === "error" || (state === "live" && isFinal);
    });
    function closeSession() {
      unsubscribe();
      session.close();
    }
    // In a microtask, because the first call comes before `unsubscribe` is assigned.
    const unsubscribe = isSettled.subscribe((value) => {
      if (value) Promise.resolve().then(closeSession).then(onReady);
    });
    return closeSession;
  }, [loaded?.session]);
  return (
    <article class="sheet">
      <h2>{entry[language].title}</h2>
      {failureMessage}
      {loaded && (
        <LabProvider lab={loaded}>
          <Sheet />
        </LabProvider>
      )}
    </article>
  );
}
