// Draws the blocks of pyml/scene/program.py.

import { useEffect, useMemo, useRef } from "preact/hooks";
import { RECORD_MARK } from "../../core/code.js";
import { sum } from "../../core/math.js";
import { saveFile } from "../../core/save-file.js";
import { Picture } from "../../core/wire.js";
import { Editor } from "../code/editor.jsx";
import { CodeErrorMessage } from "../code/error-message.jsx";
import { Button } from "../common/button.jsx";
import { FileButton } from "../common/file-button.jsx";
import { Icon } from "../common/icons.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";
import { Table } from "./readouts.jsx";

function Program() {
  const session = useSession();
  const { language } = useTranslator();
  const { source: file } = session.editableFiles;
  const example = session.findListing(file);
  // In the stacked layout, the console or the feedback may be outside the viewport.
  const onRun = () =>
    [...document.querySelectorAll(".stage :is(.console, .form)")]
      .at(-1)
      ?.scrollIntoView({ block: "nearest" });
  return example ? (
    <Editor key={file + language} file={file} html={example.html} onRun={onRun} />
  ) : null;
}

/** @param {{block: SceneNode}} props */
function Console({ block }) {
  const session = useSession();
  const { translate } = useTranslator();
  const { printedText, codeError } = session.scheduler;
  const container = useRef(/** @type {HTMLElement | null} */ (null));
  const isIdle = session.code?.source === "";
  // During a run, and after Stop, only what has been streamed is available.
  const isUnfinished = isIdle || session.state === "busy";
  useEffect(() => {
    const showsEnd = isUnfinished || codeError;
    container.current?.scrollTo(0, showsEnd ? container.current.scrollHeight : 0);
  }, [printedText, isUnfinished, codeError]);
  const outputs = isUnfinished ? parseStream(printedText) : block.outputs;
  const label = translate("code.printed");
  const isEmpty = !isUnfinished && !codeError && !block.outputs.length;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="console scrolls" aria-label={label} tabIndex={0} ref={container}>
      {outputs.map((/** @type {SceneNode} */ output, /** @type {number} */ index) => (
        <Output key={index} output={output} />
      ))}
      {!isUnfinished && codeError && <CodeErrorMessage codeError={codeError} />}
      {(isIdle || isEmpty) && (
        <p class="note">{translate(isIdle ? "code.waiting" : "code.silent")}</p>
      )}
    </section>
  );
}

/** Return the outputs in a program's stream: text, with records between. @param {string} stream */
function parseStream(stream) {
  return stream.split(RECORD_MARK).flatMap((text, index) => {
    if (index % 2 === 0) return text ? [{ type: "Printed", text }] : [];
    try {
      return [JSON.parse(text)];
    } catch {
      return []; // The program has written the mark itself.
    }
  });
}

/** @param {{block: SceneNode}} props */
function Snippet({ block: { text, label } }) {
  const { renderText } = useTranslator();
  return (
    <div class="snippet">
      {label && <span>{renderText(label)}</span>}
      <pre lang="en">{String(text)}</pre>
    </div>
  );
}

/** @param {{output: SceneNode}} props */
function Output({ output }) {
  const { renderText, translate } = useTranslator();
  if (output.type === "Printed") {
    const isTable = /\S {2}/.test(output.text);
    return <pre class={isTable ? "columns" : undefined}>{String(output.text)}</pre>;
  }
  if (output.type === "Table") return <Table block={output} />;
  if (output.type === "Drawing") return <Drawing drawing={output} />;
  if (output.type !== "SavedFile") return <p class="note">{renderText(output)}</p>;
  return (
    <Button icon="download" onClick={() => saveFile(output.name, output.contents.bytes ?? "")}>
      {translate("code.download", { name: output.name })}
    </Button>
  );
}

/** @param {{drawing: SceneNode}} props */
function Drawing({ drawing: { svg, description } }) {
  const { formatText } = useTranslator();
  // As a data URL it has an origin of its own, even if somebody opens it in a tab.
  const url = useMemo(() => `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg]);
  return <img class="figure" src={url} alt={formatText(description)} />;
}

/** @param {{block: SceneNode}} props */
function Checks({ block: { titles, passed, advice } }) {
  const { renderText, translate } = useTranslator();
  return (
    <div class="checks">
      <ol>
        {titles.map((/** @type {Words} */ title, /** @type {number} */ step) => (
          <li key={step} data-passed={passed[step]} aria-current={step === passed.indexOf(false)}>
            <b>{passed[step] ? <Icon name="check" /> : step + 1}</b>
            {renderText(title)}
            {passed[step] && <span class="spoken">{translate("code.passed")}</span>}
          </li>
        ))}
      </ol>
      <p class="note" aria-live="polite">
        {renderText(advice)}
      </p>
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Uploads({ block: { files: name } }) {
  const session = useSession();
  const { translate } = useTranslator();
  /** @type {[string, Picture][]} */
  const files = session.getValue(name);
  /** @param {string[]} names */
  const omitFiles = (names) => files.filter(([fileName]) => !names.includes(fileName));

  /** @param {File[]} newFiles */
  async function addFiles(newFiles) {
    const remaining = omitFiles(newFiles.map((file) => file.name));
    const sizes = remaining.map(([, { bytes }]) => bytes.length);
    const { limit } = session.getParam(name);
    const args = { name, limit: limit / 1e6 };
    const totalSize = sum(sizes) + sum(newFiles.map(({ size }) => size));
    if (totalSize > limit) return session.showNotice({ key: "error.files_too_large", args });
    const added = newFiles.map(async (file) => [
      file.name.normalize(),
      new Picture(new Uint8Array(await file.arrayBuffer()), [file.size]),
    ]);
    session.setValues({ [name]: [...remaining, ...(await Promise.all(added))] });
  }

  return (
    <div class="uploads">
      <FileButton textKey="code.add_file" multiple onFiles={addFiles} />
      {files.map(([file]) => (
        <Button
          key={file}
          aria-label={translate("code.remove_file", { name: file })}
          onClick={() => session.setValues({ [name]: omitFiles([file]) })}
        >
          {file} <Icon name="cross" />
        </Button>
      ))}
    </div>
  );
}

export const PROGRAM_BLOCKS = { Editor: Program, Console, Checks, Snippet, Uploads };
