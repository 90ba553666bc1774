// The start page: the labs, by chapter.

import { useEffect, useRef, useState } from "preact/hooks";
import { Plot } from "../components/blocks/plot.jsx";
import { Icon } from "../components/common/icons.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { decodeStored } from "../core/wire.js";
import { python } from "../runtime/python.js";
import { fetchJson, site } from "../runtime/site.js";
import { useProgress } from "./use-progress.jsx";

/** @param {{unknownLab: string}} props */
export function StartPage({ unknownLab }) {
  const { translate } = useTranslator();
  const { countSolvedTasks, failureMessage } = useProgress();
  const chapters = site.chapters.filter((id) => site.labs.some((lab) => lab.chapter === id));
  return (
    <div class="start">
      {unknownLab && (
        <p class="note notice" role="alert">
          {translate("unknown_lab", { name: unknownLab })}
        </p>
      )}
      {failureMessage}
      <div class="hero">
        <h1>{translate("tagline")}</h1>
        <p>
          {translate("welcome")} <a href="#/exercises">{translate("exercises.link")}</a>
        </p>
      </div>
      <LearningKinds />
      {chapters.map((chapter, index) => (
        <section class="chapter" key={chapter}>
          <div class="chapter-head">
            <span class="chapter-number">{index + 1}</span>
            <h2>{translate(`chapter.${chapter}.title`)}</h2>
            <p>{translate(`chapter.${chapter}.summary`)}</p>
          </div>
          <div class="cards">
            {site.labs
              .filter((lab) => lab.chapter === chapter)
              .map((lab) => (
                <LabCard key={lab.id} lab={lab} done={countSolvedTasks(lab)} />
              ))}
          </div>
        </section>
      ))}
    </div>
  );
}

/** The four kinds of learning, each with the lab that introduces it. */
function LearningKinds() {
  const { translate, language } = useTranslator();
  const labs = site.kinds.flatMap((kind) => site.labs.filter((lab) => lab.introduces === kind));
  if (labs.length === 0) return null;
  return (
    <section class="kinds">
      <h2>{translate("kind.title")}</h2>
      {labs.map((lab) => (
        <a key={lab.id} href={`#/${lab.id}`}>
          <h3>{translate(`kind.${lab.introduces}.title`)}</h3>
          <p>{translate(`kind.${lab.introduces}.summary`)}</p>
          <span>{lab[language].title}&nbsp;→</span>
        </a>
      ))}
    </section>
  );
}

/** @param {{lab: LabEntry, done: number}} props `done` counts its solved tasks. */
function LabCard({ lab, done }) {
  const { language, translate } = useTranslator();
  const [cover, setCover] = useState(/** @type {SceneNode | undefined} */ (undefined));
  const card = useRef(/** @type {HTMLAnchorElement | null} */ (null));
  useEffect(() => {
    const observer = new IntersectionObserver(
      async ([{ isIntersecting }]) => {
        if (!isIntersecting) return;
        // After a failure, the cover is fetched again on the next intersection.
        const stored = await fetchJson(lab.cover).catch(() => undefined);
        if (!stored) return;
        observer.disconnect();
        setCover(decodeStored(stored));
      },
      { rootMargin: "400px" },
    );
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, [lab]);
  // Every lab needs these packs. A lab retries and reports a failure itself.
  const preload = () => void python.prepare().catch(() => {});
  return (
    <a class="card" href={`#/${lab.id}`} ref={card} onMouseEnter={preload} onFocus={preload}>
      <div class="cover" aria-hidden="true">
        {cover && <Plot block={cover} isBare />}
      </div>
      <h3>{lab[language].title}</h3>
      <p>{lab[language].summary}</p>
      {done > 0 && (
        <span class="done" data-all={done >= lab.tasks}>
          <Icon name="check" /> {translate("work.progress", { done, all: lab.tasks })}
        </span>
      )}
    </a>
  );
}
