// Keeps two canvases up to date: the ground, and over it what moves between ticks.

import { effect } from "@preact/signals";
import { avoidsMotion, known, outline, sketch, status } from "../state";
import { isZoomed, reveal, room, viewport } from "./camera";
import { Glide } from "./glide";
import { paintOverlay } from "./overlay";
import { type Pen, Projection, paintFigures, paintGround } from "./paint";
import { cursor } from "./pointing";

/** Gives what stops it. */
export function keepPainted(ground: HTMLCanvasElement, figures: HTMLCanvasElement): () => void {
  const glide = new Glide();
  let nextFrame = 0;
  const paintMoving = (): void => {
    const [shown, behind] = [known(sketch), glide.behind()];
    onWorld(figures, (pen, to) => {
      paintFigures(pen, shown, to, glide.steps, behind);
      paintOverlay(pen, to, known(status), known(outline), cursor.value);
    });
    cancelAnimationFrame(nextFrame);
    if (behind > 0) nextFrame = requestAnimationFrame(paintMoving);
  };
  const observer = new ResizeObserver(() => {
    if (ground.clientHeight > 0) room.value = [ground.clientWidth, ground.clientHeight];
  });
  observer.observe(ground);
  const stops = [
    effect(() => onWorld(ground, (pen, to) => paintGround(pen, known(sketch), to))),
    effect(() => {
      glide.show(known(sketch), known(status), !avoidsMotion.value);
      paintMoving();
    }),
    effect(keepFollowedInView),
    () => observer.disconnect(),
  ];
  return () => stops.forEach((stop) => stop());
}

function keepFollowedInView(): void {
  const { followed, is_paused } = known(status);
  const cell = followed?.is_alive && !is_paused && followed.trail.at(-1);
  if (cell && isZoomed.peek()) reveal(cell);
}

function onWorld(canvas: HTMLCanvasElement, paint: (pen: Pen, to: Projection) => void): void {
  const to = new Projection(viewport.value, Math.min(devicePixelRatio, 2));
  const [width = 1, height = 1] = room.value.map((side) => Math.round(side * to.ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const world = new Path2D();
  world.rect(...to.box(0, 0, ...known(sketch).size));
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.clip(world);
  paint(pen, to);
  pen.restore();
}
