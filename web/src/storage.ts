// Mirrors the engine's kept runs: in memory, for an engine that dies, and in IndexedDB if allowed.

import { signal } from "@preact/signals";
import type { Entry, Stored } from "./engine/types";

const STORE = "work";
// Safari sometimes never answers.
const PATIENCE_MS = 3000;

export const entries = new Map<string, Entry>();
export const isStoring = signal(true);
let database: IDBDatabase | undefined;

let unstored = 0;

export async function whileUnstored(work: Promise<unknown>): Promise<void> {
  unstored++;
  await work.finally(() => unstored--);
}

/** Whether leaving the page now would lose anything. */
export function wouldLoseWork(): boolean {
  return unstored > 0 || (!isStoring.value && entries.size > 0);
}

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error("storage is forbidden"));
    setTimeout(() => reject(new Error("storage does not answer")), PATIENCE_MS);
  });
}

export async function openStorage(): Promise<void> {
  try {
    const opening = indexedDB.open("pasture", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    database = await answer(opening);
    const all = database.transaction(STORE).objectStore(STORE).getAll() as IDBRequest<Entry[]>;
    for (const entry of await answer(all)) entries.set(entry.id, entry);
  } catch {
    isStoring.value = false;
  }
}

/** All or nothing, so that no run is removed unless the one that holds its edits is stored. */
export function store(changes: Stored[]): void {
  for (const change of changes) {
    if ("Put" in change) entries.set(change.Put.id, change.Put);
    else entries.delete(change.Remove);
  }
  try {
    if (!database || !isStoring.value) return;
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => (isStoring.value = false);
    for (const change of changes) {
      if ("Put" in change) transaction.objectStore(STORE).put(change.Put);
      else transaction.objectStore(STORE).delete(change.Remove);
    }
    transaction.commit();
  } catch {
    isStoring.value = false;
  }
}
