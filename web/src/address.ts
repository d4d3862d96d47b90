// Keeps the run's link in the address, and the id of this tab's work in its history.

import { signal } from "@preact/signals";
import { call, isEmbedded } from "./state";

// Safari throws after a hundred changes in half a minute.
const INTERVAL_MS = 400;

/** To the run as it last was. Empty if that does not fit in a link. */
export const lastLink = signal("");

let isWaiting = false;
let isStale = false;

export function noteAddress(): void {
  isStale = true;
  if (!isWaiting) void write();
}

async function write(): Promise<void> {
  [isWaiting, isStale] = [true, false];
  setTimeout(() => {
    isWaiting = false;
    if (isStale) void write();
  }, INTERVAL_MS);
  await stamp(await call("address"));
}

/** Without a link, the address stays as it is. */
export async function stamp(link?: string): Promise<void> {
  const [work, own] = await Promise.all([call("work_id"), link ?? call("address")]);
  lastLink.value = own;
  try {
    if (!isEmbedded.value)
      history.replaceState({ work }, "", link === undefined ? null : pageAddress() + link);
  } catch {
    // A frame may not change its address.
  }
}

/** That of the work which this tab showed before it was reloaded. */
export function ownWork(): string | undefined {
  return (history.state as { work?: string } | null)?.work;
}

export function pageAddress(): string {
  return location.href.replace(/#.*/s, "");
}
