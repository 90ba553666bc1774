// "My work": the active learner's stored works, with export, import and deletion.

import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../components/common/button.jsx";
import { FileButton } from "../components/common/file-button.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { NameField, NewLearnerButton, OtherLearners } from "../components/work/learners.jsx";
import { FrameWarning, ReadFailure } from "../components/work/notes.jsx";
import { SaveButton } from "../components/work/save-button.jsx";
import { SnapshotConsent } from "../components/work/snapshot-consent.jsx";
import { address } from "../state/browser/address.js";
import { notices, showNotice } from "../state/browser/notices.js";
import { clearDevice } from "../state/storage/clear-device.js";
import { activeLearner } from "../state/storage/learner.js";
import { readAvailableRecords, removeWork, writeWork } from "../state/storage/repository.js";
import { storage } from "../state/storage/storage.js";
import { catalog } from "../state/work/catalog.js";
import { openLabs, saveOpenLabs } from "../state/work/open-labs.js";
import { openWorkFile } from "../state/work/work-file.js";

const TRAITS = /** @type {const} */ (["assignment", "code", "notes"]);

export function WorkPage() {
  const { translate, renderText } = useTranslator();
  const { writeError } = storage;
  const { current: notice } = notices;
  const [list, setList] = useState(/** @type {Records & {isComplete: boolean}=} */ (undefined));
  const loadWorks = () => void readAvailableRecords(activeLearner.current).then(setList);
  // A file may switch the learner, and so replace this component, before its work is added.
  const openedNotice = notice?.key.startsWith("work.opened") ? notice : undefined;
  useEffect(() => {
    saveOpenLabs();
    loadWorks();
  }, [openedNotice]);

  /** @param {File[]} files */
  async function openFile([file]) {
    const { notice, works } = await openWorkFile(file);
    showNotice(notice);
    if (works.length === 1) address.navigate(works[0].lab, works[0].id);
  }

  function onClear() {
    if (!confirm(translate("work.clear_question"))) return;
    clearDevice().catch(() => showNotice({ key: "work.not_cleared" }));
  }

  return (
    <div class="prose lone work">
      <h1>{translate("work.title")}</h1>
      <div class="learner">
        <NameField label={translate("learner.name")} />
        <NewLearnerButton />
      </div>
      <p class={writeError && "note notice"}>
        {renderText({ key: `work.${writeError ?? "about"}` })}
      </p>
      <FrameWarning />
      <div class="buttons">
        <SaveButton />
        <FileButton textKey="work.open" accept=".json,application/json" onFiles={openFile} />
        <Button action="hand-in" icon="print" onClick={() => address.navigate("hand-in")}>
          {translate("hand_in.make")}
        </Button>
      </div>
      <SnapshotConsent />
      <h2>{translate("work.stored")}</h2>
      {list?.isComplete === false && <ReadFailure onRetry={loadWorks} />}
      {list?.works.length === 0 && list.isComplete && <p>{translate("work.none")}</p>}
      <ul class="works">
        {list?.works.map((work) => (
          <WorkEntry key={work.id} work={work} onChange={loadWorks} />
        ))}
      </ul>
      {list?.isComplete && <OtherLearners />}
      <h2>{translate("work.shared")}</h2>
      <p>{translate("work.clear_note")}</p>
      <Button class="danger" action="clear-device" icon="bin" onClick={onClear}>
        {translate("work.clear")}
      </Button>
    </div>
  );
}

/** @param {{work: Work, onChange: () => void}} props */
function WorkEntry({ work, onChange }) {
  const { translate, language, formatTime } = useTranslator();
  const title = catalog.findEntry(work.lab)?.[language].title ?? work.lab;
  useEffect(() => void catalog.loadEntries([work.lab]), []);
  const time = formatTime(work.saved);
  const traitValues = {
    ...work,
    code: Object.values(work.code ?? {}).some((code) => !code.isDiscarded),
  };
  const traits = TRAITS.flatMap((name) => (traitValues[name] ? translate(`work.has_${name}`) : []));
  async function onDelete() {
    const learner = activeLearner.current;
    try {
      await removeWork(learner, work);
    } catch {
      return showNotice({ key: "work.not_removed" });
    }
    openLabs.get(work.lab)?.discardWork(work.id);
    onChange();
    const onClick = () => {
      showNotice(undefined);
      writeWork(learner, work);
      onChange();
    };
    showNotice({ key: "work.deleted", action: { key: "undo", onClick } });
  }
  return (
    <li>
      <Button class="quiet" onClick={() => address.navigate(work.lab, work.id)}>
        <strong>{title}</strong> <span class="note">{[time, ...traits].join(" · ")}</span>
      </Button>
      <IconButton icon="bin" label={translate("work.delete", { title, time })} onClick={onDelete} />
    </li>
  );
}
