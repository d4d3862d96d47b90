// What the page shows. The first part comes from the engine, and the rest is the page's own.

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Client } from "./engine/client";
import type {
  Chart,
  ComparisonView,
  Outline,
  Problem,
  Sketch,
  Status,
  SweepFile,
} from "./engine/types";

export const engine = signal<Client>();
export const status = signal<Status>();
export const sketch = signal<Sketch>();
export const outline = signal<Outline>();
export const chart = signal<Chart>();
export const comparison = signal<ComparisonView>();

export const TABS = ["Sliders", "Rules", "Questions", "Edit", "Compare", "Sweep"] as const;
export type DialogName =
  | "gallery"
  | "world"
  | "rules"
  | "agents"
  | "stamp"
  | "open"
  | "download"
  | "share"
  | "branches"
  | "keys";

export interface Toast {
  text: string;
  buttons: { label: string; run: () => void }[];
  /** Whether it waits to be dismissed. */
  stays?: boolean;
}

export const tab = signal<(typeof TABS)[number]>("Sliders");
export const dialog = signal<DialogName>();
export const toast = signal<Toast>();
/** It stays beside the toasts that come and go. */
export const offer = signal<Toast>();
/** With what to try again, once more files have been added. */
export const trouble = signal<{ problem: Problem; retry?: () => void }>();
/** A design, or a whole study, that has been opened. */
export const sweepFile = signal<{ file: File; kind: SweepFile }>();
export const isBusy = signal(false);
export const isEmbedded = signal(false);
/** Whether a drag moves the view, in place of using the engine's tool. */
export const isPanning = signal(false);

export const isDark = media("(prefers-color-scheme: dark)");
export const avoidsMotion = media("(prefers-reduced-motion: reduce)");

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

/** For what is drawn only once the first update has come. */
export function known<T>(from: ReadonlySignal<T | undefined>): T {
  if (from.value === undefined) throw new Error("the engine has not started");
  return from.value;
}

export const call: Client["call"] = (method, ...args) => {
  const client = engine.peek();
  return client ? client.call(method, ...args) : new Promise(() => undefined);
};
