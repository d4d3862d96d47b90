// Calls an engine that runs elsewhere, and notices if it dies or stops answering.

import { XzReadableStream } from "xz-decompress";
import { type Method, type Port, type Reply, type Request, serve } from "./serve";
import type { Engine, Problem, Stored } from "./types";
import EngineWorker from "./worker?worker&inline";

const PATIENCE_MS = 4000;

/** What the engine says of input that it does not take. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.text);
  }
}

export interface Listener {
  news?(): void;
  stored?(changes: Stored[]): void;
  busy?(isBusy: boolean): void;
  death(cause: string): void;
}

interface Pending {
  resolve(value: never): void;
  reject(refusal: Refusal): void;
}

let unpacked: Promise<Uint8Array<ArrayBuffer>> | undefined;

async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new XzReadableStream(new Blob([packed]).stream());
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// A running world takes several times what its start does. Only Chrome tells what there is.
function memoryForStart(): number {
  const gibibytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  return Math.min(gibibytes, 8) * 2 ** 26;
}

async function started(port: Port<Request, Reply>, failure?: Promise<never>): Promise<void> {
  const ready = new Promise<void>((resolve, reject) => {
    port.onmessage = ({ data }) => {
      if (data === "ready") resolve();
      else if (typeof data === "object" && "death" in data) reject(new Error(data.death));
    };
  });
  const sent = (unpacked ??= unpack()).then((bytes) => {
    port.postMessage({ bytes, memory: memoryForStart() });
    return ready;
  });
  await Promise.race(failure ? [sent, failure] : [sent]);
}

export class Client {
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  static async start(listener: Listener): Promise<Client> {
    let worker: Worker | undefined;
    try {
      const own = (worker = new EngineWorker());
      await started(own, new Promise((_, reject) => (own.onerror = reject)));
      own.onerror = (event) => listener.death(event.message);
      return new Client(own, listener);
    } catch {
      worker?.terminate();
      const { port1, port2 } = new MessageChannel();
      serve(port1);
      await started(port2);
      return new Client(port2, listener);
    }
  }

  private constructor(
    private readonly port: Worker | MessagePort,
    private readonly listener: Listener,
  ) {
    port.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
  }

  /** It fails with a `Refusal`, and never ends if the engine dies first. */
  call<M extends Method>(
    method: M,
    ...args: Parameters<Engine[M]>
  ): Promise<ReturnType<Engine[M]>> {
    const id = this.nextId++;
    this.port.postMessage({ id, method, args } satisfies Request);
    this.watch();
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  close(): void {
    this.port.onmessage = null;
    this.port.postMessage("close" satisfies Request);
    if ("terminate" in this.port) this.port.terminate();
    this.calm();
  }

  private receive(reply: Reply): void {
    if (reply === "news" || reply === "ready") return this.listener.news?.();
    if ("death" in reply) return this.listener.death(reply.death);
    if ("stored" in reply) return this.listener.stored?.(reply.stored);
    const pending = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    this.calm();
    if (this.pending.size > 0) this.watch();
    if ("problem" in reply) pending?.reject(new Refusal(reply.problem));
    else pending?.resolve(reply.value as never);
  }

  private watch(): void {
    this.watchdog ??= setTimeout(() => this.listener.busy?.(true), PATIENCE_MS);
  }

  private calm(): void {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
    this.listener.busy?.(false);
  }
}
