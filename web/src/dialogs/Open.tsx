import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../actions";
import type { Kept } from "../engine/types";
import { open, withFiles } from "../files";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import { useList } from "../parts/hooks";
import { call, outline } from "../state";
import { isStoring } from "../storage";
import { Dialog, closeDialog } from "./Dialog";

export function Open(): VNode {
  const kept = useList(() => call("earlier_work"), [outline.value]);
  const [text, setText] = useState("");
  return (
    <Dialog title="Open">
      <p>
        A scenario, a saved run, a report, a world, rules or agents. Choose a scenario together with
        its maps. You can also drop files anywhere on the page.
      </p>
      <FileButton label="Choose files" multiple use={open} />
      <details>
        <summary>Or paste the text of one</summary>
        <textarea
          aria-label="The text"
          rows={4}
          onInput={(it) => setText(it.currentTarget.value)}
        />
        <Button label="Open this text" run={() => withFiles([new File([text], "pasted")], open)} />
      </details>
      <h3>Earlier work</h3>
      {!isStoring.value && (
        <p class="hint">
          This browser keeps nothing once the page is closed, so download your run.
        </p>
      )}
      {kept.length === 0 && <p class="hint">A run that you change and then leave is kept here.</p>}
      {kept.map((it) => (
        <Earlier key={it.id} kept={it} />
      ))}
    </Dialog>
  );
}

function Earlier({ kept: { id, about } }: { kept: Kept }): VNode {
  const [isAsking, ask] = useState(false);
  return (
    <div class="earlier">
      <Button label={about} run={() => [closeDialog(), act({ Restore: id })]} />
      <Button
        label={isAsking ? "Delete for good" : "Delete"}
        run={() => (isAsking ? act({ Forget: id }) : ask(true))}
      />
    </div>
  );
}
