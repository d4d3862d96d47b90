// The shapes of animals, as SVG paths in a square of 24. The engine says which each species has.

export interface Shape {
  body: string;
  /** Drawn dark, over the body. */
  face: string;
}

export const DARK = "#14170f";

function disc(x: number, y: number, across: number, down = across): string {
  const arc = `a${across} ${down} 0 1 0`;
  return `M${x - across} ${y}${arc} ${2 * across} 0${arc} ${-2 * across} 0z`;
}

const PLAIN = [
  disc(12, 12, 9),
  "M12 1.5 23 21H1z",
  "M12 .5 23 12 12 23.5 1 12z",
  "M3.5 3.5h17v17h-17z",
  "M12 .8l3.4 7.3 8 1-5.9 5.5 1.5 7.9-7-3.9-7 3.9 1.5-7.9L.6 9.1l8-1z",
  "M8 1.5h8V8h6.5v8H16v6.5H8V16H1.5V8H8z",
  "M12 22.5 1 3h22z",
  "M2 3h20l-6 9 6 9H2l6-9z",
];
const WOOL = [0, 1, 2, 3, 4, 5, 6].map((tuft) => {
  const angle = (2 * Math.PI * tuft) / 7;
  return disc(12 + 6.2 * Math.sin(angle), 12 - 6.2 * Math.cos(angle), 4.6);
});
const SHEEP = {
  body: WOOL.join("") + disc(12, 12, 6),
  face: disc(12, 13.8, 3, 4) + disc(8, 11.4, 2.1, 1.1) + disc(16, 11.4, 2.1, 1.1),
};
const WOLF = {
  body: "M3 1l6 5.5h6L21 1l1.5 12L12 23.5 1.5 13z",
  face: "M6 10.5l4.5 2-3 1.5zM18 10.5l-4.5 2 3 1.5z" + disc(12, 18.5, 1.7, 1.4),
};
const ZOMBIE = {
  body: "M3 22.5V11a9 9 0 0 1 18 0v11.5l-4.5-3.5-4.5 3.5L7.5 19z",
  face: disc(8.5, 10.5, 2) + disc(15.5, 10.5, 2),
};

export const SHAPES: Shape[] = [
  ...["", disc(12, 12, 3)].flatMap((face) => PLAIN.map((body) => ({ body, face }))),
  SHEEP,
  WOLF,
  ZOMBIE,
];

const MOST_SPRITES = 2000;
const sprites = new Map<number, HTMLCanvasElement>();

/** `side` is in whole pixels of the device. */
export function sprite(shape: number, colour: number, side: number): HTMLCanvasElement {
  const key = (side * SHAPES.length + shape) * 2 ** 24 + colour;
  let canvas = sprites.get(key);
  if (!canvas) {
    if (sprites.size > MOST_SPRITES) sprites.clear();
    canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    draw(canvas, SHAPES[shape], `#${colour.toString(16).padStart(6, "0")}`);
    sprites.set(key, canvas);
  }
  return canvas;
}

function draw(canvas: HTMLCanvasElement, shape: Shape | undefined, colour: string): void {
  const pen = canvas.getContext("2d");
  if (!pen || !shape) return;
  const body = new Path2D(shape.body);
  pen.scale(canvas.width / 26, canvas.width / 26);
  pen.translate(1, 1);
  Object.assign(pen, { lineJoin: "round", lineWidth: 2.2, strokeStyle: DARK, fillStyle: colour });
  pen.stroke(body);
  pen.fill(body);
  // On a few pixels a face would only darken the colour.
  pen.globalAlpha = canvas.width < 9 ? 0.3 : 0.85;
  pen.fillStyle = DARK;
  pen.fill(new Path2D(shape.face));
}
