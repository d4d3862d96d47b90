import type { VNode } from "preact";
import { run } from "../actions";
import { BINDINGS } from "../keys";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import { type DialogName, dialog, known, outline, trouble } from "../state";
import { Dialog, closeDialog } from "./Dialog";
import { Downloads } from "./Downloads";
import { Open } from "./Open";
import { Picker } from "./Picker";
import { Share } from "./Share";

const DIALOGS: Record<DialogName, () => VNode> = {
  gallery: () => <Picker title="Gallery" wanted="Exhibit" kinds={["scenario", "world"]} />,
  world: () => <Picker title="Load World" wanted="World" kinds={["world"]} />,
  rules: () => <Picker title="Load Rules" wanted="Rules" kinds={["rules"]} />,
  agents: () => <Picker title="Load Agents" wanted="Agents" kinds={["agents"]} />,
  stamp: () => <Picker title="Stamp a pattern" wanted="Stamp" kinds={["world"]} />,
  open: Open,
  download: Downloads,
  share: Share,
  branches: Branches,
  keys: Keys,
};

export function Dialogs(): VNode {
  const Shown = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      {Shown && <Shown />}
      {trouble.value && <Trouble />}
    </>
  );
}

function Trouble(): VNode {
  const { problem, retry } = known(trouble);
  const close = (): void => void (trouble.value = undefined);
  return (
    <Dialog title="That did not work" close={close}>
      <pre role="alert">{problem.text}</pre>
      <p class="row">
        {problem.lacks_file && retry && (
          <FileButton label="Add its files" multiple use={() => [close(), retry()]} />
        )}
        <Button label="OK" class="primary" run={close} />
      </p>
    </Dialog>
  );
}

function Branches(): VNode {
  return (
    <Dialog title="Branches">
      <p>An edit in the past begins a new branch. The futures that you have left are kept here.</p>
      <div class="list">
        {known(outline).branches.map((label, place) => (
          <Button label={label} run={() => [closeDialog(), run({ Branch: place })]} />
        ))}
      </div>
    </Dialog>
  );
}

function Keys(): VNode {
  return (
    <Dialog title="Help and keys" isWide>
      <p>
        Choose a count above the field, and click or drag there to add more. The wheel or a pinch
        zooms; the right button, two fingers or Pan moves the view. With the keyboard, Tab to the
        field: the arrows move a cursor, Enter clicks, and d begins and ends a drag.
      </p>
      <p>Nothing that you do here leaves this device.</p>
      <div class="keys">
        {Object.entries(BINDINGS).map(([heading, bindings]) => (
          <section>
            <h3>{heading}</h3>
            <dl>
              {bindings.map(([keys, meaning]) => (
                <div>
                  <dt>{meaning}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd>{key === " " ? "Space" : key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
