// Configures CodeMirror for Python, with the colours of the page's listings.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const TOKEN_TAGS = {
  keyword: tags.keyword,
  string: tags.string,
  number: tags.number,
  comment: tags.comment,
  constant: [tags.bool, tags.null],
  function: tags.function(tags.definition(tags.variableName)),
};
const highlightStyle = HighlightStyle.define(
  Object.entries(TOKEN_TAGS).map(([kind, tag]) => ({ tag, color: `var(--md-code-hl-${kind}-color)` })),
);

const setFaultyLines = StateEffect.define();
const faultyLine = Decoration.line({
  class: "km-faulty-line",
  attributes: { title: "The message below refers to this line" },
});
// An edit removes the marks, since they apply only to the text that was checked.
const faultyLinesField = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setFaultyLines));
    if (!effect) return docChanged ? Decoration.none : decorations;
    const numbers = effect.value.filter((number) => number >= 1 && number <= newDoc.lines);
    return Decoration.set(numbers.map((number) => faultyLine.range(newDoc.line(number).from)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Gives each line's indentation to the style sheet, which indents its wrapped part further.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges = Array.from({ length: doc.lines }, (_, index) => {
    const { from, text } = doc.line(index + 1);
    const style = `--indent: ${text.length - text.trimStart().length}`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(ranges);
});

/** Create an editor. Tab indents, and Escape followed by Tab moves the focus out of it. */
export function createEditor({ text, selection, attributes, onChange }) {
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(highlightStyle),
    lineNumbers(),
    history(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of("    "),
    faultyLinesField,
    hangingIndent,
    keymap.of([
      { key: "Mod-Enter", run: () => true }, // The card handles this key; insert no line.
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(attributes),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
  ];
  const view = new EditorView({ doc: text, selection, extensions });
  return {
    element: view.dom,
    focus: () => view.focus(),
    getText: () => view.state.doc.toString(),
    // A new state has an empty history, so Undo cannot discard text from another tab.
    setText: (doc) => view.setState(EditorState.create({ doc, extensions })),
    markLines: (numbers) => view.dispatch({ effects: setFaultyLines.of(numbers) }),
  };
}
