// The lesson's HTML comes from the build; facts are inserted as text only.
import { useEffect, useMemo, useRef } from "preact/hooks";
import { PLACEHOLDER, useTranslator } from "../common/translator.jsx";

/** @param {{html: string, facts: Values}} props */
export function Lesson({ html, facts }) {
  const { formatText, translate } = useTranslator();
  const container = useRef(/** @type {HTMLDivElement | null} */ (null));
  const markup = useMemo(
    () => ({ __html: html.replace(PLACEHOLDER, '<span data-fact="$1" data-format="$2"></span>') }),
    [html],
  );
  useEffect(() => {
    for (const slot of container.current?.querySelectorAll("span[data-fact]") ?? []) {
      const fact = facts[slot.getAttribute("data-fact") ?? ""];
      const text = formatText(fact, slot.getAttribute("data-format") || undefined);
      if (slot.textContent !== text) slot.textContent = text;
    }
  }, [facts, markup, formatText]);
  return (
    <section class="lesson">
      <h2>{translate("lesson_title")}</h2>
      <div class="prose" ref={container} dangerouslySetInnerHTML={markup} />
    </section>
  );
}
