// Choosing a bundled item or a file: the gallery, the Load buttons and the stamps.

import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { load } from "../actions";
import type { Exhibit, Picture, Wanted } from "../engine/types";
import { both } from "../field/camera";
import { Projection, paintFigures, paintGround } from "../field/paint";
import { FileButton } from "../parts/FileButton";
import { useList } from "../parts/hooks";
import { call, engine } from "../state";
import { Dialog } from "./Dialog";

const HEADINGS = { scenario: "Scenarios", world: "Patterns", rules: "Rules", agents: "Agents" };
const THUMBNAIL = [400, 220] as const;

interface Props {
  title: string;
  wanted: Wanted;
  kinds: Exhibit["kind"][];
}

export function Picker({ title, wanted, kinds }: Props): VNode {
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().split(" ");
  const matches = useList(() => call("gallery"), []).filter((it) => {
    const text = `${it.name} ${it.class} ${it.description}`.toLowerCase();
    return kinds.includes(it.kind) && words.every((word) => text.includes(word));
  });
  const takeBest = (event: Event): void => {
    event.preventDefault();
    const best = matches.find((it) => it.name === typed.trim()) ?? matches[0];
    if (wanted === "Rules" && typed.includes("/")) load(wanted, typed.trim(), true);
    else if (best) load(wanted, best.name, true);
  };
  const hint = wanted === "Rules" ? "Search, or type a rule such as B36/S23" : "Search";
  return (
    <Dialog title={title} isWide>
      <div class="row">
        <input
          type="search"
          aria-label={hint}
          placeholder={hint}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && takeBest(event)}
        />
        {wanted !== "Exhibit" && (
          <FileButton label="Choose a file" use={([name]) => load(wanted, name, false)} />
        )}
      </div>
      {kinds.map((kind) => (
        <section>
          {kinds.length > 1 && <h3>{HEADINGS[kind]}</h3>}
          <div class="cards">
            {matches.map(
              (it) => it.kind === kind && <Card key={it.name} item={it} wanted={wanted} />,
            )}
          </div>
        </section>
      ))}
    </Dialog>
  );
}

function Card({ item, wanted }: { item: Exhibit; wanted: Wanted }): VNode {
  return (
    <button type="button" class="card" onClick={() => load(wanted, item.name, true)}>
      {["scenario", "world"].includes(item.kind) && <Thumbnail name={item.name} />}
      <b>{item.name}</b> {item.class && <small>{item.class}</small>} <span>{item.description}</span>
    </button>
  );
}

const pictures = new Map<string, Picture>();
// One at a time, so that a click need not wait for all of them.
let queue = Promise.resolve();
effect(() => {
  if (engine.value) queue = Promise.resolve();
});

function Thumbnail({ name }: { name: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const show = async (): Promise<void> => {
      if (!canvas.current) return;
      const picture = pictures.get(name) ?? (await call("picture", name));
      pictures.set(name, picture);
      paint(picture, canvas.current);
    };
    queue = queue.then(show).catch(() => undefined);
  }, []);
  return <canvas ref={canvas} width={THUMBNAIL[0]} height={THUMBNAIL[1]} aria-hidden="true" />;
}

// A pattern is shown whole, and a scenario fills the picture.
function paint({ sketch, bounds }: Picture, canvas: HTMLCanvasElement | null): void {
  const [first, last] = bounds ?? [[0, 0], sketch.size];
  const scales = both((axis) => THUMBNAIL[axis] / (last[axis] - first[axis] + (bounds ? 4 : 0)));
  const cell_size = bounds
    ? Math.min(...scales, 22)
    : Math.max(...scales, sketch.figures.length > 0 && sketch.cover.length > 0 ? 15 : 0);
  const extent = both((axis) => THUMBNAIL[axis] / cell_size);
  const corner = both((axis) => (first[axis] + last[axis] - extent[axis]) / 2);
  const [pen, to] = [canvas?.getContext("2d"), new Projection({ corner, extent, cell_size }, 1)];
  if (pen) [paintGround, paintFigures].forEach((part) => part(pen, sketch, to));
}
