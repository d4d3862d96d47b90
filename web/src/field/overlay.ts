// What is drawn over the animals: the selection, the stamp, the cursor and the trail.

import type { Cell, Followed, Outline, Status } from "../engine/types";
import type { Pen, Projection } from "./paint";

const MARK = "#ffe066";

export function paintOverlay(
  pen: Pen,
  to: Projection,
  { selection, followed }: Status,
  { tool, stamp }: Outline,
  cursor: Cell | undefined,
): void {
  pen.save();
  Object.assign(pen, { strokeStyle: MARK, fillStyle: MARK, lineWidth: 2 * to.ratio });
  if (followed) paintTrail(pen, to, followed);
  if (cursor) pen.strokeRect(...to.box(cursor.x, cursor.y));
  if (selection) {
    const [first, last] = selection;
    pen.setLineDash([6 * to.ratio, 4 * to.ratio]);
    pen.strokeRect(...to.box(first.x, first.y, last.x + 1 - first.x, last.y + 1 - first.y));
  }
  if (cursor && tool === "Stamp") {
    pen.globalAlpha = 0.6;
    for (const [x, y] of stamp ?? []) pen.fillRect(...to.box(cursor.x + x, cursor.y + y));
  }
  pen.restore();
}

function paintTrail(pen: Pen, to: Projection, { trail, is_alive }: Followed): void {
  const middle = ({ x, y }: Cell): [number, number] => [to.x(x + 0.5), to.y(y + 0.5)];
  trail.forEach((cell, place) => {
    const isLast = place === trail.length - 1;
    const radius = isLast ? Math.max(0.9 * to.cell, 8 * to.ratio) : Math.max(0.16 * to.cell, 1.5);
    pen.globalAlpha = isLast && !is_alive ? 0.5 : 0.25 + (0.75 * (place + 1)) / trail.length;
    pen.beginPath();
    pen.arc(...middle(cell), radius, 0, 2 * Math.PI);
    if (isLast) pen.stroke();
    else pen.fill();
  });
  pen.globalAlpha = 1;
}
