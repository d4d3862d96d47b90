// The terminal's keys. One table both binds them and is the help.

import { choose, run, showTab } from "./actions";
import type { Command } from "./engine/types";
import { fit, pan, zoom } from "./field/camera";
import { type DialogName, dialog, isEmbedded, isPanning, type tab, trouble } from "./state";

export type Binding = [keys: string[], meaning: string, act: (key: string) => void];

const SPECIES_KEYS = ["1", "2", "6", "7", "8", "9"];
const does = (command: Command) => (): void => run(command);
const opens = (name: DialogName) => (): void => void (dialog.value = name);
const shows = (name: typeof tab.value) => (): void => showTab(name);
const PANS: Record<string, [number, number]> = { H: [-1, 0], J: [0, 1], K: [0, -1], L: [1, 0] };

function putAway(): void {
  isPanning.value = false;
  run("PutAway");
}

export const BINDINGS: Record<string, Binding[]> = {
  Time: [
    [[" "], "Pause or play", does("PauseOrResume")],
    [["+", "a", "="], "Faster", does("Faster")],
    [["-", "z"], "Slower", does("Slower")],
    [["."], "One tick forward", does({ Step: 1 })],
    [[","], "One tick back", does({ Step: -1 })],
    [[">"], "Fifty ticks forward", does({ Step: 50 })],
    [["<"], "Fifty ticks back", does({ Step: -50 })],
    [["Home"], "The start", does({ GoTo: 0 })],
    [["End"], "The latest tick", does("GoToLatest")],
    [["R"], "Restart with the present settings", does("Restart")],
    [["r"], "Replay, with each change where it was made", does("Replay")],
    [["n"], "A new seed", does("NewSeed")],
    [["u"], "Undo", does("Undo")],
    [["U"], "Redo", does("Redo")],
  ],
  Tools: [
    [SPECIES_KEYS, "Add a species", (key) => choose({ Animal: SPECIES_KEYS.indexOf(key) })],
    [["3"], "Add zombies", () => choose("Zombie")],
    [["4"], "Plant grass, or remove it", () => choose("Grass")],
    [["5"], "Erase", () => choose("Erase")],
    [["i"], "Follow an animal", () => choose("Follow")],
    [["p"], "Stamp a pattern", opens("stamp")],
    [["v"], "Select", () => choose("Select")],
    [["T"], "Turn the stamp", does("TurnStamp")],
    [["M"], "Mirror the stamp", does("FlipStamp")],
    [["y"], "Copy", does("Copy")],
    [["X"], "Cut", does("Cut")],
    [["P"], "Paste", () => choose("Stamp")],
    [["Delete"], "Clear the selection", does("Clear")],
    [["Escape"], "The usual tool", putAway],
  ],
  View: [
    [["]", "["], "Zoom in, zoom out", (key) => zoom(key === "]" ? 1.5 : 1 / 1.5)],
    [["f"], "Fit the whole field", fit],
    [Object.keys(PANS), "Pan", (key) => pan((PANS[key] ?? [0, 0]).map((it) => -80 * it))],
    [["m"], "The next layer", does("NextLayer")],
    [["b"], "Gallery", opens("gallery")],
    [["w"], "Load World", opens("world")],
    [["l"], "Load Rules", opens("rules")],
    [["g"], "Load Agents", opens("agents")],
    [["o"], "Open", opens("open")],
    [["s"], "Download", opens("download")],
    [["Y"], "Branches", opens("branches")],
    [["?"], "This help", opens("keys")],
  ],
  Experiments: [
    [["e"], "Sliders", shows("Sliders")],
    [["x"], "Rules", shows("Rules")],
    [["N"], "Questions", shows("Questions")],
    [["k"], "Keep this run to compare", does({ Compare: "Keep" })],
    [["E"], "Repeat with other seeds", does({ Compare: "RepeatOrStop" })],
    [["V"], "The comparison", shows("Compare")],
  ],
};

const TAKES_TEXT = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox])";
const TAKES_SPACE = "button, a, summary, input:not([type=range])";

export function listenToKeys(): void {
  // A button that was clicked keeps the focus, but Space should then still pause.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true));
  addEventListener("keydown", (event) => {
    if (["Tab", "Enter"].includes(event.key)) wasClicked = false;
    const { key, target } = event;
    const isIn = (kinds: string): boolean => target instanceof Element && !!target.closest(kinds);
    if (event.defaultPrevented || dialog.value || trouble.value || isIn(TAKES_TEXT)) return;
    if (key === " " && !wasClicked && isIn(TAKES_SPACE)) return;
    if (["Home", "End"].includes(key) && isIn("input, .panels")) return;
    const act = boundTo(event);
    if (act) event.preventDefault();
    act?.(key);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    const isTyping = target instanceof Element && target.closest(TAKES_TEXT);
    if (!text || isTyping || isEmbedded.value) return;
    [dialog.value, isPanning.value] = [undefined, false];
    run({ Paste: text });
  });
}

function boundTo(event: KeyboardEvent): Binding[2] | undefined {
  // Many keyboards need AltGr, which counts as Ctrl and Alt, for a bracket.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    return event.key.toLowerCase() === "z" ? does(event.shiftKey ? "Redo" : "Undo") : undefined;
  }
  const offered = isEmbedded.value ? BINDINGS.Time : Object.values(BINDINGS).flat();
  return offered?.find(([keys]) => keys.includes(event.key))?.[2];
}
