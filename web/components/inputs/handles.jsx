// Draggable handles in a plot, such as a query point or cluster centres.
import { clamp, snap } from "../../core/math.js";
import { useSession } from "../common/session-context.js";
import { getSymbolPath } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { cropScales } from "../plot/frame.js";
import { ARROW_KEYS, getInputProps, startDrag, toDataUnits } from "./drag.js";

const TOUCH_RADIUS = 22;
const KEY_STEP_PIXELS = 6;

/** @param {number[]} a @param {number[]} b */
const computeDot = (a, b) => a.reduce((sum, entry, index) => sum + entry * b[index], 0);

/** @param {{input: SceneNode, scales: Scales}} props */
export function Handles({ input, scales }) {
  const session = useSession();
  const { translate, formatText } = useTranslator();
  const { width, low, high } = session.getParam(input.places);
  const isLocked = session.isLocked(input.places);
  const isSingle = !width;
  /** @type {number[][] | undefined} */
  const directions = input.directions;
  /** @param {number[]} position */
  const project = (position) => directions?.map((row) => computeDot(row, position)) ?? position;
  const isNumber = input.at !== undefined;
  const getSinglePoint = () =>
    isNumber ? [session.getValue(input.places), input.at] : project(session.getValue(input.places));
  /** @returns {number[][]} */
  const getPoints = () => (isSingle ? [getSinglePoint()] : (session.getValue(input.places) ?? []));
  /** @param {string} field @param {number} handle */
  const getField = (field, handle) =>
    Array.isArray(input[field]) ? input[field][handle] : input[field];

  /** @param {number} handle @param {Position} position @param {unknown} gesture */
  function moveHandle(handle, position, gesture) {
    const rows = getPoints();
    if (!rows[handle]) return;
    const bounds = directions ? scales : cropScales(scales, low, high);
    const moved = toDataUnits(bounds, position, input.snap);
    const fixedAxis = ["y", "x"].indexOf(getField("along", handle));
    if (fixedAxis >= 0) moved[fixedAxis] = rows[handle][fixedAxis];
    const value = isSingle ? unproject(moved) : rows.with(handle, moved);
    session.setValues({ [input.places]: value }, gesture);
  }

  /** Return the point, moved along `directions` so that it projects to `projected`. @param {number[]} projected */
  function unproject(projected) {
    if (!directions) return isNumber ? projected[0] : projected;
    /** @type {number[]} */
    const position = session.getValue(input.places);
    const steps = directions.map(
      (row, axis) => (projected[axis] - computeDot(row, position)) / computeDot(row, row),
    );
    return position.map((entry, index) => {
      const shift = steps[0] * directions[0][index] + steps[1] * directions[1][index];
      return snap(clamp(entry + shift, low, high), input.snap);
    });
  }

  return (
    <g class="input">
      {getPoints().map(([dataX, dataY] = [], handle) => {
        const [x, y] = [scales.x(dataX ?? 0), scales.y(dataY ?? 0)];
        const tone = getField("tone", handle) ?? "accent";
        /** @param {Position} start */
        function onStart(start) {
          const gesture = {};
          /** @param {(typeof start)[]} path */
          function onMove(path) {
            const to = path[path.length - 1];
            moveHandle(handle, { x: x + to.x - start.x, y: y + to.y - start.y }, gesture);
          }
          return { move: onMove };
        }
        /** @param {PointerEvent} event */
        const onPointerDown = (event) => startDrag(event, onStart);
        /** @param {KeyboardEvent} event */
        function onKeyDown(event) {
          const arrow = ARROW_KEYS[event.key];
          if (!arrow) return;
          event.preventDefault();
          const minStep = Math.abs(scales.x(input.snap) - scales.x(0));
          const step = Math.max(KEY_STEP_PIXELS, minStep) * (event.shiftKey ? 5 : 1);
          moveHandle(handle, { x: x + arrow.x * step, y: y + arrow.y * step }, input.places);
        }
        return (
          // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it handles its own keys.
          <g
            key={handle}
            class={`handle tone-${tone}`}
            role="application"
            aria-label={translate("keys.handle", { label: input.label, x: dataX, y: dataY })}
            data-link={`${input.places}-${handle}`}
            transform={`translate(${x} ${y})`}
            {...getInputProps(isLocked, { tabindex: 0, onPointerDown, onKeyDown })}
          >
            <circle r={TOUCH_RADIUS} />
            <path d={getSymbolPath(tone, 11)} />
            <text y={5}>{formatText(getField("text", handle) ?? "")}</text>
          </g>
        );
      })}
    </g>
  );
}
