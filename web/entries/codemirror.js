// The code editor: a separate bundle, which editor.jsx loads on demand.
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, WidgetType } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const INVITATION_MARK = "# ✎"; // See `Algorithm` in pyml/lab.py.

// The same CSS classes as in the Pygments listings.
const HIGHLIGHT_STYLE = language.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.string, class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);

/** @type {import("@codemirror/state").StateEffectType<number | undefined>} */
const errorLineEffect = StateEffect.define();

const errorLineField = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, state: { doc } }) {
    const effect = effects.find((entry) => entry.is(errorLineEffect));
    if (!effect) return marks.map(changes);
    if (!effect.value || effect.value < 1) return Decoration.none;
    const { from } = doc.line(Math.min(effect.value, doc.lines));
    return Decoration.set(Decoration.line({ class: "mistaken" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @typedef {{title: string, text: string, suggestion?: string}} Invitation */

class InvitationWidget extends WidgetType {
  /** @param {Invitation} invitation */
  constructor(invitation) {
    super();
    this.invitation = invitation;
  }

  /** @override */
  toDOM() {
    const { title, text, suggestion } = this.invitation;
    const code = Object.assign(document.createElement("code"), {
      textContent: suggestion,
      lang: "en",
    });
    const element = Object.assign(document.createElement("div"), { className: "invitation" });
    element.lang = document.documentElement.lang;
    element.append(
      Object.assign(document.createElement("strong"), { textContent: title }),
      text,
      code,
    );
    return element;
  }
}

/** Decorate the line that ends with INVITATION_MARK, if there is one. @param {Invitation} invitation */
function markInvitation(invitation) {
  const widget = new InvitationWidget(invitation);
  return EditorView.decorations.compute(["doc"], ({ doc }) => {
    const offset = doc.toString().indexOf(INVITATION_MARK);
    if (offset < 0) return Decoration.none;
    const { from, to } = doc.lineAt(offset);
    return Decoration.set([
      Decoration.line({ class: "invited" }).range(from),
      Decoration.widget({ widget, block: true, side: 1 }).range(to),
    ]);
  });
}

export class CodeMirror {
  #invitation = new Compartment();
  #view;

  /** @param {HTMLElement} parent @param {{text: string, label: string, onChange: (text: string) => void, onRun: () => void}} options */
  constructor(parent, { text, label, onChange, onRun }) {
    const run = () => {
      onRun();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        pythonLanguage,
        language.syntaxHighlighting(HIGHLIGHT_STYLE),
        language.indentUnit.of("    "),
        language.indentOnInput(),
        language.bracketMatching(),
        lineNumbers(),
        EditorView.lineWrapping,
        errorLineField,
        this.#invitation.of([]),
        commands.history(),
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Shift-Enter", run },
          commands.indentWithTab, // Escape, then Tab, leaves the editor.
          ...commands.defaultKeymap,
          ...commands.historyKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": label, lang: "en", tabindex: "0" }),
        EditorView.updateListener.of((update) => {
          const isTyped = update.transactions.some((entry) => !entry.isUserEvent("replace"));
          if (update.docChanged && isTyped) onChange(this.text);
        }),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  set text(insert) {
    if (insert === this.text) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, userEvent: "replace" });
  }

  /** Show `invitation` at its line, and scroll there. @param {Invitation} [invitation] */
  showInvitation(invitation) {
    const offset = this.text.indexOf(INVITATION_MARK);
    if (!invitation) return;
    const scrolls = offset < 0 ? [] : [EditorView.scrollIntoView(offset, { yMargin: 140 })];
    const change = this.#invitation.reconfigure(markInvitation(invitation));
    this.#view.dispatch({ effects: [change, ...scrolls] });
  }

  /** @param {number | undefined} line */
  markErrorLine(line) {
    const { doc } = this.#view.state;
    const offsets = line && line <= doc.lines ? [doc.line(line).from] : [];
    const scrolls = offsets.map((from) => EditorView.scrollIntoView(from, { yMargin: 60 }));
    this.#view.dispatch({ effects: [errorLineEffect.of(line), ...scrolls] });
  }

  /** @param {string} key A command, or text to insert. */
  pressKey(key) {
    const { indentMore, indentLess, undo, redo } = commands;
    const command = { indentMore, indentLess, undo, redo }[key];
    if (command) command(this.#view);
    else this.#view.dispatch(this.#view.state.replaceSelection(key));
    this.#view.focus();
  }

  /** @param {{x: number, y: number}} [position] The cursor's client coordinates. */
  focus(position) {
    if (position)
      this.#view.dispatch({ selection: { anchor: this.#view.posAtCoords(position, false) } });
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }
}

Object.assign(window, { CodeMirror });
