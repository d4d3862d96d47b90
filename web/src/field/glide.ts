// At slow speeds, each animal glides from the cell of the tick before.

import type { Sketch, Status } from "../engine/types";
import { FIGURE } from "./paint";

const FASTEST = 20;
const LONGEST_MS = 350;
const ZOMBIE_ID = 2 ** 32 - 1;

export class Glide {
  /** How far each figure has come, across and down. */
  steps: Float32Array | undefined;
  private sketch: Sketch | undefined;
  private tick = NaN;
  private before: Sketch | undefined;
  private began = 0;
  private duration = 0;

  show(sketch: Sketch, status: Status, mayMove: boolean): void {
    if (sketch === this.sketch) return;
    if (status.tick !== this.tick) {
      const rate = status.is_paused ? 5 : Number(status.speed);
      const glides = mayMove && rate <= FASTEST && Math.abs(status.tick - this.tick) === 1;
      this.before = glides ? this.sketch : undefined;
      [this.began, this.duration] = [performance.now(), Math.min(1000 / rate, LONGEST_MS)];
    }
    [this.sketch, this.tick] = [sketch, status.tick];
    this.steps = this.before && stepsBetween(this.before, sketch);
  }

  /** The share of the way that is still to go. */
  behind(): number {
    return this.steps ? Math.max(1 - (performance.now() - this.began) / this.duration, 0) : 0;
  }
}

function stepsBetween(before: Sketch, after: Sketch): Float32Array | undefined {
  const [from, to] = [
    new Uint32Array(before.figures.buffer),
    new Uint32Array(after.figures.buffer),
  ];
  const places = new Map<number | undefined, number>();
  for (let at = 0; at < from.length; at += FIGURE) places.set(from[at + 4], at);
  places.delete(ZOMBIE_ID);
  const steps = new Float32Array((2 * to.length) / FIGURE);
  for (let at = 0; at < to.length; at += FIGURE) {
    const was = places.get(to[at + 4]);
    if (was === undefined) continue;
    after.size.forEach((side, axis) => {
      const step = (to[at + axis] ?? 0) - (from[was + axis] ?? 0);
      // The short way, which may be round the torus.
      steps[(2 * at) / FIGURE + axis] = step - side * Math.round(step / side);
    });
  }
  return steps.some((step) => step !== 0) ? steps : undefined;
}
