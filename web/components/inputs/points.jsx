// Points in a plane, by pointer and by keyboard.

import { useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../../core/math.js";
import { useSession } from "../common/session-context.js";
import { CLASS_TONES, getSymbolPath } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { cropScales, getPlotArea } from "../plot/frame.js";
import { ARROW_KEYS, detectTap, getInputProps, makeLocator, startDrag, useCursor } from "./drag.js";
import { createPointActions } from "./point-actions.js";
import { tools } from "./point-tools.jsx";

const KEY_STEP = 0.02;

/** @param {{input: SceneNode, scales: Scales}} props */
export function PointEditor({ input, scales: fullScales }) {
  const session = useSession();
  const { reach } = session.getParam(input.points);
  const scales = useMemo(() => cropScales(fullScales, -reach, reach), [fullScales, reach]);
  const { translate } = useTranslator();
  const area = getPlotArea(scales);
  const [deletingRow, setDeletingRow] = useState(-1);
  const { cursor, moveCursor } = useCursor(area, { x: 0.5, y: 0.5 });
  const keyboardDrag = useRef(/** @type {((position: Position) => void)=} */ (undefined));
  const cache = useRef(/** @type {{dependencies: unknown[], element: Children}[]} */ ([]));

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    const actions = createPointActions(session, input, scales);
    const { tool } = tools;
    const isTouch = event.pointerType === "touch";
    const hit = actions.find(makeLocator(event)(event), isTouch ? 22 : 10);
    if (isTouch && tool === "place" && hit < 0) return detectTap(event, actions.add);
    startDrag(event, (start) => {
      if (tool !== "place") {
        actions[tool](start);
        return { move: (path) => path.map((position) => actions[tool](position)) };
      }
      const row = hit >= 0 ? hit : actions.add(start);
      const anchor = hit >= 0 ? actions.getPosition(hit) : start;
      return {
        move(path) {
          const { x, y } = path[path.length - 1];
          setDeletingRow(actions.isOutside({ x, y }) ? row : -1);
          actions.move(row, { x: x + anchor.x - start.x, y: y + anchor.y - start.y });
        },
        end(position) {
          setDeletingRow(-1);
          if (position && actions.isOutside(position)) actions.remove(row);
        },
      };
    });
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const actions = createPointActions(session, input, scales);
    const arrow = ARROW_KEYS[event.key];
    const cursorRow = actions.find(cursor, 16);
    if (arrow) {
      const position = moveCursor(arrow, KEY_STEP * (event.shiftKey ? 5 : 1));
      keyboardDrag.current?.(position);
    } else if (event.key === " ") {
      keyboardDrag.current = keyboardDrag.current ? undefined : (to) => actions.move(cursorRow, to);
    } else if (event.key === "Enter") actions[tools.tool === "place" ? "add" : tools.tool](cursor);
    else if (event.key === "Delete" || event.key === "Backspace") {
      keyboardDrag.current = undefined;
      actions.remove(cursorRow);
    } else return;
    event.preventDefault();
  }

  /** @type {number[][]} */
  const rows = session.getValue(input.points) ?? [];
  const radius = clamp(area.width / (rows.length > 400 ? 150 : 105), 3, 6.5);
  // Preact skips reused vnodes, which keeps 1,000 points fast.
  cache.current = rows.map((point, row) => {
    const [x, y, label, heldOut] = point;
    const tone = input.tones?.[row] ?? (input.classes ? CLASS_TONES[label] : "ink");
    const strength = input.strengths?.[row];
    const dependencies = [x, y, tone, strength, heldOut, radius, scales, row === deletingRow];
    const cached = cache.current[row];
    if (cached?.dependencies.every((value, index) => value === dependencies[index])) return cached;
    const isHollow = input.validation && heldOut === 1;
    const element = (
      <g
        class={`point tone-${tone}`}
        data-link={`point-${row}`}
        data-hollow={isHollow || undefined}
        data-shaded={strength !== undefined || undefined}
        style={{ "--strength": strength }}
        data-leaving={row === deletingRow || undefined}
        transform={`translate(${scales.x(x)} ${scales.y(y)})`}
      >
        <path d={getSymbolPath(tone, isHollow ? radius - 1.5 : radius)} />
        {row === deletingRow && <text y={-16}>{translate("release_to_delete")}</text>}
      </g>
    );
    return { dependencies, element };
  });

  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it handles its own keys.
    <g
      class="input points plane"
      role="application"
      aria-label={translate("keys.points")}
      {...getInputProps(session.isLocked(input.points), { tabindex: 0, onPointerDown, onKeyDown })}
    >
      <rect class="surface" {...area} />
      <g>{cache.current.map(({ element }) => element)}</g>
      <path class="cursor" d={`M${cursor.x - 12} ${cursor.y}h24m-12 -12v24`} />
    </g>
  );
}
