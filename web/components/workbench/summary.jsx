// Announces changed results to screen readers, after a debounce.
import { useEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

const DEBOUNCE_MS = 800;

export function Summary() {
  const { response } = useSession();
  const { formatText } = useTranslator();
  const [announcement, setAnnouncement] = useState("");
  const previous = useRef(/** @type {string[] | undefined} */ (undefined));
  useEffect(() => {
    const timer = setTimeout(() => {
      const results = [response.scene.side, response.scene.stage]
        .flatMap(collectResults)
        .map((words) => formatText(words));
      const changes = previous.current
        ? results.filter((line) => !previous.current?.includes(line))
        : [];
      previous.current = results;
      const sentences = changes.slice(0, 6).map((line) => line.replace(/\.$/, ""));
      if (sentences.length) setAnnouncement(sentences.join(". "));
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [response, formatText]);
  return (
    <p class="spoken" aria-live="polite">
      {announcement}
    </p>
  );
}

/** @param {any} block @returns {Words[]} */
function collectResults(block) {
  if (Array.isArray(block)) return block.flatMap(collectResults);
  if (block?.type === "Figure") return [[block.label, ": ", block.value]];
  if (block?.type === "Note") return [block.text];
  if (block?.type === "Working") return block.lines.slice(-1);
  if (block?.type === "Camera") return block.verdict ? [block.verdict] : [];
  return block ? collectResults(block.figures ?? block.children) : [];
}
