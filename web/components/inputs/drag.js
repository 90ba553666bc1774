// Pointer handling shared by all inputs. Positions are in plot pixels.

import { useState } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { clamp, snap } from "../../core/math.js";

const DELETE_DISTANCE = 36;
const MAX_TAP_DISTANCE = 12; // Pixels.

/** @type {Record<string, Position | undefined>} */
export const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @typedef {{move?: (path: Position[]) => void, end?: (position?: Position) => void}} DragHandlers
 *   `path` has every position since the last call. `end` gets none if the drag was cancelled.
 */

/** Return a function that maps a pointer event to plot pixels. @param {PointerEvent} downEvent */
export function makeLocator(downEvent) {
  const svg = /** @type {SVGElement} */ (downEvent.currentTarget).ownerSVGElement;
  const toPlot = svg?.getScreenCTM()?.inverse();
  /** @param {PointerEvent} event @returns {Position} */
  return (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    return { x, y };
  };
}

/**
 * Capture and track the pointer until it is released. The page does not scroll.
 * @param {PointerEvent} downEvent @param {(start: Position) => DragHandlers} onStart
 */
export function startDrag(downEvent, onStart) {
  if (!downEvent.isPrimary || downEvent.button !== 0) return;
  downEvent.preventDefault();
  /** @type {SVGElement} */ (downEvent.currentTarget).setPointerCapture(downEvent.pointerId);
  trackPointer(downEvent, onStart(makeLocator(downEvent)(downEvent)));
}

/** Call `callback` if the touch is a tap. A swipe scrolls the page. @param {PointerEvent} downEvent @param {(position: Position) => void} callback */
export function detectTap(downEvent, callback) {
  const start = makeLocator(downEvent)(downEvent);
  trackPointer(downEvent, {
    end: (position) =>
      position && getDistance(start, position) <= MAX_TAP_DISTANCE && callback(start),
  });
}

/** @param {PointerEvent} downEvent @param {DragHandlers} handlers */
function trackPointer(downEvent, { move, end }) {
  const getPosition = makeLocator(downEvent);
  /** @param {PointerEvent} event */
  function onEvent(event) {
    if (event.pointerId !== downEvent.pointerId) return;
    if (event.type === "pointermove") {
      const coalesced = event.getCoalescedEvents?.() ?? [];
      return move?.((coalesced.length ? coalesced : [event]).map(getPosition));
    }
    removeListeners();
    end?.(event.type === "pointerup" ? getPosition(event) : undefined);
  }
  const listeners = { pointermove: onEvent, pointerup: onEvent, pointercancel: onEvent };
  const removeListeners = addListeners(window, listeners);
}

/**
 * An input's attributes: its handlers, or none if a teacher has locked the value.
 * @template {object} T @param {boolean} isLocked @param {T} handlers
 */
export const getInputProps = (isLocked, handlers) =>
  isLocked ? { "aria-disabled": true } : handlers;

/** @param {Position} a @param {Position} b */
export const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Return the index of the nearest position within `radius` pixels, or -1. @param {Position[]} positions @param {Position} target @param {number} radius */
export function findNearest(positions, target, radius) {
  const distances = positions.map((position) => getDistance(position, target));
  const nearest = Math.min(...distances);
  return nearest <= radius ? distances.indexOf(nearest) : -1;
}

/** @param {Position} position @param {Area} area */
export function isFarOutside({ x, y }, area) {
  const dx = x - clamp(x, area.x, area.x + area.width);
  const dy = y - clamp(y, area.y, area.y + area.height);
  return Math.hypot(dx, dy) > DELETE_DISTANCE;
}

/** Return `position` in data units, clamped to the axes. @param {Scales} scales @param {Position} position @param {number} step */
export function toDataUnits({ x, y }, position, step) {
  return [x.invert(position.x), y.invert(position.y)].map((value, axis) => {
    const [start, end] = [x, y][axis].domain();
    const [low, high] = [Math.min(start, end), Math.max(start, end)];
    const [min, max] = [Math.ceil(low / step - 1e-6), Math.floor(high / step + 1e-6)];
    return snap(clamp(value, min * step, max * step), step);
  });
}

/** A cursor that arrow keys move by `step`, a fraction of `area`. @param {Area} area @param {Position} start */
export function useCursor(area, start) {
  const [fraction, setFraction] = useState(start);
  /** @param {Position} fraction */
  const toPixels = ({ x, y }) => ({ x: area.x + x * area.width, y: area.y + y * area.height });
  /** Return the new position. @param {Position} arrow @param {number} step */
  function moveCursor({ x, y }, step) {
    const next = { x: clamp(fraction.x + x * step, 0, 1), y: clamp(fraction.y + y * step, 0, 1) };
    setFraction(next);
    return toPixels(next);
  }
  return { cursor: toPixels(fraction), moveCursor };
}
