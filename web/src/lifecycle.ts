// What the page opens with, what it does about a new link, and how it recovers a dead engine.

import { act, complain, dropStaleToast } from "./actions";
import { lastLink, noteAddress, ownWork, stamp } from "./address";
import { Client } from "./engine/client";
import type { Action } from "./engine/types";
import { startFrames, wantFrame } from "./frames";
import { avoidsMotion, call, engine, isBusy, isEmbedded, offer, status } from "./state";
import { entries, openStorage, store, wouldLoseWork } from "./storage";

let workId = "";
let isRecovering = false;
let stopFrames: (() => void) | undefined;

export async function begin(): Promise<void> {
  const link = readAddress(location.hash);
  await connect(isEmbedded.value ? undefined : openStorage());
  listen();
  const own = ownWork();
  if (own && entries.has(own) && (await succeeds({ Restore: own }))) await stamp();
  else if (link && (await openLink(link))) await offerEarlierWork();
  else await land();
  stopFrames = startFrames();
}

function listen(): void {
  addEventListener("hashchange", ({ newURL }) => void followAddress(new URL(newURL).hash));
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
  const holdIfHidden = (): void => void succeeds({ Hold: document.hidden });
  document.addEventListener("visibilitychange", holdIfHidden);
  holdIfHidden();
}

async function connect(storage?: Promise<void>): Promise<void> {
  const starting = Client.start({
    news: () => stopFrames && wantFrame(),
    stored: store,
    busy: (busy) => (isBusy.value = busy),
    death: (cause) => void recover(`The engine has died (${cause}).`),
  });
  [engine.value] = await Promise.all([starting, storage]);
  await Promise.allSettled([...entries.values()].map((entry) => call("shelve", entry)));
  workId = await call("work_id");
}

function readAddress(hash: string): string | undefined {
  const parts = hash.slice(1).split("&");
  const isEmbed = (part: string): boolean => /^embed(=|$)/.test(part);
  isEmbedded.value = parts.some(isEmbed);
  return parts.some((part) => part !== "" && !isEmbed(part)) ? hash : undefined;
}

async function succeeds(action: Action): Promise<boolean> {
  try {
    await call("act", action);
    return true;
  } catch (cause) {
    complain(cause);
    return false;
  }
}

async function openLink(name: string): Promise<boolean> {
  dropStaleToast();
  const isOpen = await succeeds({ Link: { link: name, may_play: !avoidsMotion.value } });
  if (isOpen) await stamp();
  return isOpen;
}

async function land(): Promise<void> {
  const [latest] = await call("earlier_work");
  if (latest && !latest.is_left && (await succeeds({ Restore: latest.id }))) return noteAddress();
  if (!avoidsMotion.value) await succeeds({ Do: "Resume" });
  await stamp();
  await offerEarlierWork();
}

async function followAddress(hash: string): Promise<void> {
  const link = readAddress(hash);
  if (link && (await openLink(link))) await offerEarlierWork();
}

async function offerEarlierWork(): Promise<void> {
  const [latest] = await call("earlier_work");
  if (!latest || isEmbedded.value) return;
  offer.value = {
    text: `Your earlier work is kept: ${latest.about}.`,
    buttons: [{ label: "Go back to it", run: () => act({ Restore: latest.id }) }],
    stays: true,
  };
}

/** Starts a new engine with the work that was last kept, unless that has just killed one too. */
export async function recover(news: string): Promise<void> {
  const [work, isFirstTry] = [workId, !isRecovering];
  isRecovering = true;
  engine.value?.close();
  stopFrames?.();
  [engine.value, stopFrames] = [undefined, undefined];
  await connect();
  const isBack = isFirstTry && (await bringBack(work));
  const outcome = isBack ? "Your run is back, paused." : "Open lists any work of yours.";
  offer.value = { text: `${news} ${outcome}`, buttons: [], stays: true };
  noteAddress();
  stopFrames = startFrames();
  isRecovering = false;
}

// A run that is no work of the person's is not kept, but has a link.
async function bringBack(work: string): Promise<boolean> {
  if (entries.has(work)) return succeeds({ Restore: work });
  const [link, tick] = [lastLink.value, status.value?.tick ?? 0];
  if (!link || !(await succeeds({ Link: { link, may_play: false } }))) return false;
  return succeeds({ Do: { GoTo: tick } });
}
