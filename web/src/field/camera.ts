// Which part of the world the canvas shows.

import { computed, effect, signal } from "@preact/signals";
import type { Cell, Viewport } from "../engine/types";
import { sketch } from "../state";

export type Pair = [number, number];

const LARGEST_CELL = 96;

/** Of the canvas, in CSS pixels. */
export const room = signal<Pair>([900, 400]);
const [columns, rows] = [0, 1].map((axis) => computed(() => sketch.value?.size[axis] ?? 1000));
const world = computed((): Pair => [columns?.value ?? 1, rows?.value ?? 1]);
/** Without one, the whole world is fitted. */
const closeUp = signal<{ cellSize: number; corner: Pair }>();

export const isZoomed = computed(() => closeUp.value !== undefined);
const fitting = computed(() => Math.min(...both((axis) => room.value[axis] / world.value[axis])));

export const viewport = computed((): Viewport => {
  const cell_size = Math.max(closeUp.value?.cellSize ?? 0, fitting.value);
  const extent = both((axis) => room.value[axis] / cell_size);
  const corner = both((axis) => {
    const spare = world.value[axis] - extent[axis];
    return spare < 0 ? spare / 2 : Math.min(Math.max(closeUp.value?.corner[axis] ?? 0, 0), spare);
  });
  return { corner, extent, cell_size };
});

effect(() => {
  if (world.value) fit();
});

export function both(along: (axis: 0 | 1) => number): Pair {
  return [along(0), along(1)];
}

export function fit(): void {
  closeUp.value = undefined;
}

/** Keeps still what is at `point`, or else in the middle. */
export function zoom(factor: number, point = both((axis) => room.value[axis] / 2)): void {
  const { corner, cell_size } = viewport.value;
  const cellSize = Math.min(cell_size * factor, LARGEST_CELL);
  const moved = both((axis) => corner[axis] + point[axis] / cell_size - point[axis] / cellSize);
  closeUp.value = cellSize > fitting.value ? { cellSize, corner: moved } : undefined;
}

/** Moves the world by so many pixels. */
export function pan(by: number[]): void {
  const { corner, cell_size: cellSize } = viewport.value;
  if (!isZoomed.value) return;
  closeUp.value = { cellSize, corner: both((axis) => corner[axis] - (by[axis] ?? 0) / cellSize) };
}

export function reveal({ x, y }: Cell): void {
  const { corner, extent, cell_size } = viewport.peek();
  const offset = both((axis) => (axis === 0 ? x : y) + 0.5 - corner[axis]);
  if (([0, 1] as const).every((axis) => offset[axis] > 0 && offset[axis] < extent[axis])) return;
  pan(both((axis) => (extent[axis] / 2 - offset[axis]) * cell_size));
}

export function cellAt(point: Pair): Cell | undefined {
  const { corner, cell_size } = viewport.value;
  const [x, y] = both((axis) => Math.floor(corner[axis] + point[axis] / cell_size));
  return x >= 0 && y >= 0 && x < world.value[0] && y < world.value[1] ? { x, y } : undefined;
}

export function nearestCell(x: number, y: number): Cell {
  const within = (place: number, side: number): number => Math.min(Math.max(place, 0), side - 1);
  return { x: within(Math.floor(x), world.value[0]), y: within(Math.floor(y), world.value[1]) };
}
