import { useContext } from "preact/hooks";
import { Button } from "../common/button.jsx";
import { SessionContext } from "../common/session-context.js";
import { ClassSymbol } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";

/** @param {{block: SceneNode}} props */
function Note({ block }) {
  const { renderText } = useTranslator();
  return (
    <p class={`note ${block.kind}`} style={{ "--lines": block.lines }}>
      <span>{renderText(block.text)}</span>
    </p>
  );
}

/** @param {{block: SceneNode}} props */
function Working({ block }) {
  const { renderText } = useTranslator();
  return (
    <div class="working" style={{ "--lines": block.reserve }}>
      {block.lines.map((/** @type {Words} */ line, /** @type {number} */ index) => (
        <p key={index}>{renderText(line)}</p>
      ))}
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Figures({ block }) {
  const { renderText } = useTranslator();
  return (
    <dl class="figures">
      {block.figures.map((/** @type {SceneNode} */ figure, /** @type {number} */ index) => (
        <div key={index} class={figure.large ? "large" : undefined} data-link={figure.link}>
          <dt>{renderText(figure.label)}</dt>
          <dd>
            {figure.tone && <ClassSymbol tone={figure.tone} />}
            {renderText(figure.value)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/**
 * @typedef {Record<string, import("preact").FunctionComponent<{block: SceneNode}>>} Controls
 * @param {{block: SceneNode, controls?: Controls}} props `controls` draws cells that are not words.
 */
export function Table({ block, controls }) {
  /** @param {Words} cell @param {number} column @param {"row" | "col"} [scope] */
  const renderCell = (cell, column, scope) => <Cell key={column} {...{ cell, controls, scope }} />;
  /** @type {Words[][]} */
  const [header, ...rows] = [block.header, ...block.rows];
  return (
    <div {...getScrollProps(controls ? "table records" : "table", block)}>
      <table>
        {header.length > 0 && (
          <thead>
            <tr>
              {header.map((cell, column) =>
                renderCell(cell, column, cell === "" ? undefined : "col"),
              )}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => renderCell(cell, column, column ? undefined : "row"))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Chips({ block }) {
  return (
    <div {...getScrollProps("chips", block)} data-large={block.large}>
      {block.cells.map((/** @type {Words} */ cell, /** @type {number} */ index) => (
        <Cell key={index} cell={cell} tag="span" />
      ))}
    </div>
  );
}

/** @param {string} name @param {SceneNode} block */
const getScrollProps = (name, block) =>
  block.scroll
    ? { class: `${name} scrolls`, style: { "--grow": block.grow }, tabIndex: 0 }
    : { class: name };

/** @param {{cell: Words, scope?: "row" | "col", tag?: "span", controls?: Controls}} props */
function Cell({ cell, scope, tag, controls }) {
  const { renderText, formatText } = useTranslator();
  const session = useContext(SessionContext);
  const { tint, strength, link, sets, action, label } =
    cell?.type === "Cell" ? cell : /** @type {Values} */ ({});
  const Tag = /** @type {"td"} */ (tag ?? (scope ? "th" : "td"));
  const Control = controls?.[cell?.type];
  if (Control) {
    return (
      <Tag scope={scope}>
        <Control block={cell} />
      </Tag>
    );
  }
  return (
    <Tag
      scope={scope}
      class={tint && `tinted tone-${tint}`}
      style={{ "--strength": strength }}
      data-link={link}
    >
      {sets || action ? (
        <Button
          action={action}
          aria-label={label && formatText(label)}
          onClick={() => session.pressButton(cell)}
        >
          {renderText(cell)}
        </Button>
      ) : (
        renderText(cell)
      )}
    </Tag>
  );
}

export const READOUT_BLOCKS = { Chips, Figures, Note, Table, Working };
