// The control for each kind of value in pyml/params/settings.py.

import { useRef } from "preact/hooks";
import { Button } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { Player } from "./player.jsx";

/** @param {{block: SceneNode}} props */
export function Controls({ block }) {
  const session = useSession();
  const { translate } = useTranslator();
  return (
    <div class="controls">
      {block.names.map((/** @type {string} */ name) => {
        const param = session.getParam(name);
        const Control = param.slider === false ? NumberField : CONTROLS[param.type];
        if (session.isHidden(name)) return null;
        if (!session.isLocked(name)) return <Control key={name} param={param} />;
        return (
          <fieldset key={name} class="locked" disabled title={translate("share.locked_note")}>
            <Control param={param} />
          </fieldset>
        );
      })}
    </div>
  );
}

/** 1, 2, 5, 10, 20, ... within the value's range. @param {Param} param */
function computeLogStops({ low, high }) {
  const stops = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high); power++) {
    stops.push(...[1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
  }
  return [low, ...stops.filter((stop) => stop > low && stop < high), high];
}

/** @param {{param: Param}} props */
function Slider({ param }) {
  const session = useSession();
  const { translate, formatNumber } = useTranslator();
  const gesture = useRef({});
  const value = session.getValue(param.name);
  const stops = param.log ? computeLogStops(param) : undefined;
  const formatted = formatNumber(value, param.format);
  return (
    <label class="control slider" data-value={param.name}>
      <span>{translate(`value.${param.name}`)}</span>
      <b>{formatted}</b>
      <input
        type="range"
        min={stops ? 0 : param.low}
        max={stops ? stops.length - 1 : param.high}
        step={stops ? 1 : param.step}
        value={stops ? stops.findIndex((stop) => stop >= value) : value}
        aria-valuetext={formatted}
        onInput={({ currentTarget: { valueAsNumber: position } }) =>
          session.setValues({ [param.name]: stops ? stops[position] : position }, gesture.current)
        }
        onChange={() => {
          gesture.current = {};
        }}
      />
    </label>
  );
}

/** @param {{param: Param}} props */
function NumberField({ param }) {
  const session = useSession();
  const { translate } = useTranslator();
  const value = session.getValue(param.name);
  return (
    <label class="control field" data-value={param.name}>
      <span>{translate(`value.${param.name}`)}</span>
      <input
        // Uncontrolled, so that a response does not overwrite the text being typed.
        ref={(input) => {
          if (input && input.dataset.shown !== String(value)) {
            input.value = input.dataset.shown = String(value);
          }
        }}
        type="number"
        inputMode="numeric"
        min={param.low}
        max={param.high}
        onChange={({ currentTarget: input }) => {
          if (input.value === "") input.value = value;
          else session.setValues({ [param.name]: input.valueAsNumber });
        }}
      />
    </label>
  );
}

/** @param {{name: string}} props */
export function Options({ name }) {
  const session = useSession();
  return session
    .getParam(name)
    .options.map((/** @type {string} */ option) => (
      <Button
        key={option}
        value={option}
        aria-pressed={session.getValue(name) === option}
        textKey={`option.${name}.${option}`}
        onClick={() => session.setValues({ [name]: option })}
      />
    ));
}

/** @param {{param: Param}} props */
function Choice({ param: { name } }) {
  const { translate } = useTranslator();
  return (
    <fieldset class="control" data-value={name}>
      <legend>{translate(`value.${name}`)}</legend>
      <div class="choices">
        <Options name={name} />
      </div>
    </fieldset>
  );
}

/** @param {{param: Param}} props */
function Toggle({ param: { name } }) {
  const session = useSession();
  const { translate } = useTranslator();
  return (
    <label class="control field" data-value={name}>
      <span>{translate(`value.${name}`)}</span>
      <input
        type="checkbox"
        checked={session.getValue(name)}
        onChange={(event) => session.setValues({ [name]: event.currentTarget.checked })}
      />
    </label>
  );
}

/** @param {{param: Param}} props */
function Writing({ param: { name, limit, lines } }) {
  const session = useSession();
  const { translate } = useTranslator();
  const gesture = useRef({});
  const Field = /** @type {"textarea"} */ (lines > 1 ? "textarea" : "input");
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Field` is the control.
    <label class="control writing" data-value={name}>
      <span>{translate(`value.${name}`)}</span>
      <Field
        {...(lines > 1 ? { rows: lines } : { type: "text" })}
        value={session.getValue(name) ?? ""}
        // Spelling checkers may send the text to a server.
        spellcheck={false}
        autocomplete="off"
        onInput={({ currentTarget: input }) => {
          const { value } = input;
          if (value.length <= limit) return session.setValues({ [name]: value }, gesture.current);
          input.value = session.getValue(name) ?? "";
          const args = { name: translate(`value.${name}`), limit, got: value.length };
          session.showNotice({ key: "error.too_long", args });
        }}
        onBlur={() => {
          gesture.current = {};
        }}
      />
    </label>
  );
}

/** @type {Record<string, import("preact").FunctionComponent<{param: Param}>>} */
const CONTROLS = {
  Number: Slider,
  Integer: Slider,
  Choice,
  Language: Choice,
  Toggle,
  Writing,
  Steps: Player,
};
