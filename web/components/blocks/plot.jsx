// A plot at the size that the layout gives it. Its pixels are the page's times `--plot-zoom`.
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useTranslator } from "../common/translator.jsx";
import { CellPainter } from "../inputs/cells.jsx";
import { Handles } from "../inputs/handles.jsx";
import { LaneEditor } from "../inputs/lanes.jsx";
import { Orbit } from "../inputs/orbit.jsx";
import { Pen } from "../inputs/pen.jsx";
import { PointEditor } from "../inputs/points.jsx";
import { Axes } from "../plot/axes.jsx";
import { computeFrame, getPlotArea } from "../plot/frame.js";
import { Mark } from "../plot/marks.jsx";
import { Rasters } from "../plot/rasters.jsx";

/** @type {Record<string, import("preact").FunctionComponent<{input: SceneNode, scales: Scales}>>} */
const INPUTS = { PointEditor, Handles, LaneEditor, Pen, CellPainter, Orbit };

// These are clipped to the data area. Dots and labels may overflow it.
const CLIPPED_TYPES = new Set(["Line", "Segments", "Rects", "Contours"]);

/** @param {{block: SceneNode, isBare?: boolean}} props `isBare` leaves out the axes, for a cover. */
export function Plot({ block: plot, isBare = false }) {
  const translator = useTranslator();
  const clipId = useId();
  const [sizer, { width, height, zoom }] = useSize();
  const lastPointerDown = useRef(/** @type {PointerEvent=} */ (undefined));
  const frame = useMemo(
    () => computeFrame(plot, width, height, translator, isBare),
    [plot.x, plot.y, plot.pad, plot.aspect, plot.keep_aspect, width, height, translator, isBare],
  );
  /** @type {SceneNode[]} */
  const marks = plot.marks;
  const rasters = marks.filter((mark) => mark.type === "Raster");
  const keys = makeMarkKeys(marks);
  const { x, y, ...size } = getPlotArea(frame);
  const clipArea = { x: x - 1.5, y: y - 1.5, width: size.width + 3, height: size.height + 3 };
  const isInteractive = plot.inputs || marks.some((mark) => mark.sets);
  // A touch that no input takes scrolls the page. CSS could not tell them apart: Safari ignores
  // touch-action inside an SVG, and whether a point is hit depends on more than the element.
  const touchHandlers = {
    onPointerDownCapture: (/** @type {PointerEvent} */ event) => {
      lastPointerDown.current = event;
    },
    onTouchStart: (/** @type {TouchEvent} */ event) =>
      lastPointerDown.current?.defaultPrevented && event.preventDefault(),
  };
  /** @param {boolean} isFront */
  const renderLayer = (isFront) =>
    marks.map((mark, index) => {
      if (mark.type === "Raster" || Boolean(mark.front) !== isFront) return null;
      const isClipped = plot.clip || CLIPPED_TYPES.has(mark.type);
      return (
        <g key={keys[index]} clip-path={isClipped ? `url(#${clipId})` : undefined}>
          <Mark mark={mark} scales={frame} />
        </g>
      );
    });

  return (
    <div
      class="plot"
      data-cover={plot.cover}
      data-inputs={plot.inputs && true}
      style={{ "--grow": plot.grow, "--aspect": String(plot.aspect) }}
    >
      <div class="ruler" ref={sizer} />
      {width > 0 && rasters.length > 0 && (
        <Rasters rasters={rasters} scales={frame} width={width} height={height} zoom={zoom} />
      )}
      {width > 0 && (
        <svg
          role={isInteractive ? "group" : "img"}
          aria-label={translator.formatText(plot.description)}
          viewBox={`0 0 ${width} ${height}`}
          {...(plot.inputs && touchHandlers)}
        >
          <clipPath id={clipId}>
            <rect {...clipArea} />
          </clipPath>
          {!isBare && <Axes frame={frame} xTitle={plot.x.title} yTitle={plot.y.title} />}
          <g class="marks">{renderLayer(false)}</g>
          {plot.inputs?.map((/** @type {SceneNode} */ input, /** @type {number} */ index) => {
            const Input = INPUTS[input.type];
            return <Input key={index} input={input} scales={frame} />;
          })}
          {marks.some((mark) => mark.front) && <g class="marks front">{renderLayer(true)}</g>}
        </svg>
      )}
    </div>
  );
}

/** Keys count per mark type, so that an added line does not remount later labels. @param {SceneNode[]} marks */
function makeMarkKeys(marks) {
  /** @type {Record<string, number>} */
  const counts = {};
  return marks.map(({ type }) => {
    counts[type] = (counts[type] ?? 0) + 1;
    return type + counts[type];
  });
}

/** The sizer's size is the plot's divided by the zoom, so a zoom change also resizes it. */
function useSize() {
  const sizer = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0, zoom: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target, contentRect }]) => {
      const zoom = Number(getComputedStyle(target).getPropertyValue("--plot-zoom")) || 1;
      setSize({ width: contentRect.width, height: contentRect.height, zoom });
    });
    if (sizer.current) observer.observe(sizer.current);
    return () => observer.disconnect();
  }, []);
  return /** @type {const} */ ([sizer, size]);
}
