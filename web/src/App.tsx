import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { lastLink, pageAddress } from "./address";
import { Dialogs } from "./dialogs/Dialogs";
import { Field } from "./field/Field";
import { Panels } from "./panels/Panels";
import { Sliders } from "./panels/Sliders";
import { Button } from "./parts/Button";
import { Toasts } from "./parts/Toasts";
import { Chart } from "./stage/Chart";
import { Counts } from "./stage/Counts";
import { Timeline } from "./stage/Timeline";
import { Tools } from "./stage/Tools";
import { type DialogName, dialog, isEmbedded, known, outline, sketch, tab } from "./state";

// The chart goes under a wide world, and beside any other.
const aspect = computed(() => known(sketch).size[0] / known(sketch).size[1]);

export function App(): VNode {
  return (
    <>
      {outline.value && <Page />}
      <Toasts />
      {outline.value && <Dialogs />}
    </>
  );
}

function Page(): VNode {
  const isWidePanel = ["Edit", "Compare", "Sweep"].includes(tab.value) && !isEmbedded.value;
  const classes = [
    "app",
    aspect.value > 1.6 ? "wide-world" : "tall-world",
    isEmbedded.value ? "embedded" : "",
    isWidePanel ? "wide-panel" : "",
  ];
  return (
    <div class={classes.join(" ")} style={{ "--aspect": aspect.value }}>
      {!isEmbedded.value && <Header />}
      <main>
        {isEmbedded.value && <h1 class="unseen">{known(outline).title}</h1>}
        <div class="stage">
          <Counts />
          {!isEmbedded.value && <Tools />}
          <Field />
          <Timeline />
          <Chart />
        </div>
        {isEmbedded.value ? <EmbeddedPanel /> : <Panels />}
      </main>
    </div>
  );
}

function Header(): VNode {
  const { title, description, has_grass, has_species } = known(outline);
  const show = (name: DialogName) => () => (dialog.value = name);
  return (
    <header>
      <div class="title">
        <span class="brand">pasture</span>
        <h1>{title}</h1>
        <p title={description}>{description}</p>
      </div>
      <nav aria-label="Files">
        <Button icon="gallery" label="Gallery" class="primary" run={show("gallery")} />
        <Button label="Load World" disabled={!has_grass} run={show("world")} />
        <Button label="Load Rules" disabled={!has_grass} run={show("rules")} />
        <Button label="Load Agents" disabled={!has_grass && !has_species} run={show("agents")} />
        <Button icon="open" label="Open" run={show("open")} />
        <Button icon="download" label="Download" run={show("download")} />
        <Button icon="link" label="Share" run={show("share")} />
        <Button icon="help" label="Help and keys" isBare run={show("keys")} />
      </nav>
    </header>
  );
}

function EmbeddedPanel(): VNode {
  return (
    <section class="panels" aria-label="Sliders">
      <div class="panel">
        <Sliders />
        <a href={pageAddress() + lastLink.value} target="_blank" rel="noopener">
          Open this in the whole of pasture
        </a>
      </div>
    </section>
  );
}
