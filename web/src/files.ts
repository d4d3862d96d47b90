// Files in and out.

import { act, complain, showTab } from "./actions";
import type { Client } from "./engine/client";
import type { Made } from "./engine/types";
import { call, dialog, sweepFile } from "./state";

const added = new Map<string, File>();

/** Hands files to the engine, and then their names to `use`. */
export function withFiles(files: File[], use: (names: [string, ...string[]]) => void): void {
  for (const file of files) added.set(file.name, file);
  const [first, ...others] = files.map((file) => file.name);
  if (first !== undefined) add(files, call).then(() => use([first, ...others]), complain);
}

export async function add(files: File[], call: Client["call"]): Promise<void> {
  for (const file of files) {
    await call("check_file", file.name, file.size);
    const contents = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, give the files in it.`);
    });
    await call("add_file", file.name, new Uint8Array(contents));
  }
}

export function open(names: [string, ...string[]]): void {
  dialog.value = undefined;
  call("sweep_file", names[0]).then((kind) => {
    const file = added.get(names[0]);
    if (names.length > 1 || !kind || !file) return act({ Open: names });
    sweepFile.value = { file, kind };
    showTab("Sweep");
  }, complain);
}

export function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener(
    "drop",
    (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      withFiles(files, open);
    },
    { capture: true },
  );
}

export function download({ name, bytes }: Made): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
