import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** Text that stays selected, to be copied by hand, where the clipboard is forbidden. */
export function Copyable({ label, text }: { label: string; text: string }): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<[string, string]>();
  const copy = async (): Promise<void> => {
    area.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome([text, "Copied."]);
    } catch {
      setOutcome([text, "It is selected: copy it with Ctrl-C, or from the menu."]);
    }
  };
  return (
    <div class="copyable">
      <textarea ref={area} aria-label={label} readOnly rows={3} value={text} />
      <p class="row">
        <Button label="Copy" class="primary" run={() => void copy()} />
        <span role="status">{outcome?.[0] === text && outcome[1]}</span>
      </p>
    </div>
  );
}
