// Runs a sweep in an engine of its own, so that the field goes on and Stop is felt at once.

import { signal } from "@preact/signals";
import { Client } from "../engine/client";
import type { SweepPlan, SweepProgress } from "../engine/types";
import { add } from "../files";
import { call, known, outline, sweepFile } from "../state";

export const progress = signal<SweepProgress>();
export const failure = signal<string>();
let sweeper: Promise<Client> | undefined;

export function startSweep(plan: Omit<SweepPlan, "start" | "design">): void {
  stopSweep();
  progress.value = { done: 0, runs: 0, notes: [], files: [] };
  sweeper = Client.start({
    death: (cause) => stopSweep(`The sweep's engine has died (${cause}).`),
  });
  sweeper.then((client) => sweep(client, plan)).catch((cause: Error) => stopSweep(cause.message));
}

export function stopSweep(reason?: string): void {
  void sweeper?.then((client) => client.close());
  [sweeper, progress.value, failure.value] = [undefined, undefined, reason];
}

async function sweep(client: Client, plan: Omit<SweepPlan, "start" | "design">): Promise<void> {
  const { file, kind } = sweepFile.value ?? {};
  const name = `${known(outline).title.replaceAll(/[/\\#]/g, " ")}.toml`;
  const start = kind === "Study" && file ? file : new File([await call("text", false)], name);
  const design = kind === "Design" ? file : undefined;
  await add(design ? [start, design] : [start], client.call.bind(client));
  await client.call("begin_sweep", { ...plan, start: start.name, design: design?.name });
  do progress.value = await client.call("continue_sweep");
  while (progress.value.files.length === 0);
  client.close();
}
