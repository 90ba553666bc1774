// The form in which a teacher turns a link into a task.
import { canLock } from "../../core/exposure.js";
import { getSeedParam, MAX_INSTRUCTION_LENGTH } from "../../state/links/assignment.js";
import { Checkbox } from "../common/checkbox.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

const ACCESS_LISTS = /** @type {const} */ (["hidden", "locked"]);
const LABELS = /** @type {Texts} */ ({ Points: "share.points", Seal: "seal.open" });

/** @param {{assignment?: Assignment, onChange: (assignment: Assignment) => void}} props */
export function AssignmentForm({ assignment: draft, onChange }) {
  const { lab, values, response } = useSession();
  const { translate, hasKey } = useTranslator();
  const allTasks = lab.tasks.map(({ id }) => id);
  const assignment = draft ?? { text: "", hidden: [], locked: [], tasks: allTasks, ownSeed: false };
  const update = (/** @type {Partial<Assignment>} */ changes) =>
    onChange({ ...assignment, ...changes });
  /** @param {string[]} list @param {string[]} names @param {boolean} isIncluded */
  const toggleNames = (list, names, isIncluded) =>
    list.filter((name) => !names.includes(name)).concat(isIncluded ? names : []);

  /** @param {string} name */
  const getAccess = (name) =>
    ACCESS_LISTS.find((list) => assignment[list].includes(name)) ?? "free";

  // Values with one label, such as a lab's two sets of points, are one control to a teacher.
  /** @type {Map<string, string[]>} */
  const controls = new Map();
  for (const { name, type } of lab.params.filter(canLock)) {
    const key = hasKey(`value.${name}`) ? `value.${name}` : LABELS[type];
    if (key) controls.set(translate(key), [...(controls.get(translate(key)) ?? []), name]);
  }
  // Points that the teacher has placed would be the same for every seed.
  const isSeedUnused = lab.derived.some(
    ({ names, sources }) => sources.includes("seed") && names.some((name) => values.current[name]),
  );

  return (
    <div class="composer">
      <label class="writing">
        <span>{translate("share.instruction")}</span>
        <textarea
          rows={3}
          name="instruction"
          maxLength={MAX_INSTRUCTION_LENGTH}
          spellcheck={false}
          value={assignment.text}
          onInput={({ currentTarget }) => update({ text: currentTarget.value })}
        />
      </label>
      <fieldset class="control">
        <legend>{translate("tasks")}</legend>
        {lab.tasks.map(({ id, needs }) => (
          <div key={id}>
            <Checkbox
              label={translate(`task.${id}.ask`, response.scene.facts)}
              checked={assignment.tasks.includes(id)}
              onChange={(isOn) => update({ tasks: toggleNames(assignment.tasks, [id], isOn) })}
            />
            {assignment.tasks.includes(id) && needs?.some((name) => getAccess(name) !== "free") && (
              <p class="note notice">{translate("share.needs_locked")}</p>
            )}
            {assignment.tasks.includes(id) && response.tasks[id] === true && (
              <p class="note notice">{translate("share.solved_already")}</p>
            )}
          </div>
        ))}
      </fieldset>
      {getSeedParam(lab) && (
        <Checkbox
          labelKey={isSeedUnused ? "share.seed_idle" : "share.seed"}
          checked={assignment.ownSeed && !isSeedUnused}
          disabled={isSeedUnused}
          onChange={(ownSeed) => update({ ownSeed })}
        />
      )}
      <fieldset class="control access">
        <legend>{translate("share.controls")}</legend>
        {[...controls].map(([label, names]) => (
          <label key={label}>
            <span>{label}</span>
            <select
              name={names[0]}
              value={getAccess(names[0])}
              onChange={({ currentTarget: { value } }) =>
                update({
                  hidden: toggleNames(assignment.hidden, names, value === "hidden"),
                  locked: toggleNames(assignment.locked, names, value === "locked"),
                })
              }
            >
              {["free", "locked", "hidden"].map((access) => (
                <option key={access} value={access}>
                  {translate(`share.${access}`)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </fieldset>
    </div>
  );
}
