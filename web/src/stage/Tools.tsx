import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { choose, run } from "../actions";
import type { Tool } from "../engine/types";
import { fit, isZoomed, zoom } from "../field/camera";
import { Button } from "../parts/Button";
import { dialog, isPanning, known, outline, status } from "../state";

const hasSelection = computed(() => status.value?.selection !== undefined);

export function Tools(): VNode {
  const { tool, has_grass, has_species, can_redo, branches } = known(outline);
  const holds = (it: Tool): boolean => tool === it && !isPanning.value;
  const pick = (it: Tool): { isPressed: boolean; run: () => void } => ({
    isPressed: holds(it),
    run: () => choose(it),
  });
  const togglePanning = (): void => void (isPanning.value = !isPanning.value);
  return (
    <div class="tools" role="group" aria-label="Tools">
      <Button icon="erase" label="Erase" {...pick("Erase")} />
      {has_species && <Button icon="follow" label="Follow" {...pick("Follow")} />}
      {has_grass && (
        <Button
          icon="stamp"
          label="Stamp"
          {...pick("Stamp")}
          run={() => (dialog.value = "stamp")}
        />
      )}
      <Button icon="select" label="Select" {...pick("Select")} />
      <Button icon="move" label="Pan" isPressed={isPanning.value} run={togglePanning} />
      <span class="more-tools">
        {has_grass && (holds("Stamp") || holds("Select")) && <PatternTools />}
        {holds("Select") && (
          <Button label="Clear" disabled={!hasSelection.value} run={() => run("Clear")} />
        )}
      </span>
      {branches.length > 0 && (
        <Button icon="branches" label="Branches" isBare run={() => (dialog.value = "branches")} />
      )}
      <Button icon="undo" label="Undo" isBare run={() => run("Undo")} />
      <Button icon="redo" label="Redo" isBare disabled={!can_redo} run={() => run("Redo")} />
      <Button icon="zoomOut" label="Zoom out" isBare class="zoom" run={() => zoom(1 / 1.5)} />
      <Button icon="zoomIn" label="Zoom in" isBare run={() => zoom(1.5)} />
      <Button icon="fit" label="Fit the field" isBare disabled={!isZoomed.value} run={fit} />
    </div>
  );
}

function PatternTools(): VNode {
  const { tool, stamp } = known(outline);
  return tool === "Stamp" ? (
    <>
      <Button label="Turn" run={() => run("TurnStamp")} />
      <Button label="Mirror" run={() => run("FlipStamp")} />
    </>
  ) : (
    <>
      <Button label="Copy" run={() => run("Copy")} />
      <Button label="Cut" disabled={!hasSelection.value} run={() => run("Cut")} />
      <Button label="Paste" disabled={!stamp} run={() => choose("Stamp")} />
    </>
  );
}
