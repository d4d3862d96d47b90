import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pageAddress } from "../address";
import { Button } from "../parts/Button";
import { Copyable } from "../parts/Copyable";
import { useAnswer } from "../parts/hooks";
import { call, dialog, known, status } from "../state";
import { Dialog } from "./Dialog";

export function Share(): VNode {
  const [{ is_paused, destination }] = useState(() => known(status));
  const [opensPaused, setPaused] = useState(is_paused);
  const [isFrame, setFrame] = useState(false);
  const link = useAnswer(() => call("link", opensPaused ? destination : undefined), [opensPaused]);
  const draft = useAnswer(() => call("draft"), []);
  if (link instanceof Error) {
    return (
      <Dialog title="Share">
        <pre>{link.message}</pre>
        <Button label="Download the run" class="primary" run={() => (dialog.value = "download")} />
      </Dialog>
    );
  }
  const address = pageAddress() + (link ?? "");
  return (
    <Dialog title="Share">
      <p>The link holds the scenario, the seed and your edits, but not your name or answers.</p>
      {draft !== undefined && (
        <p>
          <mark>The text under Edit has not been run, so it is not in this link.</mark>
        </p>
      )}
      <label class="row">
        <input type="checkbox" checked={opensPaused} onChange={() => setPaused(!opensPaused)} />
        Open paused at t={destination}
      </label>
      <label class="row">
        <input type="checkbox" checked={isFrame} onChange={() => setFrame(!isFrame)} />
        As a frame for a course page
      </label>
      <Copyable label="The link" text={isFrame ? frameFor(address) : address} />
      {location.protocol === "file:" && (
        <p class="hint">
          This page is a file on your device. Others can add the part from the # on to the address
          of their own copy. For links that work anywhere, put the page on a web site.
        </p>
      )}
    </Dialog>
  );
}

function frameFor(address: string): string {
  const source = `${address}&embed`.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return `<iframe src="${source}" title="pasture" width="100%" height="560"></iframe>`;
}
