// The point editor's operations on rows [x, y, class, held out]. Positions are in pixels.
import { getPlotArea } from "../plot/frame.js";
import { findNearest, getDistance, isFarOutside, toDataUnits } from "./drag.js";
import { tools } from "./point-tools.jsx";

const BRUSH_RADIUS = 24;
const SPRAY_SPACING = 7;
const STEP = 0.01;

/** @param {Session} session @param {SceneNode} input @param {Scales} scales */
export function createPointActions(session, input, scales) {
  const gesture = {};
  const { limit } = session.getParam(input.points);
  /** @returns {number[][]} */
  const getRows = () => session.getValue(input.points) ?? [];
  /** @param {number[][]} rows */
  const setRows = (rows) => session.setValues({ [input.points]: rows }, gesture);
  const getPositions = () => getRows().map(([x, y]) => ({ x: scales.x(x), y: scales.y(y) }));

  /** @param {Position} position @param {boolean} canHoldOut @returns {number} The new row, or -1. */
  function addPoint(position, canHoldOut) {
    const rows = getRows();
    if (rows.length >= limit) {
      session.showNotice({ key: "tool.full", args: { limit } });
      return -1;
    }
    const isHeldOut = canHoldOut && input.validation && rows.length % 4 === 3;
    const label = tools.getLabel(input.classes);
    setRows([...rows, [...toDataUnits(scales, position, STEP), label, +isHeldOut]]);
    return rows.length;
  }

  /** @type {Position | undefined} */
  let lastSprayed;

  return {
    add: (/** @type {Position} */ position) => addPoint(position, false),
    find: (/** @type {Position} */ position, radius = 10) =>
      findNearest(getPositions(), position, radius),
    getPosition: (/** @type {number} */ row) => getPositions()[row],
    isOutside: (/** @type {Position} */ position) => isFarOutside(position, getPlotArea(scales)),

    /** @param {number} row */
    remove(row) {
      if (row >= 0) setRows(getRows().toSpliced(row, 1));
    },

    /** @param {number} row @param {Position} position */
    move(row, position) {
      const rows = getRows();
      const [x, y] = toDataUnits(scales, position, STEP);
      if (rows[row]) setRows(rows.with(row, [x, y, ...rows[row].slice(2)]));
    },

    /** @param {Position} position */
    spray(position) {
      if (lastSprayed && getDistance(lastSprayed, position) <= SPRAY_SPACING) return;
      lastSprayed = position;
      const [angle, radius] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.random() ** 0.5];
      const [dx, dy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      if (!this.isOutside(position)) addPoint({ x: position.x + dx, y: position.y + dy }, true);
    },

    /** @param {Position} position */
    erase(position) {
      const positions = getPositions();
      setRows(getRows().filter((_, row) => getDistance(positions[row], position) > BRUSH_RADIUS));
    },
  };
}
