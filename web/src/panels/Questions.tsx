import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { noteTyping } from "../actions";
import type { Question } from "../engine/types";
import { Button } from "../parts/Button";
import { Making, useDownload } from "../parts/downloading";
import { call, known, outline } from "../state";

export function Questions(): VNode {
  const [{ about, blanks, others }, downloading] = [known(outline), useDownload()];
  const handIn = async (): Promise<void> => {
    const names = (await call("downloads")).flatMap((it) => it.names);
    downloading.make(names.find((name) => name.endsWith(".html")) ?? "");
  };
  const answer = (it: Question): VNode => <Answer key={it.label} question={it} />;
  return (
    <div class="prose">
      {about && <p>{about}</p>}
      {blanks.map(answer)}
      <p>The report holds your answers, the comparison, and this run up to the present tick.</p>
      <p>
        <Button
          icon="download"
          label="Download the report"
          class="primary"
          run={() => void handIn()}
        />
      </p>
      <Making {...downloading} />
      {others.length > 0 && <h2>Answers to questions that this scenario does not ask</h2>}
      {others.map(answer)}
    </div>
  );
}

function Answer({ question }: { question: Question }): VNode {
  const { label, blank, answer } = question;
  const area = useRef<HTMLTextAreaElement>(null);
  // While the person types, the engine's copy lags behind.
  useLayoutEffect(() => {
    if (area.current && area.current !== document.activeElement) area.current.value = answer;
  }, [question]);
  return (
    <label class="question">
      {label}
      <textarea
        ref={area}
        rows={blank === "Name" ? 1 : 3}
        onInput={(event) => noteTyping({ Do: { Fill: [blank, event.currentTarget.value] } })}
      />
    </label>
  );
}
