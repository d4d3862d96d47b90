import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/stage.css";
import "./styles/panels.css";
import "./styles/dialogs.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { acceptDrops } from "./files";
import { listenToKeys } from "./keys";
import { begin } from "./lifecycle";
import { isBusy, outline } from "./state";

const page = document.getElementById("page") ?? document.body;

// A link can keep the engine from its first frame, and must then be stoppable.
const stopWaiting = effect(() => {
  if (!outline.value && !isBusy.value) return;
  stopWaiting();
  page.replaceChildren();
  render(<App />, page);
  listenToKeys();
  acceptDrops();
});

effect(() => {
  document.title = outline.value ? `${outline.value.title} - pasture` : "pasture";
});

begin().catch((cause: unknown) => {
  const text = `pasture cannot start here, since it needs WebAssembly with SIMD. ${String(cause)}`;
  page.querySelector(".starting")?.replaceChildren(text);
});
