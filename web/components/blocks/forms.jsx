// Controls whose labels and options come from data; pyml/scene/forms.py says what each is.

import { useId } from "preact/hooks";
import { Button } from "../common/button.jsx";
import { Checkbox } from "../common/checkbox.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { FileInput } from "../controls/file-input.jsx";
import { Table } from "./readouts.jsx";

/** Return a copy of `target` with `entry` at the key path. @param {any} target @param {string[]} keys @param {unknown} entry @returns {any} */
function setEntry(target, [key, ...restKeys], entry) {
  return key === undefined ? entry : { ...target, [key]: setEntry(target?.[key], restKeys, entry) };
}

/** Return the entry of `target` at the key path. @param {any} target @param {string[]} keys @returns {any} */
function getEntry(target, [key, ...restKeys]) {
  if (key === undefined) return target;
  return Object.hasOwn(target ?? {}, key) ? getEntry(target[key], restKeys) : undefined;
}

/** @param {{block: SceneNode}} props */
function Select({ block }) {
  const session = useSession();
  const { renderText, formatText } = useTranslator();
  const id = useId();
  const { name, keys = [], action, label } = block;
  /** @type {unknown[]} */
  const options = block.options;
  /** @type {Words[]} */
  const texts = block.texts ?? options;
  // Prefer the current value, since the scene lags behind it.
  const requested = getEntry(session.values.current[name], keys);
  const selected = options.includes(requested) ? requested : (block.chosen ?? null);
  const selectedIndex = options.indexOf(selected);
  /** @param {number} index */
  function select(index) {
    const value = setEntry(session.getValue(name), keys, options[index]);
    session.pressButton({ sets: { ...block.sets, [name]: value }, action });
  }

  const path = [name, ...keys].join(".");
  return block.buttons ? (
    <fieldset class="control" data-value={path}>
      <legend>{renderText(label)}</legend>
      <div class="buttons">
        {texts.map((text, index) => (
          <Button key={index} aria-pressed={index === selectedIndex} onClick={() => select(index)}>
            {renderText(text)}
          </Button>
        ))}
      </div>
    </fieldset>
  ) : (
    <div class="control select" data-value={path}>
      <label for={id}>{renderText(label)}</label>
      <select id={id} value={selectedIndex} onChange={(e) => select(+e.currentTarget.value)}>
        {texts.map((text, index) => (
          <option key={index} value={index}>
            {formatText(text)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Field({ block }) {
  const session = useSession();
  const { renderText, formatText } = useTranslator();
  const { label, name, placeholder, action } = block;
  const keys = [...(block.parents ?? []), block.key];
  const text = getEntry(session.getValue(name), keys) ?? block.text ?? "";
  return (
    <label class="control writing" data-value={[name, ...keys].join(".")}>
      <span>{renderText(label)}</span>
      <input
        // Uncontrolled, so that a response does not overwrite the text being typed.
        ref={(input) => {
          if (input && input.dataset.shown !== text) input.value = input.dataset.shown = text;
        }}
        type="text"
        placeholder={placeholder && formatText(placeholder)}
        spellcheck={false}
        autocomplete="off"
        onChange={({ currentTarget: { value } }) => {
          const sets = { [name]: setEntry(session.getValue(name), keys, value) };
          session.pressButton({ sets, action });
        }}
      />
    </label>
  );
}

/** @param {{block: SceneNode}} props */
function Check({ block: { label, name, entry } }) {
  const session = useSession();
  const { formatText } = useTranslator();
  /** @type {string[]} */
  const entries = session.getValue(name) ?? [];
  const others = entries.filter((other) => other !== entry);
  return (
    <Checkbox
      label={formatText(label)}
      checked={entries.includes(entry)}
      onChange={(checked) => session.setValues({ [name]: checked ? [...others, entry] : others })}
    />
  );
}

/** @param {{block: SceneNode}} props */
function Spark({ block: { bars, tones, description } }) {
  const { formatText } = useTranslator();
  return (
    <svg
      class="spark"
      role="img"
      aria-label={formatText(description)}
      viewBox={`0 0 ${Math.max(bars.length, 4)} 100`}
      preserveAspectRatio="none"
    >
      {bars.map((/** @type {number[]} */ heights, /** @type {number} */ index) => {
        let top = 100;
        return heights.map((height, layer) => {
          top -= height;
          const tone = `tone-${tones[layer]}`;
          return <rect key={layer} class={tone} x={index} y={top} width={0.85} height={height} />;
        });
      })}
    </svg>
  );
}

/** @param {{block: SceneNode}} props */
function Sheet({ block }) {
  return <Table block={{ ...block, scroll: true }} controls={FORM_BLOCKS} />;
}

/** @type {Record<string, import("preact").FunctionComponent<{block: SceneNode}>>} */
export const FORM_BLOCKS = { Select, Field, Check, FileInput, Spark, Sheet };
