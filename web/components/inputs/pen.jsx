// Freehand drawing. With the keyboard, arrows move the pen, and Space lowers and lifts it.

import { useRef } from "preact/hooks";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { getPlotArea } from "../plot/frame.js";
import { ARROW_KEYS, getInputProps, startDrag, toDataUnits, useCursor } from "./drag.js";

const KEY_STEP = 0.06;

/** @param {{input: SceneNode, scales: Scales}} props */
export function Pen({ input, scales: { x, y } }) {
  const session = useSession();
  const { translate } = useTranslator();
  const area = getPlotArea({ x, y });
  const { cursor, moveCursor } = useCursor(area, { x: 0.5, y: 0.2 });
  const keyStroke = useRef(/** @type {ReturnType<typeof beginStroke>=} */ (undefined));

  /** @param {Position} start */
  function beginStroke(start) {
    const gesture = {};
    // The first stroke replaces a derived example.
    const previousStrokes = session.values.current[input.strokes] ?? [];
    /** @type {number[][]} */
    let stroke = [];
    /** @param {Position[]} positions */
    function extendStroke(positions) {
      const points = positions.map((position) => toDataUnits({ x, y }, position, 0.001));
      stroke = [...stroke, ...points];
      session.setValues({ [input.strokes]: [...previousStrokes, stroke] }, gesture);
    }
    extendStroke([start]);
    return { move: extendStroke };
  }

  /** @param {PointerEvent} event */
  const onPointerDown = (event) => startDrag(event, beginStroke);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const arrow = ARROW_KEYS[event.key];
    if (arrow) {
      const position = moveCursor(arrow, KEY_STEP);
      keyStroke.current?.move([position]);
    } else if (event.key === " " || event.key === "Enter") {
      keyStroke.current = keyStroke.current ? undefined : beginStroke(cursor);
    } else return;
    event.preventDefault();
  }

  /** @type {number[][][]} */
  const strokes = session.getValue(input.strokes) ?? [];
  const path = strokes
    .filter((stroke) => stroke.length)
    .map((stroke) => `M${stroke.map(([a, b]) => `${x(a).toFixed(1)} ${y(b).toFixed(1)}`)}h0`)
    .join("");
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it handles its own keys.
    <g
      class="input pen"
      role="application"
      aria-label={translate("keys.pen")}
      {...getInputProps(session.isLocked(input.strokes), { tabindex: 0, onPointerDown, onKeyDown })}
      onBlur={() => {
        keyStroke.current = undefined;
      }}
    >
      <rect class="surface" {...area} rx={10} />
      <path
        d={path}
        stroke-width={area.width / 28}
        data-example={session.values.current[input.strokes] === null || undefined}
      />
      <circle class="cursor" cx={cursor.x} cy={cursor.y} r={8} />
    </g>
  );
}
