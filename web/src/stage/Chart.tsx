import type { VNode } from "preact";
import { act } from "../actions";
import { Plot } from "../parts/Plot";
import { chart, known } from "../state";

export function Chart(): VNode {
  const { subjects, subject, ticks, strips } = known(chart);
  return (
    <section class="chart" aria-label="Chart">
      {subjects.length > 1 && (
        <select
          aria-label="What the chart shows"
          onChange={(event) => act({ Chart: event.currentTarget.selectedIndex })}
        >
          {subjects.map((name, place) => (
            <option selected={place === subject}>{name}</option>
          ))}
        </select>
      )}
      <div class="strips">
        {strips.map((lines) => (
          <Plot ticks={ticks} lines={lines} />
        ))}
      </div>
    </section>
  );
}
