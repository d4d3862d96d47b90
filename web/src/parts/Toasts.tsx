import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { recover } from "../lifecycle";
import { type Toast, isBusy, isEmbedded, offer, toast } from "../state";
import { Button } from "./Button";

export function Toasts(): VNode {
  return (
    <aside class="toasts" aria-label="Messages" aria-live="polite">
      {isBusy.value && (
        <div class="toast">
          <p>The engine is taking long over one step.</p>
          <Button label="Stop it" run={() => void recover("The engine was stopped.")} />
        </div>
      )}
      <Message from={offer} />
      {(!isEmbedded.value || toast.value?.stays) && <Message from={toast} />}
    </aside>
  );
}

function Message({ from }: { from: Signal<Toast | undefined> }): VNode | null {
  const [shown, [isHeld, hold]] = [from.value, useState(false)];
  const dismiss = (): void => {
    from.value = undefined;
    hold(false);
  };
  useEffect(() => {
    if (!shown || shown.stays || isHeld) return;
    const timer = setTimeout(dismiss, 4000 + 60 * shown.text.length);
    return () => clearTimeout(timer);
  }, [shown, isHeld]);
  if (!shown) return null;
  return (
    <div class="toast" onPointerEnter={() => hold(true)} onFocusIn={() => hold(true)}>
      <p>{shown.text}</p>
      {shown.buttons.map(({ label, run }) => (
        <Button label={label} run={() => [dismiss(), run()]} />
      ))}
      <Button icon="close" label="Dismiss" isBare class="dismiss" run={dismiss} />
    </div>
  );
}
