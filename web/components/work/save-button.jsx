// "Save all as a file". It asks first where the file would lack something, or hold photographs.

import { useState } from "preact/hooks";
import { showNotice } from "../../state/browser/notices.js";
import { activeLearner } from "../../state/storage/learner.js";
import { storage } from "../../state/storage/storage.js";
import { collectContents, hasSnapshots, saveContents } from "../../state/work/work-file.js";
import { Button } from "../common/button.jsx";
import { useTranslator } from "../common/translator.jsx";

/** @typedef {import("../../state/work/work-file.js").Contents} Contents */

export function SaveButton() {
  const { translate } = useTranslator();
  const [isBusy, setBusy] = useState(false);
  const [pendingContents, setPendingContents] = useState(/** @type {Contents=} */ (undefined));

  /** @param {Contents} contents */
  function saveOrConfirm(contents) {
    const needsConsent = contents.works.some(hasSnapshots) && !activeLearner.current.keepsSnapshots;
    if (needsConsent) setPendingContents(contents);
    else saveContents(contents);
  }

  async function onSave() {
    setBusy(true);
    const contents = await collectContents();
    setBusy(false);
    if (contents.isComplete) return saveOrConfirm(contents);
    const savePartially = () => {
      showNotice({ key: "work.saved_in_part" });
      saveOrConfirm(contents);
    };
    // If IndexedDB has never responded, only this tab's work can be saved.
    if (contents.works.length && !storage.hasResponded) return savePartially();
    const action = contents.works.length
      ? { key: "work.save_part", onClick: savePartially }
      : undefined;
    showNotice({ key: "work.not_saved", action });
  }

  /** @param {boolean} withSnapshots */
  const makeSaveHandler = (withSnapshots) => () => {
    if (!pendingContents) return;
    const works = pendingContents.works.map((work) => ({ ...work, snapshots: undefined }));
    saveContents(withSnapshots ? pendingContents : { ...pendingContents, works });
    setPendingContents(undefined);
  };
  const [onInclude, onOmit] = [true, false].map(makeSaveHandler);

  return (
    <>
      <Button
        class="primary"
        action="save-work"
        aria-busy={isBusy}
        icon="download"
        onClick={onSave}
      >
        {translate("work.save")}
      </Button>
      {pendingContents && (
        <div class="note notice question" role="alert">
          <p>{translate("work.snapshots_question")}</p>
          <div class="buttons">
            <Button action="with-snapshots" textKey="work.with_snapshots" onClick={onInclude} />
            <Button action="without-snapshots" textKey="work.without_snapshots" onClick={onOmit} />
          </div>
        </div>
      )}
    </>
  );
}
