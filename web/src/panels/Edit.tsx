import type { EditorView } from "@codemirror/view";
import { signal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { complain, noteTyping } from "../actions";
import { noteAddress } from "../address";
import type { Mark } from "../engine/types";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import { call, known, outline, tab } from "../state";
import { goToSlip, makeEditor, setText } from "./editor";

let view: EditorView | undefined;
/** The text of the scenario that runs. */
let running = "";
const isDraft = signal(false);
const name = signal("");
const marks = signal<Mark[]>([]);

function typed(text: string): void {
  isDraft.value = text !== running;
  noteTyping({ Draft: isDraft.value ? text : undefined });
}

async function followRun(): Promise<void> {
  const [text, draft] = await Promise.all([call("text", true), call("draft")]);
  running = text;
  if (draft === undefined || !name.value) name.value = known(outline).title;
  // While the person types, the engine's copy lags behind.
  if (!view || (view.hasFocus && view.state.doc.length > 0)) return;
  isDraft.value = draft !== undefined;
  setText(view, draft ?? text, "engine");
}

async function runText(): Promise<void> {
  if (!view) return;
  const slip = await call("run_text", name.value, view.state.doc.toString());
  if (slip) goToSlip(view, slip);
  [marks.value, isDraft.value] = slip
    ? [[slip], true]
    : [marks.value.filter((it) => !it.is_fatal), false];
  noteAddress();
}

function replaceText(asWritten: boolean): void {
  call("text", asWritten).then((text) => view && setText(view, text, "input"), complain);
}

export function Edit(): VNode {
  const box = useRef<HTMLDivElement>(null);
  const run = (): void => void runText();
  useLayoutEffect(() => {
    if (box.current)
      view = makeEditor(box.current, { typed, run, marked: (it) => (marks.value = it) });
    return () => view?.destroy();
  }, []);
  useSignalEffect(() => {
    if (outline.value && tab.value === "Edit") followRun().catch(() => undefined);
  });
  return (
    <div class="edit">
      <p class="row">
        <Button icon="play" label="Run this text" class="primary" run={run} />
        <Button label="Discard changes" disabled={!isDraft.value} run={() => replaceText(true)} />
        <Button
          label="Write out all settings"
          disabled={isDraft.value}
          run={() => replaceText(false)}
        />
        <label class="row">
          Name
          <input
            type="text"
            size={11}
            value={name}
            onInput={(event) => (name.value = event.currentTarget.value)}
          />
        </label>
      </p>
      <div class="editor" ref={box} />
      <div class="slips" aria-live="polite">
        {marks.value.map(({ problem, is_fatal }) => (
          <pre class={is_fatal ? "" : "note"}>{problem.text}</pre>
        ))}
        {marks.value.some((mark) => mark.problem.lacks_file) && (
          <FileButton label="Add its files" multiple use={run} />
        )}
        <Standing />
      </div>
    </div>
  );
}

function Standing(): VNode {
  const { title, is_text_behind } = known(outline);
  return (
    <p class="hint">
      {isDraft.value && <mark>This text has not been run: the field still shows {title}. </mark>}
      {is_text_behind && (
        <mark>
          You have changed settings since this text was run, and running it again drops those.{" "}
        </mark>
      )}
      Ctrl-Space offers keys and names, and Ctrl-Enter runs the text from its start.
    </p>
  );
}
