// Asking the engine to do something, and showing what comes of it.

import { noteAddress } from "./address";
import { Refusal } from "./engine/client";
import type { Action, Command, Notice, Step, Tool, Wanted } from "./engine/types";
import { avoidsMotion, call, dialog, isPanning, tab, toast, trouble } from "./state";
import { whileUnstored } from "./storage";

/** It fails with a `Refusal`. */
export async function attempt(action: Action): Promise<void> {
  dropStaleToast();
  await call("act", action);
  noteAddress();
}

export function act(action: Action): void {
  attempt(action).catch((cause: unknown) => complain(cause, () => act(action)));
}

export function run(command: Command): void {
  act({ Do: command });
}

/** For part of a drag, whose end calls `noteAddress`. */
export function runInDrag(command: Command): void {
  dropStaleToast();
  call("act", { Do: command }).catch(complain);
}

/** For each key of an answer or a draft, which no link holds. */
export function noteTyping(action: Action): void {
  void whileUnstored(call("act", action).catch(complain));
}

/** Its Undo would now take back something else. */
export function dropStaleToast(): void {
  if (toast.peek()?.buttons.some((it) => it.label === STEPS.Undo[0])) toast.value = undefined;
}

export function complain(cause: unknown, retry?: () => void): void {
  const isRefusal = cause instanceof Refusal;
  trouble.value = {
    problem: isRefusal ? cause.problem : { text: String(cause), lacks_file: false },
    retry,
  };
}

export function choose(tool: Tool): void {
  isPanning.value = false;
  run({ Choose: tool });
}

export function load(wanted: Wanted, name: string, isBundled: boolean): void {
  dialog.value = undefined;
  if (wanted === "Stamp") isPanning.value = false;
  if (wanted === "Exhibit" && !avoidsMotion.value) run("Resume");
  run({ Load: { wanted, name, is_bundled: isBundled } });
}

export function showTab(name: typeof tab.value): void {
  tab.value = name;
  document.querySelector(".panels")?.scrollIntoView({ block: "nearest" });
}

const STEPS: Record<Step, [string, () => void]> = {
  Undo: ["Undo", () => run("Undo")],
  Redo: ["Redo", () => run("Redo")],
  Restart: ["Restart with it", () => run("Restart")],
  AdoptRule: ["Change to its rule", () => run("AdoptRule")],
  Repeat: ["Repeat with other seeds", () => run({ Compare: "RepeatOrStop" })],
  Branches: ["Show the branches", () => (dialog.value = "branches")],
  EarlierWork: ["Show earlier work", () => (dialog.value = "open")],
  Rules: ["Show the rules", () => showTab("Rules")],
  Compare: ["Show the comparison", () => showTab("Compare")],
  Sliders: ["Show the sliders", () => showTab("Sliders")],
};

export function tell(notices: Notice[]): void {
  const error = notices.find((notice) => notice.kind === "Error");
  if (error) trouble.value = { problem: { text: error.text, lacks_file: false } };
  const others = notices.filter((notice) => notice !== error);
  if (others.length === 0) return;
  const steps = new Set(others.flatMap((notice) => notice.step ?? []));
  const here: string = tab.peek();
  toast.value = {
    text: [...new Set(others.map((notice) => notice.text))].join(" "),
    buttons: [...steps]
      .filter((step) => step !== here)
      .map((step) => ({ label: STEPS[step][0], run: STEPS[step][1] })),
    stays: others.some((notice) => notice.kind === "Warning"),
  };
}
