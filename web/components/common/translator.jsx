// Translates and formats a scene's texts; see pyml/scene/text.py.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { site } from "../../runtime/site.js";
import { ClassSymbol } from "./symbols.jsx";

export const PLACEHOLDER = /\{(\w+)(?::([^}]+))?\}/g;

export class Translator {
  /** @type {Map<string, Intl.NumberFormat>} */
  #formats = new Map();
  #texts;

  /** @param {Language} language @param {Texts} labTexts */
  constructor(language, labTexts = {}) {
    this.language = language;
    this.#texts = new Map(Object.entries({ ...site.texts[language], ...labTexts }));
  }

  /** @param {string} key */
  hasKey = (key) => this.#texts.has(key);

  /** @param {string} key @param {Values} [args] */
  translate = (key, args) => this.formatText({ type: "Text", key, args });

  /** Return plain text. @param {Words} words @param {string} [format] @returns {string} */
  formatText = (words, format) => this.#render(words, format, false).join("");

  /** Return nodes, with bold text and class symbols. @param {Words} words */
  renderText = (words) => this.#render(words, undefined, true);

  /** @param {number | null} value @param {string} format */
  formatNumber = (value, format = "g") => {
    if (value === null) return "–";
    const isExtreme = Math.abs(value) >= 1e9 || (format.endsWith("g") && Math.abs(value) < 1e-4);
    const formatter = this.#getFormatter(isExtreme && value !== 0 ? "e" : format);
    return formatter.format(value).replaceAll("-", "−");
  };

  /** @param {number} milliseconds Since 1970. */
  formatTime = (milliseconds) =>
    new Date(milliseconds).toLocaleString(this.language === "en" ? "en-GB" : this.language, {
      dateStyle: "medium",
      timeStyle: "short",
    });

  /** @param {Words} words @param {string | undefined} format @param {boolean} isRich @returns {any[]} */
  #render(words, format, isRich) {
    if (typeof words === "string") return [words];
    if (typeof words === "number" || words == null)
      return [this.formatNumber(words ?? null, format)];
    if (Array.isArray(words)) return words.flatMap((part) => this.#render(part, format, isRich));
    if (words.type === "Num") return [this.formatNumber(words.value ?? null, words.format)];
    if (words.type === "Cell") {
      const inner = this.#render(words.text, format, isRich);
      if (!isRich) return inner;
      return [
        <span
          class={words.strong && "strong"}
          data-unbroken={Boolean(words.tone)}
          data-link={words.link}
        >
          {words.tone && <ClassSymbol tone={words.tone} />}
          {inner}
        </span>,
      ];
    }
    const args = words.args ?? {};
    const pluralKey = `${words.key}.${args.count === 1 ? "one" : "other"}`;
    const template = this.#texts.get(words.key) ?? this.#texts.get(pluralKey) ?? String(words.key);
    // Only the template is parsed for markup, never the arguments.
    return template.split("**").flatMap((segment, segmentIndex) => {
      const tokens = segment.split(PLACEHOLDER);
      const children = tokens.flatMap((token, index) => {
        if (index % 3 === 1) return this.#render(args[token], tokens[index + 1], isRich);
        return index % 3 === 0 ? [token] : [];
      });
      return isRich && segmentIndex % 2 ? [<strong>{children}</strong>] : children;
    });
  }

  /** @param {string} format A part of Python's format language. */
  #getFormatter(format) {
    let formatter = this.#formats.get(format);
    if (!formatter) {
      const [, plus, digits, kind] = format.match(/^(\+?)(?:\.(\d+))?([dfge%])$/) ?? [];
      const precision = Number(digits ?? 0);
      formatter = new Intl.NumberFormat(this.language, {
        style: kind === "%" ? "percent" : "decimal",
        notation: kind === "e" ? "scientific" : "standard",
        signDisplay: plus ? "exceptZero" : "negative",
        ...(kind === "g" || kind === "e"
          ? { maximumSignificantDigits: precision || (kind === "e" ? 3 : 6) }
          : { minimumFractionDigits: precision, maximumFractionDigits: precision }),
      });
      this.#formats.set(format, formatter);
    }
    return formatter;
  }
}

export const TranslatorContext = createContext(new Translator("en"));
export const useTranslator = () => useContext(TranslatorContext);
