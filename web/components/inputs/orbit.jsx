// Turns a 3-D picture by dragging or arrow keys, and zooms it by pinching, the wheel, + and -.

import { useLayoutEffect, useRef } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { clamp, snap } from "../../core/math.js";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { getPlotArea } from "../plot/frame.js";
import { ARROW_KEYS, getInputProps } from "./drag.js";

const DEGREES_PER_PIXEL = 0.45;
const KEY_PIXELS = 16;
const LINE_PIXELS = 16;

/** @param {{input: SceneNode, scales: Scales}} props */
export function Orbit({ input, scales }) {
  const session = useSession();
  const { translate } = useTranslator();
  const isLocked = session.isLocked(input.view);
  const pointers = useRef(/** @type {Map<number, PointerEvent>} */ (new Map())).current;
  const group = useRef(/** @type {SVGGElement | null} */ (null));

  /** @param {number} dx @param {number} dy In pixels. */
  function updateView(dx, dy, factor = 1) {
    const [azimuth, elevation, zoom] = session.getValue(input.view);
    const view = [
      snap((azimuth - dx * DEGREES_PER_PIXEL) % 360, 0.01),
      snap(clamp(elevation + dy * DEGREES_PER_PIXEL, -90, 90), 0.01),
      snap(clamp(zoom * factor, 0.5, 3), 0.001),
    ];
    session.setValues({ [input.view]: view });
  }

  // Listen on the plot: an overlay would block the marks' hover events.
  useLayoutEffect(() => {
    const plot = group.current?.ownerSVGElement;
    if (!plot || isLocked) return;
    const listeners = { pointerdown: onPointerDown, wheel: onWheel };
    const removeListeners = addListeners(plot, listeners, { passive: false });
    plot.classList.add("orbit");
    return () => {
      removeListeners();
      plot.classList.remove("orbit");
    };
  }, [session, input.view, isLocked]);

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    if (event.defaultPrevented || event.button !== 0) return; // A handle may have taken it.
    event.preventDefault();
    group.current?.focus({ preventScroll: true });
    group.current?.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  }

  /** @param {WheelEvent} event */
  function onWheel(event) {
    // Without focus, the wheel scrolls the page.
    if (!event.ctrlKey && document.activeElement !== group.current) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    updateView(0, 0, Math.exp(-clamp(pixels, -50, 50) / 400));
  }

  /** @param {PointerEvent} event */
  function onPointerMove(event) {
    const previous = pointers.get(event.pointerId);
    if (!previous) return;
    const other = [...pointers.values()].find((pointer) => pointer !== previous);
    pointers.set(event.pointerId, event);
    if (!other)
      return updateView(event.clientX - previous.clientX, event.clientY - previous.clientY);
    /** @param {PointerEvent} pointer */
    const getDistance = (pointer) =>
      Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY);
    updateView(0, 0, (getDistance(event) + 1) / (getDistance(previous) + 1));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return; // Browser shortcuts.
    const arrow = ARROW_KEYS[event.key];
    const factor = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 }[event.key];
    if (arrow) updateView(arrow.x * KEY_PIXELS, arrow.y * KEY_PIXELS);
    else if (factor) updateView(0, 0, factor);
    else return;
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it handles its own keys.
    <g
      ref={group}
      class="input orbit"
      role="application"
      aria-label={translate("keys.orbit")}
      onPointerMove={onPointerMove}
      onLostPointerCapture={(event) => pointers.delete(event.pointerId)}
      {...getInputProps(isLocked, { tabindex: 0, onKeyDown })}
    >
      <rect class="surface" pointer-events="none" {...getPlotArea(scales)} />
    </g>
  );
}
