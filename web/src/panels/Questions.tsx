import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { run } from "../actions";
import type { Question } from "../engine/types";
import { Button } from "../parts/Button";
import { dialog, known, outline } from "../state";

export function Questions(): VNode {
  const { about, blanks } = known(outline);
  return (
    <div class="prose">
      {about && <p>{about}</p>}
      {blanks.map((question) => (
        <Answer key={question.label} question={question} />
      ))}
      <p>The report holds your answers, the charts, the comparison and the run itself.</p>
      <Button icon="download" label="Hand in a report" run={() => (dialog.value = "download")} />
    </div>
  );
}

function Answer({ question: { label, blank, answer } }: { question: Question }): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  // While the person types, the engine's copy lags behind.
  useLayoutEffect(() => {
    if (area.current && area.current !== document.activeElement) area.current.value = answer;
  }, [answer]);
  return (
    <label class="question">
      {label}
      <textarea
        ref={area}
        rows={blank === "Name" ? 1 : 3}
        onInput={(event) => run({ Fill: [blank, event.currentTarget.value] })}
      />
    </label>
  );
}
