import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Made, Row, SweepProgress } from "../engine/types";
import { download } from "../files";
import { Arrived, Picture } from "../parts/Arrived";
import { Button } from "../parts/Button";
import { known, outline, sweepFile } from "../state";
import { failure, progress, startSweep, stopSweep } from "./sweeping";

const ORDINALS = ["First", "Second"];
const SUGGESTED_VALUES = 5;

export function Sweep(): VNode {
  const opened = sweepFile.value;
  // It is never submitted, since a frame may forbid that.
  const fields = useRef<HTMLFormElement>(null);
  const start = (): void => {
    const form = new FormData(fields.current ?? undefined);
    const typed = (name: string): string | undefined =>
      (form.get(name) as string | null) ?? undefined;
    const pairs = ORDINALS.map((it): [string, string] => [
      typed(it) ?? "",
      typed(`${it} values`) ?? "",
    ]);
    startSweep({ vary: pairs.filter(([key]) => key), runs: typed("runs"), ticks: typed("ticks") });
  };
  return (
    <form class="sweep" ref={fields} onSubmit={(event) => event.preventDefault()}>
      {opened ? (
        <p class="row">
          {opened.kind === "Design" ? "The combinations are those of" : "This repeats the study in"}{" "}
          {opened.file.name}.
          <Button label="Leave it out" run={() => (sweepFile.value = undefined)} />
        </p>
      ) : (
        <>
          <p class="hint">
            Runs every combination of values with many seeds, from the present settings and without
            what you drew. Write values as 1,2,5 or as FROM:TO:STEP.
          </p>
          {ORDINALS.map((ordinal) => (
            <Factor key={known(outline).title + ordinal} ordinal={ordinal} />
          ))}
        </>
      )}
      <div class="row">
        {opened?.kind !== "Study" && <Amounts />}
        <Button label="Run the sweep" class="primary" run={start} />
      </div>
      {failure.value && <pre role="alert">{failure.value}</pre>}
      {progress.value && <Results progress={progress.value} />}
    </form>
  );
}

function Amounts(): VNode {
  return (
    <>
      <label>
        Seeds <input type="text" name="runs" inputMode="numeric" size={4} defaultValue="10" />
      </label>
      <label>
        Ticks <input type="text" name="ticks" inputMode="numeric" size={6} defaultValue="300" />
      </label>
    </>
  );
}

function Factor({ ordinal }: { ordinal: string }): VNode {
  const { groups } = known(outline);
  const rows = groups.flatMap((group) => group.rows).filter((row) => row.is_setting);
  const usual = ordinal === ORDINALS[0] ? rows.find((row) => row.stop > 0) : undefined;
  const [[key, values], choose] = useState([usual?.key ?? "", suggested(usual)]);
  const take = (key: string): void => choose([key, suggested(rows.find((row) => row.key === key))]);
  return (
    <div class="factor">
      <select
        name={ordinal}
        aria-label={`${ordinal} setting`}
        value={key}
        onChange={(event) => take(event.currentTarget.value)}
      >
        <option value="">No {ordinal.toLowerCase()} setting</option>
        {groups.flatMap(({ name, rows: own }) =>
          own.map(
            (row) =>
              rows.includes(row) && <option value={row.key}>{`${name}: ${row.label}`}</option>,
          ),
        )}
      </select>
      <input
        type="text"
        name={`${ordinal} values`}
        aria-label={`${ordinal} values`}
        disabled={!key}
        value={values}
        onInput={(event) => choose([key, event.currentTarget.value])}
      />
    </div>
  );
}

function suggested(row: Row | undefined): string {
  if (!row || row.stops.length === 0) return row?.value ?? "";
  const gap = (row.stops.length - 1) / (SUGGESTED_VALUES - 1);
  const stops = Array.from(
    { length: SUGGESTED_VALUES },
    (_, it) => row.stops[Math.round(it * gap)],
  );
  return [...new Set(stops)].join(",");
}

function Results({ progress: { done, runs, notes, files } }: { progress: SweepProgress }): VNode {
  const [made, setMade] = useState<Made>();
  return (
    <>
      <p class="row">
        {files.length === 0 && <progress aria-label="Runs done" value={done} max={runs || 1} />}
        <span>{runs > 0 && `${done} of ${runs} runs`}</span>
        {files.length === 0 && (
          <Button label="Stop" run={() => stopSweep(`Stopped after ${done} of ${runs} runs.`)} />
        )}
        {files.map((file) => (
          <Button icon="download" label={file.name} run={() => [download(file), setMade(file)]} />
        ))}
      </p>
      {made && files.includes(made) && <Arrived key={made} file={made} />}
      {notes.map((note) => (
        <pre class="note">{note.text}</pre>
      ))}
      {files.map(
        ({ name, bytes }) =>
          name.endsWith(".svg") && (
            <Picture
              bytes={bytes}
              type="image/svg+xml"
              alt={`The figure ${name}; the tables have its numbers`}
            />
          ),
      )}
    </>
  );
}
