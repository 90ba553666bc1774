// Points on lanes, one lane a class: drag them, tap a lane to add one, drag one off to delete it.

import { useRef, useState } from "preact/hooks";
import { clamp, snap } from "../../core/math.js";
import { useSession } from "../common/session-context.js";
import { CLASS_TONES, getSymbolPath } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { getPlotArea } from "../plot/frame.js";
import {
  ARROW_KEYS,
  detectTap,
  findNearest,
  getInputProps,
  isFarOutside,
  makeLocator,
  startDrag,
} from "./drag.js";

const RADIUS = 9;

/** @param {{input: SceneNode, scales: Scales}} props */
export function LaneEditor({ input, scales: { x, y } }) {
  const session = useSession();
  const { formatText, translate } = useTranslator();
  const [deletePosition, setDeletePosition] = useState(/** @type {Position=} */ (undefined));
  const group = useRef(/** @type {SVGGElement | null} */ (null));
  const isLocked = [input.x, input.label].some((name) => session.isLocked(name));
  const area = getPlotArea({ x, y });
  const [low, high] = x.domain();
  /** @returns {number[][]} */
  const getPoints = () => [session.getValue(input.x), session.getValue(input.label)];
  const [xs, labels] = getPoints();
  const selected = Math.min(session.getValue(input.selected), xs.length - 1);

  // Offset tied points vertically, so that each is visible and selectable.
  const positions = xs.map((value, point) => {
    const ties = [...xs.keys()].filter((o) => xs[o] === value && labels[o] === labels[point]);
    const spread = Math.min(7, 24 / ties.length);
    const offset = (ties.indexOf(point) - (ties.length - 1) / 2) * spread;
    return { x: x(value), y: y(input.lanes[labels[point]] ?? 0) + offset };
  });

  /** @param {number} point @param {number} value @param {unknown} [gesture] */
  function movePoint(point, value, gesture) {
    const moved = getPoints()[0].with(point, clamp(snap(value, input.snap), low, high));
    session.setValues({ [input.x]: moved, [input.selected]: point }, gesture);
  }

  /** @param {number} point @param {unknown} [gesture] */
  function removePoint(point, gesture) {
    const [rest, restLabels] = getPoints().map((values) => values.toSpliced(point, 1));
    const next = Math.max(0, point - 1);
    const changes = { [input.x]: rest, [input.label]: restLabels, [input.selected]: next };
    session.setValues(changes, gesture);
  }

  /** @param {Position} position @param {unknown} gesture */
  function addPoint(position, gesture) {
    const laneYs = Array.from(input.lanes, (lane) => y(lane));
    const distances = laneYs.map((laneY) => Math.abs(laneY - position.y));
    const changes = {
      [input.x]: [...xs, clamp(snap(x.invert(position.x), input.snap), low, high)],
      [input.label]: [...labels, distances.indexOf(Math.min(...distances))],
      [input.selected]: xs.length,
    };
    session.setValues(changes, gesture);
  }

  // Overshooting sideways is common, and deletes nothing.
  const isOutside = (/** @type {Position} */ position) =>
    isFarOutside({ x: area.x, y: position.y }, area);

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    const gesture = {};
    const isTouch = event.pointerType === "touch";
    const hit = findNearest(positions, makeLocator(event)(event), isTouch ? 22 : 14);
    const isHit = hit >= 0;
    if (isTouch && !isHit) return detectTap(event, (position) => addPoint(position, gesture));
    startDrag(event, (start) => {
      const point = isHit ? hit : xs.length;
      const grabOffset = isHit ? positions[point].x - start.x : 0;
      if (isHit) session.setValues({ [input.selected]: point });
      else addPoint(start, gesture);
      group.current?.focus({ preventScroll: true });
      return {
        move(path) {
          const position = path[path.length - 1];
          if (point >= getPoints()[0].length) return;
          setDeletePosition(isOutside(position) ? position : undefined);
          if (!isOutside(position)) movePoint(point, x.invert(position.x + grabOffset), gesture);
        },
        end(position) {
          setDeletePosition(undefined);
          if (position && isOutside(position)) removePoint(point, gesture);
        },
      };
    });
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const arrow = ARROW_KEYS[event.key];
    if (event.key === "Enter")
      addPoint(positions[selected] ?? { x: x((low + high) / 2), y: 0 }, {});
    else if (selected < 0) return;
    else if (event.key === " ") {
      const next = (labels[selected] + 1) % input.lanes.length;
      session.setValues({ [input.label]: labels.with(selected, next) });
    } else if (arrow?.x) {
      const step = input.snap * (event.shiftKey ? 10 : 1);
      movePoint(selected, xs[selected] + arrow.x * step, selected);
    } else if (arrow) {
      const order = [...xs.keys()].sort((a, b) => xs[a] - xs[b]);
      const next = order[order.indexOf(selected) - arrow.y];
      if (next !== undefined) session.setValues({ [input.selected]: next });
    } else if (event.key === "Delete" || event.key === "Backspace") removePoint(selected);
    else return;
    event.preventDefault();
  }

  return (
    <g
      class="input points"
      ref={group}
      role="slider"
      aria-label={`${translate("keys.lanes")} ${translate("lane_keys")}`}
      aria-valuemin={low}
      aria-valuemax={high}
      aria-valuenow={xs[selected] ?? low}
      aria-valuetext={formatText([input.class_names[labels[selected]], ": ", xs[selected]])}
      {...getInputProps(isLocked, { tabindex: 0, onPointerDown, onKeyDown })}
    >
      <rect class="surface" {...area} x={area.x - RADIUS} width={area.width + 2 * RADIUS} />
      {positions.map((position, point) => {
        const tone = CLASS_TONES[labels[point]];
        const drawPosition = (point === selected && deletePosition) || position;
        return (
          <g
            key={point}
            class={`point tone-${tone}`}
            data-link={`point-${point}`}
            data-leaving={drawPosition === deletePosition || undefined}
            transform={`translate(${drawPosition.x} ${drawPosition.y})`}
          >
            {point === selected && <circle class="ring" r={RADIUS + 7} />}
            <path d={getSymbolPath(tone, RADIUS)} />
            {drawPosition === deletePosition && (
              <text y={-24}>{translate("release_to_delete")}</text>
            )}
          </g>
        );
      })}
    </g>
  );
}
