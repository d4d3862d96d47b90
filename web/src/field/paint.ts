// Paints a sketch: its ground, its grass and its figures.

import type { Sketch, Viewport } from "../engine/types";
import { sprite } from "./shapes";

// In pixels of the device.
const LEAST_FOR_ROUND_GRASS = 6;
const LEAST_FOR_LINES = 18;
/** The numbers of a figure: its column, row, shape, colour and id. */
export const FIGURE = 5;

export type Pen = CanvasRenderingContext2D;

/** From cells to the pixels of a canvas. */
export class Projection {
  readonly cell: number;

  constructor(
    private readonly viewport: Viewport,
    readonly ratio: number,
  ) {
    this.cell = viewport.cell_size * ratio;
  }

  x(column: number): number {
    return Math.round((column - this.viewport.corner[0]) * this.cell);
  }

  y(row: number): number {
    return Math.round((row - this.viewport.corner[1]) * this.cell);
  }

  box(column: number, row: number, columns = 1, rows = 1): [number, number, number, number] {
    const [x, y] = [this.x(column), this.y(row)];
    return [x, y, this.x(column + columns) - x, this.y(row + rows) - y];
  }
}

const scratch = document.createElement("canvas");

export function paintGround(pen: Pen, sketch: Sketch, to: Projection): void {
  paintPixels(pen, sketch.ground, sketch, to);
  const hasRoom = sketch.block === 1 && to.cell >= LEAST_FOR_ROUND_GRASS;
  if (sketch.cover.length > 0 && hasRoom) paintGrass(pen, sketch, to);
  else if (sketch.cover.length > 0) paintPixels(pen, sketch.cover, sketch, to);
  if (hasRoom && to.cell >= LEAST_FOR_LINES * to.ratio) paintLines(pen, sketch, to);
}

function paintPixels(pen: Pen, bytes: Sketch["ground"], sketch: Sketch, to: Projection): void {
  const { corner, block, pixels } = sketch;
  if (scratch.width < pixels[0]) scratch.width = pixels[0];
  if (scratch.height < pixels[1]) scratch.height = pixels[1];
  const image = new ImageData(new Uint8ClampedArray(bytes.buffer), ...pixels);
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = to.cell * block < 1;
  pen.drawImage(
    scratch,
    0,
    0,
    ...pixels,
    ...to.box(...corner, pixels[0] * block, pixels[1] * block),
  );
}

// Each stretch of a row is one bar, whose corners are round where no other grass touches them.
function paintGrass(pen: Pen, { cover, corner, pixels }: Sketch, to: Projection): void {
  const [colours, [columns, rows]] = [new Uint32Array(cover.buffer), pixels];
  const at = (x: number, y: number): number =>
    x < 0 || x >= columns ? 0 : (colours[y * columns + x] ?? 0);
  const radius = (x: number, y: number, dx: number, dy: number): number =>
    at(x + dx, y) || at(x, y + dy) ? 0 : 0.36 * to.cell;
  for (let y = 0; y < rows; y++) {
    for (let first = 0, last = 0; first < columns; first = ++last) {
      const colour = at(first, y);
      if (colour === 0) continue;
      while (at(last + 1, y) === colour) last++;
      const top = [radius(first, y, -1, -1), radius(last, y, 1, -1)];
      const radii = [...top, radius(last, y, 1, 1), radius(first, y, -1, 1)];
      pen.fillStyle = `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255})`;
      pen.beginPath();
      pen.roundRect(...to.box(corner[0] + first, corner[1] + y, last + 1 - first), radii);
      pen.fill();
    }
  }
}

function paintLines(pen: Pen, { corner, pixels }: Sketch, to: Projection): void {
  const [x, y, width, height] = to.box(...corner, ...pixels);
  pen.fillStyle = "rgb(0 0 0 / 13%)";
  for (let it = 1; it < pixels[0]; it++) pen.fillRect(to.x(corner[0] + it), y, 1, height);
  for (let it = 1; it < pixels[1]; it++) pen.fillRect(x, to.y(corner[1] + it), width, 1);
}

/** Each figure is `behind` its cell by that share of its step, which `steps` has in pairs. */
export function paintFigures(
  pen: Pen,
  sketch: Sketch,
  to: Projection,
  steps?: Float32Array,
  behind = 0,
): void {
  const figures = new Uint32Array(sketch.figures.buffer);
  // A crowd leaves more of the ground in sight.
  const isCrowded = figures.length / FIGURE > 0.4 * sketch.pixels[0] * sketch.pixels[1];
  const side = Math.ceil(to.cell * (isCrowded ? 0.85 : to.cell < 14 * to.ratio ? 1.25 : 1.05));
  const margin = (1 - side / to.cell) / 2;
  for (let at = 0, step = 0; at < figures.length; at += FIGURE, step += 2) {
    const x = (figures[at] ?? 0) + margin - behind * (steps?.[step] ?? 0);
    const y = (figures[at + 1] ?? 0) + margin - behind * (steps?.[step + 1] ?? 0);
    pen.drawImage(sprite(figures[at + 2] ?? 0, figures[at + 3] ?? 0, side), to.x(x), to.y(y));
  }
}
