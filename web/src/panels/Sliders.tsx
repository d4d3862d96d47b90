import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { act, attempt } from "../actions";
import type { Row, SettingGroup } from "../engine/types";
import { Button } from "../parts/Button";
import { FileButton } from "../parts/FileButton";
import { isEmbedded, known, outline } from "../state";

export function Sliders(): VNode {
  const all = known(outline).groups.map((group, place) => ({ group, place }));
  const isOfRun = ({ group }: { group: SettingGroup }): boolean => !group.rows[0]?.is_setting;
  const shown = [...all.filter((it) => !isOfRun(it)), ...all.filter(isOfRun)];
  return (
    <div class="sliders">
      {" "}
      {(isEmbedded.value ? onlySliders(shown) : shown).map(({ group, place }) => (
        <section class="group" key={group.name}>
          <h2>{group.name}</h2>
          {group.rows.map((row) => (
            <Setting key={row.key} row={row} group={group.name} />
          ))}
          {group.has_more && (
            <Button label="More settings" class="quiet" run={() => act({ Unfold: place })} />
          )}
        </section>
      ))}
    </div>
  );
}

// Where the scenario has parameters with sliders, those are what its author means to be moved.
function onlySliders<T extends { group: SettingGroup }>(all: T[]): T[] {
  const sliding = all.map((it) => {
    const rows = it.group.rows.filter((row) => row.is_setting && row.stops.length > 0);
    return { ...it, group: { ...it.group, rows, has_more: false } };
  });
  const kept = sliding.filter((it) => it.group.rows.length > 0);
  return kept[0]?.group.name === "Parameters" ? kept.slice(0, 1) : kept;
}

function Setting({ row, group }: { row: Row; group: string }): VNode {
  const [id, { pending, slip, hold, set }] = [useId(), useSetting(row)];
  const [text, name] = [pending?.text ?? row.value, `${group}: ${row.label}`];
  const slide = (stop: number): void => hold({ text: row.stops[stop] ?? "", stop });
  const named = { id, "aria-label": name, "aria-describedby": `${id}-meaning` };
  return (
    <div class={row.is_changed ? "setting changed" : "setting"} title={row.meaning}>
      <label for={id}>{row.label}</label>
      {row.stops.length > 0 && (
        <input
          type="range"
          aria-label={`${name}, slider`}
          aria-valuetext={text}
          max={row.stops.length - 1}
          value={pending?.stop ?? row.stop}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
          onChange={(event) => set(row.stops[event.currentTarget.valueAsNumber] ?? "")}
        />
      )}
      {row.choices.length > 0 ? (
        <select {...named} value={text} onChange={(event) => set(event.currentTarget.value)}>
          {row.choices.map((choice) => (
            <option>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...named}
          type="text"
          aria-invalid={slip !== undefined}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          value={text}
          onInput={(event) => hold({ text: event.currentTarget.value })}
          onChange={(event) => set(event.currentTarget.value)}
          onBlur={() => slip && hold(undefined)}
        />
      )}
      {row.takes_file && <FileButton label="Choose a file" use={([file]) => set(file)} />}
      <p id={`${id}-meaning`} class="meaning">
        {row.meaning}
      </p>
      {slip && <pre role="alert">{slip}</pre>}
    </div>
  );
}

/** What is typed or held, until the engine has taken it. */
interface Pending {
  text: string;
  stop?: number;
}

interface Changing {
  pending?: Pending;
  slip?: string;
  hold: (pending: Pending | undefined) => void;
  set: (value: string) => void;
}

function useSetting(row: Row): Changing {
  const [pending, hold] = useState<Pending>();
  const [slip, setSlip] = useState<string>();
  const settle = (): void => {
    hold(undefined);
    setSlip(undefined);
  };
  useEffect(settle, [row.value]);
  const set = (value: string): void => {
    const field = document.activeElement;
    attempt({ Enter: [row.key, value] }).then(settle, (refusal: Error) => {
      setSlip(refusal.message);
      if (!(field instanceof HTMLInputElement && field.value === value && field.matches(":focus")))
        hold(undefined);
    });
  };
  return { pending, slip, hold, set };
}
