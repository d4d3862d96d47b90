import type { VNode } from "preact";
import { choose } from "../actions";
import type { Count } from "../engine/types";
import { DARK, SHAPES } from "../field/shapes";
import { isPanning, known, outline, status } from "../state";

const GRASS = {
  body: "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4",
  face: "",
};

/** They are also the legend, and the tools that add more. */
export function Counts(): VNode {
  const { tick, counts } = known(status);
  const inHand = isPanning.value ? "" : JSON.stringify(known(outline).tool);
  return (
    <div class="counts" role="group" aria-label="Counts. Choose one to add more with a click">
      <span class="tick">{`tick ${tick}`}</span>
      {counts.map((count) => (
        <button
          type="button"
          title={`A click on the field adds ${count.name}`}
          aria-pressed={JSON.stringify(count.tool) === inHand}
          onClick={() => choose(count.tool)}
        >
          <Mark shape={count.shape} colour={count.colour} />
          <span
            style={{ minWidth: `${count.name.length + 4}ch` }}
          >{`${count.name} ${count.count}`}</span>
        </button>
      ))}
    </div>
  );
}

function Mark({ shape, colour }: Pick<Count, "shape" | "colour">): VNode {
  const { body, face } = SHAPES[shape ?? -1] ?? GRASS;
  return (
    <svg class="mark" viewBox="-3 -3 30 30" aria-hidden="true">
      <path d={body} fill={colour} />
      <path d={face} fill={DARK} />
    </svg>
  );
}
