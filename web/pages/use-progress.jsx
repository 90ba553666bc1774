import { useEffect, useState } from "preact/hooks";
import { ReadFailure } from "../components/work/notes.jsx";
import { activeLearner } from "../state/storage/learner.js";
import { readProgress } from "../state/storage/repository.js";

/** Read the active learner's progress in all labs and exercises. */
export function useProgress() {
  const [progress, setProgress] = useState(/** @type {Values[] | "failed"} */ ([]));
  const loadProgress = () =>
    readProgress(activeLearner.current).then(setProgress, () => setProgress("failed"));
  useEffect(() => void loadProgress(), []);
  /** @param {PageEntry} entry */
  function countSolvedTasks({ id }) {
    const records = progress === "failed" ? [] : progress.filter(({ lab }) => lab === id);
    return new Set(records.flatMap(({ done }) => Object.keys(done))).size;
  }
  const failureMessage = progress === "failed" && <ReadFailure onRetry={loadProgress} />;
  return { countSolvedTasks, failureMessage };
}
