// Using the tool and moving the view, with a mouse, fingers or the arrow keys.

import { signal } from "@preact/signals";
import { runInDrag } from "../actions";
import { noteAddress } from "../address";
import type { Cell } from "../engine/types";
import { isEmbedded, isPanning } from "../state";
import { type Pair, both, cellAt, nearestCell, pan, reveal, room, zoom } from "./camera";

// Until a finger has moved so far, a second one may yet make a pinch of it.
const SLACK = 10;
const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The cell under the pointer, or where the keys have moved to. */
export const cursor = signal<Cell>();

export class Pointing {
  private readonly points = new Map<number, Pair>();
  private mode: "idle" | "undecided" | "drawing" | "moving" = "idle";
  private pressedAt: Pair = [0, 0];
  private last: Cell | undefined;

  down(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pressedAt = pointOf(event);
    this.points.set(event.pointerId, this.pressedAt);
    if (this.points.size > 1 || event.button !== 0 || isPanning.value) this.mode = "moving";
    else if (event.pointerType === "touch") this.mode = "undecided";
    else this.press(cellAt(this.pressedAt));
  }

  move(event: PointerEvent): void {
    const [point, before] = [pointOf(event), this.points.get(event.pointerId)];
    if (event.pointerType !== "touch") moveCursor(cellAt(point));
    if (!before) return;
    this.points.set(event.pointerId, point);
    if (this.mode === "undecided" && distance(point, this.pressedAt) > SLACK) {
      this.press(cellAt(this.pressedAt));
    }
    if (this.mode === "drawing") this.drag(cellAt(point));
    if (this.mode !== "moving") return;
    const other = [...this.points.values()].find((it) => it !== point);
    if (other) zoom(distance(point, other) / Math.max(distance(before, other), 1), other);
    pan(both((axis) => (point[axis] - before[axis]) / this.points.size));
  }

  up(event: PointerEvent): void {
    if (!this.points.delete(event.pointerId) || this.points.size > 0) return;
    if (this.mode === "undecided" && event.type === "pointerup") this.press(cellAt(this.pressedAt));
    this.lift();
  }

  wheel(event: WheelEvent): void {
    // In a frame, the wheel is for the page round it.
    if (isEmbedded.value && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
    zoom(2 ** (-Math.min(Math.max(pixels, -200), 200) / 300), pointOf(event));
  }

  key(event: KeyboardEvent): void {
    const [arrow, cell] = [ARROWS[event.key], cursor.value ?? middle()];
    if (arrow) {
      const stride = cursor.value ? (event.shiftKey ? 10 : 1) : 0;
      cursor.value = nearestCell(cell.x + stride * arrow[0], cell.y + stride * arrow[1]);
      reveal(cursor.value);
      if (this.mode === "drawing") this.drag(cursor.value);
    } else if (event.key === "Enter" || event.key === "d") {
      const wasDrawing = this.mode === "drawing";
      if (!wasDrawing) this.press((cursor.value = cell));
      if (wasDrawing || event.key === "Enter") this.lift();
    } else return;
    event.preventDefault();
  }

  lift(): void {
    if (this.mode === "drawing") noteAddress();
    this.mode = "idle";
  }

  private press(cell: Cell | undefined): void {
    [this.mode, this.last] = [cell ? "drawing" : "moving", cell];
    if (cell) runInDrag({ Press: cell });
  }

  private drag(to: Cell | undefined): void {
    if (to && !isSame(to, this.last)) runInDrag({ Drag: { from: this.last, to } });
    this.last = to;
  }
}

function moveCursor(cell: Cell | undefined): void {
  if (!isSame(cell, cursor.value)) cursor.value = cell;
}

function middle(): Cell {
  return cellAt(both((axis) => room.value[axis] / 2)) ?? { x: 0, y: 0 };
}

function isSame(one: Cell | undefined, other: Cell | undefined): boolean {
  return one?.x === other?.x && one?.y === other?.y;
}

function pointOf(event: MouseEvent): Pair {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function distance(one: Pair, other: Pair): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
