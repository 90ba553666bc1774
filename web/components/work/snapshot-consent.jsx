import { showNotice } from "../../state/browser/notices.js";
import { activeLearner } from "../../state/storage/learner.js";
import { removeSnapshots } from "../../state/storage/repository.js";
import { openLabs } from "../../state/work/open-labs.js";
import { Checkbox } from "../common/checkbox.jsx";

/** A learner's camera snapshots are stored only while this is ticked. */
export function SnapshotConsent() {
  const { keepsSnapshots = false } = activeLearner.current;
  return (
    <Checkbox labelKey="work.snapshots" checked={keepsSnapshots} onChange={setKeepsSnapshots} />
  );
}

/** @param {boolean} keepsSnapshots */
async function setKeepsSnapshots(keepsSnapshots) {
  const unstored = [...openLabs.values()].filter(({ autosave }) => autosave.hasUnstoredSnapshots);
  activeLearner.update({ keepsSnapshots });
  if (keepsSnapshots) return unstored.map(({ autosave }) => autosave.save(true));
  await removeSnapshots(activeLearner.current).catch(() => {
    activeLearner.update({ keepsSnapshots: true });
    showNotice({ key: "work.not_removed" });
  });
}
