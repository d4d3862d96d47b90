import type { VNode } from "preact";
import { Making, useDownload } from "../parts/downloading";
import { useList } from "../parts/hooks";
import { call } from "../state";
import { Dialog } from "./Dialog";

export function Downloads(): VNode {
  const [offers, downloading] = [useList(() => call("downloads"), []), useDownload()];
  return (
    <Dialog title="Download">
      <Making {...downloading} />
      {offers.map(({ about, names, remark }) => (
        <div class="offer">
          <p>
            {about} {remark && <small>{remark}</small>}
          </p>
          {names.map((name) => (
            <button
              type="button"
              aria-label={`Download ${name}`}
              onClick={() => downloading.make(name)}
            >
              {name.slice(name.lastIndexOf("."))}
            </button>
          ))}
        </div>
      ))}
    </Dialog>
  );
}
