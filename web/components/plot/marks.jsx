// Draws the marks of pyml/scene/marks.py as SVG.
import { useContext } from "preact/hooks";
import { memo } from "../common/memo.jsx";
import { SessionContext } from "../common/session-context.js";
import { getSymbolPath } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { buildContourPath } from "./contours.js";

const MAX_UNMERGED_COUNT = 8;

/** @typedef {(name: string) => any} ItemGetter */

/** A field holds one value for all items, or an array. @param {SceneNode} mark @param {number} index @returns {ItemGetter} */
const makeItemGetter = (mark, index) => (name) =>
  (Array.isArray(mark[name]) ? mark[name][index] : mark[name]) ?? undefined;

/** @param {number} pixels */
const round = (pixels) => Math.round(pixels * 10) / 10;

/**
 * @typedef {Scales & {formatText: (words: Words) => string}} DrawContext
 * @typedef {(mark: SceneNode, get: ItemGetter, props: Values, context: DrawContext) => Children} DrawFunction
 */

/** @type {Record<string, {positions: string[], draw: DrawFunction}>} */
const MARK_TYPES = {
  Dots: {
    positions: ["x", "y"],
    draw: (_, get, props, { x, y }) => (
      <path
        {...props}
        data-hollow={get("hollow") || undefined}
        d={getSymbolPath(get("tone"), get("size") ?? 5, get("shape"))}
        transform={`translate(${round(x(get("x")))} ${round(y(get("y")))})`}
      />
    ),
  },
  Line: {
    positions: [],
    draw(mark, _, props, { x, y }) {
      let path = "";
      let command = "M";
      for (const [point, dataX] of mark.x.entries()) {
        const isGap = dataX === null || mark.y[point] === null;
        if (!isGap) path += `${command}${round(x(dataX))} ${round(y(mark.y[point]))}`;
        command = isGap ? "M" : "L";
      }
      return (
        <path
          {...props}
          d={path}
          fill={mark.fill ? "var(--tone)" : "none"}
          fill-opacity={mark.fill}
          stroke-width={mark.width ?? 2}
          stroke-dasharray={mark.dotted ? "0.5 4" : mark.dashed ? "5 5" : undefined}
        />
      );
    },
  },
  Contours: {
    positions: [],
    draw: (mark, _, props, scales) => (
      <path
        {...props}
        d={buildContourPath(mark, scales)}
        stroke-width={mark.width ?? 1.5}
        stroke-dasharray={mark.dashed ? "5 5" : undefined}
      />
    ),
  },
  Segments: {
    positions: ["x1", "y1", "x2", "y2"],
    draw(_, get, props, scales) {
      const [x1, y1, x2, y2] = getCorners(get, scales);
      const width = get("width") ?? 1.5;
      const angle = Math.atan2(y2 - y1, x2 - x1);
      const buildBarb = (/** @type {number} */ offset) =>
        `M${x2} ${y2}l${[Math.cos, Math.sin].map((f) => round(-(4 + 1.5 * width) * f(angle + offset)))}`;
      return (
        <path
          {...props}
          d={`M${x1} ${y1}L${x2} ${y2}${get("arrow") ? buildBarb(0.55) + buildBarb(-0.55) : ""}`}
          stroke-width={width}
          stroke-dasharray={get("dashed") ? `5 ${Math.max(5, 3 + width)}` : undefined}
        />
      );
    },
  },
  Rects: {
    positions: ["x1", "y1", "x2", "y2"],
    draw(mark, get, props, scales) {
      const [x1, y1, x2, y2] = getCorners(get, scales);
      const outline = get("outline");
      return (
        <rect
          {...props}
          x={Math.min(x1, x2)}
          y={Math.min(y1, y2)}
          width={round(Math.abs(x2 - x1))}
          height={round(Math.abs(y2 - y1))}
          rx={mark.corner}
          stroke={outline && `var(--${outline})`}
          stroke-opacity={1}
        />
      );
    },
  },
  Labels: {
    positions: ["x", "y", "text"],
    draw(mark, get, props, { x, y, formatText }) {
      const text = formatText(get("text"));
      const size = get("size") ?? 12;
      const maxWidth = get("room");
      if (maxWidth !== undefined && text.length * size * 0.56 > Math.abs(x(maxWidth) - x(0)))
        return null;
      return (
        <text
          {...props}
          data-halo={mark.halo}
          x={round(x(get("x")) + (get("dx") ?? 0))}
          y={round(y(get("y")) + (get("dy") ?? 0) + size * 0.35)}
          font-size={size}
          font-weight={get("bold") ? 650 : undefined}
          text-anchor={get("anchor")}
        >
          {text}
        </text>
      );
    },
  },
};

/** @param {ItemGetter} get @param {Scales} scales */
const getCorners = (get, { x, y }) =>
  [x(get("x1")), y(get("y1")), x(get("x2")), y(get("y2"))].map(round);

/** Opaque, non-interactive rectangles of one tone can be merged into one path. @param {SceneNode} mark */
const isUniform = (mark) =>
  mark.type === "Rects" &&
  !Array.isArray(mark.tone) &&
  ["opacity", "outline", "link", "tip", "sets"].every((name) => mark[name] === undefined);

/** @param {SceneNode} mark @param {number} count @param {Scales} scales */
function mergeRects(mark, count, scales) {
  let path = "";
  for (let index = 0; index < count; index++) {
    const [x1, y1, x2, y2] = getCorners(makeItemGetter(mark, index), scales);
    const [width, height] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
    const [a, b] = [width, height].map((side) => round(Math.min(mark.corner ?? 0, side / 2)));
    const [dx, dy] = [round(width - 2 * a), round(height - 2 * b)];
    const arc = `a${a} ${b} 0 0 1`;
    path += `M${round(Math.min(x1, x2) + a)} ${Math.min(y1, y2)}h${dx}${arc} ${a} ${b}v${dy}`;
    path += `${arc} ${-a} ${b}h${-dx}${arc} ${-a} ${-b}v${-dy}${arc} ${a} ${-b}`;
  }
  return <path class={`tone-${mark.tone ?? "ink"}`} d={path} />;
}

export const Mark = memo((/** @type {{mark: SceneNode, scales: Scales}} */ { mark, scales }) => {
  const { formatText } = useTranslator();
  const session = useContext(SessionContext);
  const { positions, draw } = MARK_TYPES[mark.type];
  const count = positions.map((name) => mark[name]).find(Array.isArray)?.length ?? 1;
  if (count > MAX_UNMERGED_COUNT && isUniform(mark))
    return <g class="rects">{mergeRects(mark, count, scales)}</g>;
  const context = { ...scales, formatText };
  const elements = [];
  let isFirstButton = true;
  for (let index = 0; index < count; index++) {
    const get = makeItemGetter(mark, index);
    if (positions.some((name) => get(name) === undefined)) continue;
    const tip = get("tip") && formatText(get("tip"));
    const opacity = get("opacity");
    const changes = session && get("sets");
    const sets =
      changes && !Object.keys(changes).every((name) => session.isLocked(name)) && changes;
    const props = {
      class: `tone-${get("tone") ?? "ink"}`,
      "fill-opacity": opacity,
      "stroke-opacity": opacity,
      "data-link": get("link"),
      "data-tip": tip,
      ...(sets && {
        role: "button",
        "aria-label": tip,
        tabindex: isFirstButton ? 0 : -1,
        onClick: () => session.setValues(sets),
        onKeyDown: onButtonKeyDown,
      }),
    };
    isFirstButton &&= !sets;
    elements.push(draw(mark, get, props, context));
  }
  return <g class={mark.type.toLowerCase()}>{elements}</g>;
});

/** A mark is one stop for the Tab key; arrow keys go through its items. @param {KeyboardEvent} event */
function onButtonKeyDown(event) {
  const button = /** @type {SVGElement} */ (event.currentTarget);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step) {
    const buttons = [...(button.parentElement?.querySelectorAll("[role=button]") ?? [])];
    /** @type {SVGElement=} */ (buttons[buttons.indexOf(button) + step])?.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    button.dispatchEvent(new MouseEvent("click"));
  } else return;
  event.preventDefault();
}
