import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, run } from "../actions";
import type { ComparedRun, ComparisonView } from "../engine/types";
import { Button } from "../parts/Button";
import { Plot, colourOf } from "../parts/Plot";
import { comparison, known } from "../state";

export function Compare(): VNode {
  const shown = known(comparison);
  const { runs, seeds, is_repeated, percent } = shown;
  return (
    <div class="compare">
      <p class="row">
        <Button
          label={runs.length === 0 ? "Keep this run as the control" : "Keep this run too"}
          class="primary"
          run={() => run({ Compare: "Keep" })}
        />
        <Button
          label={`Repeat with ${seeds} seeds`}
          isPressed={is_repeated}
          disabled={runs.length === 0}
          run={() => run({ Compare: "RepeatOrStop" })}
        />
        {percent !== undefined && <progress aria-label="Repeats done" value={percent} max={100} />}
      </p>
      {runs.length < 2 && (
        <ol class="steps">
          <li>Let the run go on for as long as you want to compare, and keep it as the control.</li>
          <li>Change one thing under Sliders, press Restart, and keep that run too.</li>
          <li>Repeat both with {seeds} seeds, to see whether the difference is more than luck.</li>
        </ol>
      )}
      {runs.length > 0 && <Results shown={shown} />}
    </div>
  );
}

function Results({ shown }: { shown: ComparisonView }): VNode {
  const { runs, ticks, columns, column, at_end, is_repeated } = shown;
  const lines = runs.map(({ letter, ink, band: [low, values, high] }) => ({
    name: letter,
    ink,
    values,
    band: [low, high] as [typeof low, typeof high],
  }));
  return (
    <>
      <p class="row">
        <select
          aria-label="What to compare"
          value={column}
          onChange={(event) => act({ Compare: { column: event.currentTarget.value, at_end } })}
        >
          {columns.map((name) => (
            <option>{name}</option>
          ))}
        </select>
        <select
          aria-label="When to compare it"
          onChange={(it) =>
            act({ Compare: { column, at_end: it.currentTarget.selectedIndex > 0 } })
          }
        >
          <option selected={!at_end}>on average over time</option>
          <option selected={at_end}>at the end</option>
        </select>
      </p>
      <Plot ticks={ticks} lines={lines} />
      {is_repeated && <p class="hint">These are {shown.about_bands}.</p>}
      <ul class="compared">
        {runs.map((compared, place) => (
          <Kept key={compared.letter + compared.label} compared={compared} place={place} />
        ))}
      </ul>
    </>
  );
}

function Kept({ compared, place }: { compared: ComparedRun; place: number }): VNode {
  const { letter, label, scenario, ink, score, verdict, caveat } = compared;
  const { column, at_end } = known(comparison);
  const [isAsking, ask] = useState(false);
  return (
    <li style={{ borderColor: colourOf(ink) }}>
      <div>
        <b>
          {letter}: {label} {scenario && <mark>in {scenario}</mark>}
        </b>
        <p>{`${column}, ${at_end ? "at the end" : "on average"}: ${score}${verdict ? `; ${verdict}` : ""}`}</p>
        {caveat && <p class="hint">{caveat}</p>}
      </div>
      <Button
        label={isAsking ? "Keep it" : `Show ${letter}`}
        run={() => (isAsking ? ask(false) : run({ Compare: { ReturnTo: place } }))}
      />
      <Button
        label={isAsking ? `Drop ${letter} for good` : `Drop ${letter}`}
        run={() => (isAsking ? run({ Compare: { Drop: place } }) : ask(true))}
      />
    </li>
  );
}
