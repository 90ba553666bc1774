import { Blocks } from "../components/blocks/layout.jsx";
import { extractText } from "../components/code/editor.jsx";
import { FailureMessage } from "../components/common/failure-message.jsx";
import { useSession } from "../components/common/session-context.js";
import { useTranslator } from "../components/common/translator.jsx";
import { getTasks } from "../components/workbench/guide.jsx";

const RESULT_TYPES = ["Figures", "Note", "Working", "Table"];

export function Sheet() {
  const session = useSession();
  const { translate } = useTranslator();
  const { response, assignment, notes, failure, editableFiles, edits } = session;
  const results = response.scene.side.filter((block) => RESULT_TYPES.includes(block?.type ?? ""));
  const files = Object.values(editableFiles).filter(
    (file, index) => index === 0 || edits.getEdit(file).draft !== undefined,
  );
  return (
    <>
      {failure && <FailureMessage failure={failure} onRetry={() => session.scheduler.retry()} />}
      {assignment?.text && <p class="instruction">{assignment.text}</p>}
      {/* After a failure the scene is not that of the learner's values. */}
      <div class="picture" inert>
        <div class="stage">{!failure && <Blocks blocks={[response.scene.stage]} />}</div>
      </div>
      {!failure && <Blocks blocks={results} />}
      <Settings />
      <h3>{translate("tasks")}</h3>
      <ol>
        {getTasks(session).map((task) => (
          <Task key={task.id} task={task} />
        ))}
      </ol>
      {notes && <h3>{translate("notes.title")}</h3>}
      {notes && <p class="answers">{notes}</p>}
      {files.map((file) => (
        <Code key={file} file={file} />
      ))}
    </>
  );
}

/** @param {{file: string}} props */
function Code({ file }) {
  const session = useSession();
  const { translate } = useTranslator();
  const { draft, running } = session.edits.getEdit(file);
  const hasRun = !session.scheduler.codeError && draft === running;
  const status = draft === undefined ? "original" : hasRun ? "edited" : "unrun";
  return (
    <>
      <h3>{translate(`hand_in.code_${status}`, { file })}</h3>
      <pre lang="en" class={status}>
        {draft ?? extractText(session.findListing(file)?.html ?? "")}
      </pre>
    </>
  );
}

/** Return the names of the values that `block` has controls for. @param {any} block @returns {string[]} */
const getControlNames = (block) => block?.names ?? block?.children?.flatMap(getControlNames) ?? [];

function Settings() {
  const session = useSession();
  const { translate, hasKey, formatNumber } = useTranslator();
  const { params, tabs, derived } = session.lab;
  const { stage, side } = session.response.scene;
  /** @param {Param} param */
  function formatValue({ name, format, slider }) {
    const value = session.getValue(name);
    if (typeof value === "boolean") return translate(value ? "hand_in.yes" : "hand_in.no");
    if (typeof value === "number")
      return slider === false ? String(value) : formatNumber(value, format);
    if (typeof value !== "string") return "";
    return hasKey(`option.${name}.${value}`)
      ? translate(`option.${name}.${value}`)
      : value.slice(0, 200);
  }
  // Generator settings no longer apply once the learner has edited the data.
  const outdatedNames = derived
    .filter(({ names }) => names.some((name) => session.values.current[name] !== null))
    .flatMap(({ sources }) => sources);
  const activeNames = [stage, ...side]
    .flatMap(getControlNames)
    .filter((name) => !outdatedNames.includes(name));
  const entries = params
    .filter(({ name }) => [tabs, "seed", ...activeNames].includes(name))
    .map((param) => [
      hasKey(`value.${param.name}`) ? translate(`value.${param.name}`).replace(/\?$/, "") : "Seed",
      formatValue(param),
    ]);
  const file = params.map(({ name }) => session.values.current[name]?.name).find(Boolean);
  if (file) entries.push([translate("hand_in.file"), String(file)]);
  const seal = params.find(({ type }) => type === "Seal");
  if (seal) entries.push([translate("hand_in.looks"), String(session.getValue(seal.looks))]);
  return (
    <dl class="settings">
      {entries
        .filter(([, value]) => value)
        .map(([label, value], index) => (
          <div key={index}>
            <dt>{label}:</dt> <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** @param {{task: TaskDeclaration}} props */
function Task({ task: { id, options } }) {
  const { tasks, response } = useSession();
  const { renderText, translate } = useTranslator();
  const outcome = tasks.done.get(id);
  const guess = tasks.guesses.get(id);
  const getOptionText = (/** @type {unknown} */ name) =>
    name ? { key: `task.${id}.option.${name}` } : "–";
  const args = { guess: getOptionText(guess), answer: getOptionText(outcome?.verdict) };
  const statusKey = outcome ? "solved" : "hand_in.open";
  const result = options ? translate("hand_in.prediction", args) : translate(statusKey);
  return (
    <li>
      {renderText({ key: `task.${id}.ask`, args: outcome?.facts ?? response.scene.facts })}
      <br />
      <strong>{result}</strong>
    </li>
  );
}
