// The guide above the stage: a hint, or the selected task.

import { useEffect, useState } from "preact/hooks";
import { Button } from "../common/button.jsx";
import { Icon } from "../common/icons.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

/** Return the lab's tasks, filtered by the assignment. @param {Session} session */
export const getTasks = ({ lab, assignment }) =>
  lab.tasks.filter(({ id }) => assignment?.tasks.includes(id) ?? true);

/** @param {{children?: Children}} props A button after those of the tasks. */
export function Guide({ children }) {
  const session = useSession();
  const { translate, renderText, hasKey } = useTranslator();
  const [selectedTask, setTask] = useState(/** @type {TaskDeclaration=} */ (undefined));
  const { tabs } = session.lab;
  const tasks = getTasks(session);
  const task = tasks.find((entry) => entry === selectedTask);
  const instruction = session.assignment?.text;
  // Announce a task that is solved while another one is selected.
  const { lastSolvedId } = session.tasks;
  useEffect(() => {
    const index = tasks.findIndex(({ id }) => id === lastSolvedId);
    session.tasks.lastSolvedId = undefined;
    if (index < 0 || tasks[index] === task || session.notice) return;
    const onClick = () => {
      setTask(tasks[index]);
      session.showNotice(undefined);
    };
    const action = { key: "task_why", onClick };
    session.showNotice({ key: "task_solved", args: { number: index + 1 }, action });
  }, [lastSolvedId]);
  const endPrediction = () => session.endPrediction();
  useEffect(() => endPrediction, [task]);
  const tabHint = `tab_hint.${tabs && session.getValue(tabs)}`;
  return (
    <section class="guide">
      <div class="guide-text" aria-live="polite">
        {instruction && <p class="instruction">{instruction}</p>}
        {task && <Task task={task} />}
        {session.ownState && (
          <p class="prediction-setup">
            {translate("prediction.temporary")}{" "}
            <Button action="end-prediction" textKey="prediction.end" onClick={endPrediction} />
          </p>
        )}
        {!task && !instruction && <p>{renderText({ key: hasKey(tabHint) ? tabHint : "hint" })}</p>}
      </div>
      <div class="guide-buttons">
        <div class="task-list" hidden={!tasks.length}>
          <span>{translate("tasks")}</span>
          {tasks.map((entry, index) => {
            const isDone = session.tasks.done.has(entry.id);
            return (
              <Button
                key={entry.id}
                data-task={entry.id}
                data-done={isDone}
                aria-label={translate(isDone ? "task_done" : "task_open", { number: index + 1 })}
                aria-pressed={entry === task}
                onClick={() => setTask(entry === task ? undefined : entry)}
              >
                {isDone ? <Icon name="check" /> : index + 1}
              </Button>
            );
          })}
        </div>
        {children}
      </div>
    </section>
  );
}

/** @param {{task: TaskDeclaration}} props */
function Task({ task }) {
  const session = useSession();
  const { translate, renderText } = useTranslator();
  const { guesses, revealedIds, done } = session.tasks;
  const outcome = done.get(task.id);
  const prediction = guesses.get(task.id);
  const key = `task.${task.id}`;
  const question = renderText({ key: `${key}.ask`, args: session.response.scene.facts });

  if (outcome) {
    const answer = { key: `${key}.option.${outcome.verdict}` };
    let verdict = prediction === outcome.verdict ? "guess_right" : "guess_wrong";
    if (!task.options) verdict = "solved";
    return (
      <p class={`outcome ${verdict}`}>
        <strong>{translate(verdict, { answer })}</strong>{" "}
        {renderText({ key: `${key}.done`, args: outcome.facts })}
      </p>
    );
  }
  if (!task.options) return <p>{question}</p>;
  return (
    <>
      <p>
        <strong>{translate("predict_first")}</strong> {question}
      </p>
      <div class="buttons">
        {task.options.map((option) => (
          <Button
            key={option}
            data-guess={option}
            aria-pressed={option === prediction}
            disabled={revealedIds.includes(task.id)}
            textKey={`${key}.option.${option}`}
            onClick={() => session.tasks.addAchievements({ guesses: { [task.id]: option } })}
          />
        ))}
        <Button
          class="primary"
          action="reveal"
          disabled={!prediction}
          textKey="reveal"
          onClick={() => session.revealTask(task)}
        />
      </div>
    </>
  );
}
