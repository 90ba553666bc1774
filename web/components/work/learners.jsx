// The controls that name the active learner, and switch to another.

import { useEffect, useState } from "preact/hooks";
import { showNotice } from "../../state/browser/notices.js";
import { activeLearner, createLearner, MAX_NAME_LENGTH } from "../../state/storage/learner.js";
import { readLearners, removeLearner } from "../../state/storage/repository.js";
import { hasUnstoredSnapshots } from "../../state/work/open-labs.js";
import { switchLearner } from "../../state/work/switch-learner.js";
import { Button, IconButton } from "../common/button.jsx";
import { useTranslator } from "../common/translator.jsx";

/** @returns {(learner: Learner) => string} */
export function useLearnerName() {
  const { translate } = useTranslator();
  return ({ name, fileName }) => name || fileName || translate("learner.guest");
}

/** @returns {(learner: Learner) => boolean} Returns false if the user cancels. */
function useLearnerSwitch() {
  const { translate } = useTranslator();
  return (learner) => {
    if (hasUnstoredSnapshots() && !confirm(translate("learner.snapshots_question"))) return false;
    switchLearner(learner);
    return true;
  };
}

/** @param {{isCompact?: boolean}} props */
export function NewLearnerButton({ isCompact }) {
  const { translate } = useTranslator();
  const requestSwitch = useLearnerSwitch();
  const label = translate("learner.new");
  return (
    <Button
      class={isCompact ? "icon-button" : undefined}
      action="new-learner"
      label={label}
      icon="newPerson"
      onClick={() => requestSwitch(createLearner()) && showNotice({ key: "learner.started" })}
    >
      {!isCompact && label}
    </Button>
  );
}

/** @param {{label: string}} props */
export function NameField({ label }) {
  const { name } = activeLearner.current;
  return (
    <label class="writing name">
      <span>{label}</span>
      <input
        type="text"
        name="learner"
        autocomplete="off"
        spellcheck={false}
        maxLength={MAX_NAME_LENGTH}
        value={name}
        onInput={({ currentTarget }) => activeLearner.update({ name: currentTarget.value })}
      />
    </label>
  );
}

export function OtherLearners() {
  const { translate, formatTime } = useTranslator();
  const getName = useLearnerName();
  const requestSwitch = useLearnerSwitch();
  const [learners, setLearners] = useState(/** @type {(Learner & {saved: number})[]} */ ([]));
  const loadLearners = () =>
    readLearners().then(setLearners, () => showNotice({ key: "work.not_read" }));
  useEffect(() => void loadLearners(), []);

  /** @param {Learner} learner */
  function deleteLearner(learner) {
    if (!confirm(translate("learner.delete_question", { name: getName(learner) }))) return;
    removeLearner(learner).then(loadLearners, () => showNotice({ key: "work.not_removed" }));
  }
  const others = learners.filter(({ id }) => id !== activeLearner.current.id);
  if (others.length === 0) return null;
  return (
    <>
      <h2>{translate("learner.others")}</h2>
      <ul class="learners">
        {others.map((learner) => (
          <li key={learner.id}>
            <Button class="quiet" onClick={() => requestSwitch(learner)}>
              <strong>{getName(learner)}</strong>{" "}
              <span class="note">{formatTime(learner.saved)}</span>
            </Button>
            <IconButton
              icon="bin"
              label={translate("learner.delete", { name: getName(learner) })}
              onClick={() => deleteLearner(learner)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
