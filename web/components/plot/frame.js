// Computes a plot's data area, scales and ticks.
import { scaleLinear, scaleLog } from "d3-scale";

const CHARACTER_WIDTH = 6.8;
const TITLE_MARGIN = 20;

/** @param {SceneNode} axis */
export const isDrawn = (axis) => Boolean(axis.title || axis.ticks);

/** @param {SceneNode} axis @param {number} from @param {number} to @returns {Scale} */
const createScale = (axis, from, to) =>
  (axis.log ? scaleLog() : scaleLinear()).domain([axis.start, axis.end]).range([from, to]);

/**
 * @param {SceneNode} axis @param {number} count The approximate tick count.
 * @param {Translator} translator
 * @returns {{value: number, label: string}[]}
 */
function computeTicks(axis, count, translator) {
  if (!isDrawn(axis)) return [];
  let values = axis.ticks ?? createScale(axis, 0, 1).ticks(Math.max(count, 2));
  if (!axis.ticks && axis.log) {
    const powers = Array.from(values, Number).filter((value) => /^1e/.test(value.toExponential()));
    if (powers.length > 1) values = powers;
  }
  if (!axis.ticks && axis.format === "d") values = values.filter(Number.isInteger);
  return values.map((/** @type {number} */ value, /** @type {number} */ index) => ({
    value,
    label: axis.labels
      ? translator.formatText(axis.labels[index])
      : translator.formatNumber(value, axis.format),
  }));
}

/** @param {SceneNode} plot @param {number} width @param {number} height @param {Translator} translator @param {boolean} isBare Without axes. */
export function computeFrame(plot, width, height, translator, isBare) {
  const yTicks = isBare ? [] : computeTicks(plot.y, height / 60, translator);
  const xTicks = isBare ? [] : computeTicks(plot.x, width / 90, translator);
  const yLabelWidth = Math.max(0, ...yTicks.map(({ label }) => label.length)) * CHARACTER_WIDTH;
  const lastLabelWidth = (xTicks.at(-1)?.label.length ?? 0) * CHARACTER_WIDTH;
  let [top, right, bottom, left] = isBare ? [4, 4, 4, 4] : (plot.pad ?? [2, 2, 2, 2]);
  if (yTicks.length) {
    top = Math.max(top, 8);
    left += yLabelWidth + 8;
  }
  if (xTicks.length) {
    bottom += 20;
    right = Math.max(right, Math.min(lastLabelWidth / 2 + 1, 20));
    left = Math.max(left, 12);
  }
  if (!isBare && plot.y.title) left += TITLE_MARGIN;
  if (!isBare && plot.x.title) bottom += TITLE_MARGIN;

  const maxWidth = Math.max(width - left - right, 1);
  const maxHeight = Math.max(height - top - bottom, 1);
  const areaWidth = plot.keep_aspect ? Math.min(maxWidth, maxHeight * plot.aspect) : maxWidth;
  const areaHeight = plot.keep_aspect ? areaWidth / plot.aspect : maxHeight;
  left += (maxWidth - areaWidth) / 2;
  top += (maxHeight - areaHeight) / 2;
  return {
    x: createScale(plot.x, left, left + areaWidth),
    y: createScale(plot.y, top + areaHeight, top),
    xTicks,
    yTicks,
    yTitleX: left - yLabelWidth - 18,
  };
}

/** @typedef {ReturnType<typeof computeFrame>} Frame */

/** The data area in pixels. @param {Scales} scales */
export function getPlotArea({ x, y }) {
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Return the scales cropped to [low, high]. @param {Scales} scales @param {number} low @param {number} high @returns {Scales} */
export function cropScales({ x, y }, low, high) {
  const [xScale, yScale] = [x, y].map((scale) => {
    const ends = scale.domain().map((end) => Math.max(low, Math.min(end, high)));
    return scale.copy().domain(ends).range(ends.map(scale));
  });
  return { x: xScale, y: yScale };
}
