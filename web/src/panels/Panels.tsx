import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { TABS, tab } from "../state";
import { Compare } from "./Compare";
import { Edit } from "./Edit";
import { Questions } from "./Questions";
import { Rules } from "./Rules";
import { Sliders } from "./Sliders";
import { Sweep } from "./Sweep";

const PANELS = { Sliders, Rules, Questions, Edit, Compare, Sweep };

export function Panels(): VNode {
  // A panel is made when it is first shown, and then keeps its state.
  const seen = useRef(new Set<string>()).current.add(tab.value);
  const panel = (name: (typeof TABS)[number]): VNode => {
    const Panel = PANELS[name];
    return (
      <div
        class="panel"
        id={`panel-${name}`}
        role="tabpanel"
        aria-labelledby={`tab-${name}`}
        tabIndex={0}
        hidden={name !== tab.value}
      >
        {seen.has(name) && <Panel />}
      </div>
    );
  };
  return (
    <section class="panels" aria-label="Experiment">
      <div role="tablist" onKeyDown={steer}>
        {TABS.map((name) => (
          <button
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls={`panel-${name}`}
            aria-selected={name === tab.value}
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      {TABS.map(panel)}
    </section>
  );
}

function steer({ key }: KeyboardEvent): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = by && TABS.at((TABS.indexOf(tab.value) + by) % TABS.length);
  if (!next) return;
  tab.value = next;
  document.getElementById(`tab-${next}`)?.focus();
}
