import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { run, runInDrag } from "../actions";
import { Button } from "../parts/Button";
import { known, status } from "../state";

export function Timeline(): VNode {
  const { is_paused, speed, rate } = known(status);
  const pace = speed !== "max" ? `${speed}/s` : rate ? `${Math.round(rate)}/s` : speed;
  return (
    <div class="timeline" role="group" aria-label="Time">
      <Button
        icon={is_paused ? "play" : "pause"}
        label={is_paused ? "Play" : "Pause"}
        class="primary play"
        run={() => run(is_paused ? "Resume" : "Pause")}
      />
      <Button icon="back" label="Step back" isBare run={() => run({ Step: -1 })} />
      <Button icon="forward" label="Step forward" isBare run={() => run({ Step: 1 })} />
      <Scrubber />
      <Button icon="minus" label="Slower" isBare run={() => run("Slower")} />
      <span class="speed" title="Ticks a second">
        {pace}
      </span>
      <Button icon="plus" label="Faster" isBare run={() => run("Faster")} />
      <Button icon="restart" label="Restart" class="again restart" run={() => run("Restart")} />
      <Button icon="dice" label="New seed" class="again" run={() => run("NewSeed")} />
    </div>
  );
}

function Scrubber(): VNode {
  const { tick, destination, furthest, marks, is_far } = known(status);
  const [held, hold] = useState<number>();
  if (is_far && held === undefined) {
    return (
      <div class="scrubber row">
        <progress aria-label={`Going to t=${destination}`} value={tick} max={destination} />
        <span>{`going to t=${destination}`}</span>
        <Button label="Stop" run={() => run("Stay")} />
      </div>
    );
  }
  const drag = (to: number): void => {
    hold(to);
    runInDrag({ GoTo: to });
  };
  const drop = (to: number): void => {
    hold(undefined);
    run({ GoTo: to });
  };
  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label="Timeline"
        max={Math.max(furthest, 1)}
        value={held ?? destination}
        onInput={(event) => drag(event.currentTarget.valueAsNumber)}
        onChange={(event) => drop(event.currentTarget.valueAsNumber)}
        // A drag that ends where it began is no change.
        onPointerUp={() => held !== undefined && drop(held)}
      />
      <div class="marks">
        {marks.map((mark) => (
          <i style={{ left: `${(100 * mark) / Math.max(furthest, 1)}%` }} />
        ))}
      </div>
    </div>
  );
}
