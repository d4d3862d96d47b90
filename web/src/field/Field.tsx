import { useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { run } from "../actions";
import type { Scale } from "../engine/types";
import { Button } from "../parts/Button";
import { call, isPanning, known, outline, status } from "../state";
import { Pointing, cursor } from "./pointing";
import { keepPainted } from "./screen";

export function Field(): VNode {
  const [ground, figures] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const pointing = useMemo(() => new Pointing(), []);
  useLayoutEffect(() => {
    if (ground.current && figures.current) return keepPainted(ground.current, figures.current);
  }, []);
  return (
    <section class="field" aria-label="The field">
      <div
        class={isPanning.value ? "canvases panning" : "canvases"}
        role="application"
        aria-label="Field. The arrow keys move a cursor, Enter uses the tool, and d draws a line."
        tabIndex={0}
        onPointerDown={(event) => pointing.down(event)}
        onPointerMove={(event) => pointing.move(event)}
        onPointerUp={(event) => pointing.up(event)}
        onPointerCancel={(event) => pointing.up(event)}
        onPointerLeave={() => (cursor.value = undefined)}
        onWheel={(event) => pointing.wheel(event)}
        onKeyDown={(event) => pointing.key(event)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <canvas ref={ground} />
        <canvas ref={figures} />
      </div>
      <Followed />
      <Legend />
      <Caption />
    </section>
  );
}

function Followed(): VNode | null {
  const { followed } = known(status);
  if (!followed) return null;
  return (
    <div class="followed">
      <p>
        <b>{followed.title}.</b> {followed.fate}{" "}
        {followed.facts.map((fact) => fact.join(" ")).join(", ")}
      </p>
      <Button icon="close" label="Stop following" isBare run={() => run("PutAway")} />
    </div>
  );
}

function Legend(): VNode | null {
  const [{ scales }, { layers }] = [known(status), known(outline)];
  if (scales.length === 0 && layers === undefined) return null;
  return (
    <div class="legend">
      {scales.map((scale) => (
        <ScaleKey scale={scale} />
      ))}
      {layers !== undefined && (
        <Button icon="layers" label="Next layer" run={() => run("NextLayer")} />
      )}
    </div>
  );
}

function ScaleKey({ scale: { title, colours, classes, ends } }: { scale: Scale }): VNode {
  const ramp = (
    <span>
      {ends[0]}{" "}
      <i class="ramp" style={{ background: `linear-gradient(90deg, ${colours.join()})` }} />{" "}
      {ends[1]}
    </span>
  );
  const swatches = classes.map((name, place) => (
    <span>
      <i style={{ background: colours[place] }} /> {name}
    </span>
  ));
  return (
    <span class="scale">
      {!classes.includes(title) && <b>{title}:</b>} {classes.length > 0 ? swatches : ramp}
    </span>
  );
}

function Caption(): VNode {
  const pointed = useSignal<string>();
  useSignalEffect(() => {
    const cell = status.value && cursor.value;
    if (!cell) pointed.value = undefined;
    else void call("describe", cell).then((text) => (pointed.value = cursor.value && text));
  });
  const { finding, is_paused } = known(status);
  return (
    <p class="caption">
      <span aria-live={is_paused ? "polite" : "off"}>{pointed.value ?? known(outline).facts}</span>
      <b>{finding}</b>
    </p>
  );
}
