// Fetches an update for each frame of the screen, while there is anything new.

import { batch, effect } from "@preact/signals";
import { complain, tell } from "./actions";
import type { Update } from "./engine/types";
import { viewport } from "./field/camera";
import { call, chart, comparison, engine, outline, sketch, status } from "./state";

let isWanted = false;
let isFetching = false;

export function wantFrame(): void {
  isWanted = true;
  if (isFetching) return;
  [isFetching, isWanted] = [true, false];
  call("update", viewport.peek()).then((update) => {
    // The next is made while this one is drawn.
    requestAnimationFrame(() => {
      isFetching = false;
      if (isWanted) wantFrame();
      show(update);
    });
  }, complain);
}

function show(update: Update): void {
  batch(() => {
    status.value = update.status;
    sketch.value = update.sketch;
    if (update.outline) outline.value = update.outline;
    if (update.chart) chart.value = update.chart;
    if (update.comparison) comparison.value = update.comparison;
    tell(update.notices);
  });
  if (update.copied) navigator.clipboard?.writeText(update.copied).catch(() => undefined);
}

/** To be called once an engine shows what it should. */
export function startFrames(): () => void {
  isFetching = false;
  return effect(() => {
    if (engine.value && viewport.value) wantFrame();
  });
}
