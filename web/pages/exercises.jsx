// The programming exercises in order of difficulty, with the learner's progress.

import { useEffect, useState } from "preact/hooks";
import { Plot } from "../components/blocks/plot.jsx";
import { FailureMessage } from "../components/common/failure-message.jsx";
import { Icon } from "../components/common/icons.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { Failure } from "../core/failure.js";
import { decodeStored } from "../core/wire.js";
import { catalog } from "../state/work/catalog.js";
import { useReleaseReload } from "./release-reload.js";
import { useProgress } from "./use-progress.jsx";

export function ExercisesPage() {
  const { translate, language } = useTranslator();
  const [failure, setFailure] = useState(/** @type {Failure=} */ (undefined));
  const { countSolvedTasks, failureMessage } = useProgress();
  function loadExercises() {
    setFailure(undefined);
    catalog.loadExercises().catch((error) => setFailure(Failure.from(error)));
  }
  useEffect(loadExercises, []);
  useReleaseReload(failure);
  const entries = catalog.exercises ?? [];
  const done = entries.filter(countSolvedTasks).length;
  return (
    <div class="start">
      <FailureMessage failure={failure} onRetry={loadExercises} />
      {failureMessage}
      <div class="hero">
        <h1>{translate("exercises.title")}</h1>
        <p>
          {translate("exercises.summary")}{" "}
          {done > 0 && (
            <strong>{translate("exercises.progress", { done, all: entries.length })}</strong>
          )}
        </p>
      </div>
      <div class="cards">
        {entries.map((entry, index) => (
          <a key={entry.id} class="card" href={`#/${entry.id}`}>
            <div class="cover" aria-hidden="true">
              <Plot block={decodeStored(entry.cover)} isBare />
            </div>
            <h2>
              {index + 1}. {entry[language].title}
            </h2>
            <p>{entry[language].summary}</p>
            {countSolvedTasks(entry) > 0 && (
              <span class="done" data-all="true">
                <Icon name="check" /> {translate("exercises.solved")}
              </span>
            )}
          </a>
        ))}
      </div>
    </div>
  );
}
