// CodeMirror, with the engine's slips and completions.

import {
  type CompletionContext,
  type CompletionResult,
  autocompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, linter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Mark } from "../engine/types";
import { call } from "../state";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "bold" },
]);
const WORD = /[\w\u00c0-\uffff]*/;

export interface EditorListener {
  typed(text: string): void;
  marked(marks: Mark[]): void;
  run(): void;
}

export function makeEditor(parent: HTMLElement, listener: EditorListener): EditorView {
  const lint = async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    const marks = doc.length > 0 ? await call("marks", doc.toString()) : [];
    listener.marked(marks);
    return diagnostics(marks, doc);
  };
  const run = { key: "Mod-Enter", run: () => (listener.run(), true) };
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The scenario's text", tabindex: "0" }),
    StreamLanguage.define(toml),
    syntaxHighlighting(COLOURS),
    autocompletion({ override: [complete], icons: false }),
    linter(lint, { delay: 400 }),
    keymap.of([run, ...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isOwn = transactions.some((it) => it.isUserEvent("engine"));
      if (docChanged && !isOwn) listener.typed(state.doc.toString());
    }),
  ];
  return new EditorView({ parent, extensions });
}

/** What the person asks for counts as typed, and what follows the run does not. */
export function setText(view: EditorView, insert: string, by: "input" | "engine"): void {
  if (view.state.doc.toString() === insert) return;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, userEvent: by });
}

export function goToSlip(view: EditorView, mark: Mark): void {
  const found = diagnostics([mark], view.state.doc);
  view.dispatch(setDiagnostics(view.state, found));
  if (found[0]) view.dispatch({ selection: { anchor: found[0].from }, scrollIntoView: true });
}

function diagnostics(marks: Mark[], doc: Text): Diagnostic[] {
  return marks.flatMap(({ place, problem, is_fatal }) => {
    if (!place || place[0] > doc.lines) return [];
    const line = doc.line(place[0]);
    // The engine counts characters, and JavaScript units of UTF-16.
    const at = (column: number): number =>
      line.from + [...line.text].slice(0, column).join("").length;
    const severity = is_fatal ? "error" : "warning";
    return { from: at(place[1]), to: at(place[2]), severity, message: problem.text };
  });
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const [word, { state, pos }] = [context.matchBefore(WORD), context];
  const [before, after] = [state.sliceDoc(0, pos), state.sliceDoc(pos)];
  if (!word || (!/^\p{L}/u.test(word.text) && !context.explicit)) return null;
  const suggestions = await call("suggestions", before, after);
  const options = suggestions.map(({ word, about }) => ({ label: word, detail: about }));
  return { from: word.from, options, validFor: WORD };
}
