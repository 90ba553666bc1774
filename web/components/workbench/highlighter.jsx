// Highlights the elements linked to the hovered one, and shows its tooltip.

import { useLayoutEffect, useRef } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { useSession } from "../common/session-context.js";

/** @param {{children: Children}} props */
export function Highlighter({ children }) {
  const { response } = useSession();
  const container = useRef(/** @type {HTMLDivElement | null} */ (null));
  const tooltip = useRef(/** @type {HTMLDivElement | null} */ (null));
  const hovered = useRef(/** @type {Element | null} */ (null));

  // Set attributes directly, to avoid rendering the scene.
  function updateHighlight() {
    if (!container.current || !tooltip.current) return;
    const target = hovered.current?.isConnected ? hovered.current : null;
    for (const element of container.current.querySelectorAll("[data-lit], [data-dimming]")) {
      element.removeAttribute("data-lit");
      element.removeAttribute("data-dimming");
    }
    const names = target?.getAttribute("data-link")?.split(" ")[0].split("+");
    const selector = names?.map((name) => `[data-link~="${CSS.escape(name)}"]`).join();
    const linked = selector ? container.current.querySelectorAll(selector) : [];
    for (const element of linked) {
      element.setAttribute("data-lit", "");
      element.closest(".marks")?.setAttribute("data-dimming", "");
    }
    tooltip.current.textContent = target?.getAttribute("data-tip") ?? "";
    if (!target || !tooltip.current.textContent) return;
    const { left, width, top } = target.getBoundingClientRect();
    const halfWidth = tooltip.current.offsetWidth / 2 + 4;
    const centre = Math.max(halfWidth, Math.min(left + width / 2, innerWidth - halfWidth));
    tooltip.current.style.translate = `calc(${centre}px - 50%) calc(${top - 8}px - 100%)`;
  }

  /** @param {EventTarget | null} target */
  function setTarget(target) {
    const element = target instanceof Element ? target.closest("[data-link], [data-tip]") : null;
    if (element === hovered.current) return;
    hovered.current = element;
    updateHighlight();
  }

  useLayoutEffect(() => {
    if (hovered.current) updateHighlight();
  }, [response]);
  useLayoutEffect(() => addListeners(window, { scroll: () => setTarget(null) }), []);

  return (
    <div
      class="workbench"
      ref={container}
      onPointerOver={(event) => setTarget(event.target)}
      onPointerLeave={(event) => event.pointerType === "touch" || setTarget(null)}
      onFocusIn={(event) => setTarget(event.target)}
    >
      {children}
      <div class="tip" ref={tooltip} />
    </div>
  );
}
