// A grid of cells to switch or paint, by tapping, by sweeping across them, or with the keyboard.

import { useState } from "preact/hooks";
import { clamp } from "../../core/math.js";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { getPlotArea } from "../plot/frame.js";
import { ARROW_KEYS, getInputProps, startDrag } from "./drag.js";

const GAP = 2;
const SWEEP_STEP = 8;

/** Return intermediate positions, so that a fast sweep skips no cell. @param {Position} from @param {Position} to */
function interpolatePath(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = Math.max(Math.ceil(Math.hypot(dx, dy) / SWEEP_STEP), 1);
  return Array.from({ length: count }, (_, step) => ({
    x: to.x - (dx * step) / count,
    y: to.y - (dy * step) / count,
  }));
}

/** @param {{input: SceneNode, scales: Scales}} props */
export function CellPainter({ input: { cells: name, columns, rows, brush }, scales }) {
  const session = useSession();
  const { translate } = useTranslator();
  const [focused, setFocused] = useState(0);
  const isLocked = session.isLocked(name);
  const area = getPlotArea(scales);
  const [width, height] = [area.width / columns, area.height / rows];
  /** @returns {number[]} */
  const getCells = () =>
    Array.from({ length: columns * rows }, (_, index) => session.getValue(name)[index] ?? 0);

  /** The value that a stroke starting on `cell` paints. @param {number} cell */
  function getPaintValue(cell) {
    const brushIndex = brush ? session.getParam(brush).options.indexOf(session.getValue(brush)) : 1;
    return getCells()[cell] === brushIndex ? 0 : brushIndex;
  }

  /** @param {number} column @param {number} row */
  const getCellIndex = (column, row) =>
    clamp(Math.floor(row), 0, rows - 1) * columns + clamp(Math.floor(column), 0, columns - 1);

  /** @param {Position} start */
  function beginSweep(start) {
    const gesture = {};
    const findCell = (/** @type {typeof start} */ position) =>
      getCellIndex((position.x - area.x) / width, (position.y - area.y) / height);
    const paint = getPaintValue(findCell(start));
    let previous = start;
    /** @param {(typeof start)[]} path */
    function move(path) {
      const touchedCells = path
        .flatMap((to, index) => interpolatePath(path[index - 1] ?? previous, to))
        .map(findCell);
      previous = path[path.length - 1];
      const cells = getCells().map((value, cell) => (touchedCells.includes(cell) ? paint : value));
      session.setValues({ [name]: cells }, gesture);
    }
    move([start]);
    return { move };
  }

  /** @param {KeyboardEvent} event @param {number} cell */
  function onKeyDown(event, cell) {
    const arrow = ARROW_KEYS[event.key];
    if (arrow) {
      const next = getCellIndex((cell % columns) + arrow.x, cell / columns + arrow.y);
      const siblings = /** @type {Element} */ (event.currentTarget).parentElement?.children;
      setFocused(next);
      /** @type {SVGElement=} */ (siblings?.[next])?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      session.setValues({ [name]: getCells().with(cell, getPaintValue(cell)) });
    } else return;
    event.preventDefault();
  }

  return (
    <g
      class={brush ? "input cells unpainted" : "input cells"}
      {...getInputProps(isLocked, {
        onPointerDown: (/** @type {PointerEvent} */ event) => startDrag(event, beginSweep),
      })}
    >
      {getCells().map((value, cell) => {
        const [column, row] = [cell % columns, Math.floor(cell / columns)];
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no input elements.
          <rect
            key={cell}
            role="checkbox"
            aria-checked={value !== 0}
            aria-label={
              translate("cell", { row: row + 1, column: column + 1 }) +
              (brush
                ? `: ${translate(`option.${brush}.${session.getParam(brush).options[value]}`)}`
                : "")
            }
            tabindex={cell === focused ? 0 : -1}
            data-link={`cell-${cell}`}
            x={area.x + column * width + GAP}
            y={area.y + row * height + GAP}
            width={Math.max(width - 2 * GAP, 0)}
            height={Math.max(height - 2 * GAP, 0)}
            rx={6}
            onKeyDown={(event) => onKeyDown(event, cell)}
          />
        );
      })}
    </g>
  );
}
