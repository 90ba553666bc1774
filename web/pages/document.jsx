// Static pages: the glossary and the site's documents.
import { useEffect, useState } from "preact/hooks";
import { FailureMessage } from "../components/common/failure-message.jsx";
import { useTranslator } from "../components/common/translator.jsx";
import { Failure } from "../core/failure.js";
import { fetchJson, site } from "../runtime/site.js";
import { address } from "../state/browser/address.js";

/** @param {string} name */
function usePage(name) {
  const file = site.pages[name][useTranslator().language];
  const [contents, setContents] = useState(/** @type {any} */ (undefined));
  const loadPage = () => void fetchJson(file).catch(Failure.from).then(setContents);
  useEffect(loadPage, [file]);
  const hasFailed = contents instanceof Failure;
  const failureMessage = hasFailed && <FailureMessage failure={contents} onRetry={loadPage} />;
  return { contents, failureMessage };
}

/** Its HTML comes from the build. @param {{name: string}} props */
export function Document({ name }) {
  const { contents, failureMessage } = usePage(name);
  if (failureMessage) return failureMessage;
  return <div class="prose lone document" dangerouslySetInnerHTML={{ __html: contents ?? "" }} />;
}

export function Glossary() {
  const { translate, language } = useTranslator();
  const selectedTerm = address.query.get("term");
  const { contents, failureMessage } = usePage("glossary");
  useEffect(() => {
    document.querySelector(".glossary [aria-current=true]")?.scrollIntoView({ block: "center" });
  }, [contents, selectedTerm]);
  if (failureMessage) return failureMessage;
  /** @type {[string, {term: string, meaning: string}][]} */
  const terms = Object.entries(contents ?? {});
  return (
    <div class="prose lone glossary">
      <h1>{translate("glossary")}</h1>
      <dl>
        {terms
          .sort(([, a], [, b]) => a.term.localeCompare(b.term, language))
          .map(([key, { term, meaning }]) => (
            <div key={key} aria-current={key === selectedTerm}>
              <dt>{term}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}
