// Runs an engine behind a port: in a worker or, where those are forbidden, in the page.

import load, { Engine, __wbg_reset_state as reset } from "../generated/engine";
import type { Problem, Stored } from "./types";

export type Method = Exclude<keyof Engine, symbol>;
export type Request =
  | { bytes: Uint8Array<ArrayBuffer>; memory: number }
  | { id: number; method: Method; args: unknown[] }
  | "close";
export type Reply =
  | { id: number; value: unknown }
  | { id: number; problem: Problem }
  | { stored: Stored[] }
  | { death: string }
  | "ready"
  | "news";

export interface Port<Sent, Received> {
  postMessage(message: Sent): void;
  onmessage: ((event: MessageEvent<Received>) => void) | null;
}

export function serve(port: Port<Reply, Request>): void {
  let server: Server | undefined;
  port.onmessage = ({ data }) => {
    if (data === "close") server?.close();
    else if ("method" in data) server?.answer(data.id, data.method, data.args);
    else {
      load({ module_or_path: data.bytes })
        .then(() => {
          server = new Server(port, new Engine(data.memory));
          port.postMessage("ready");
        })
        .catch((cause: unknown) => port.postMessage({ death: String(cause) }));
    }
  };
}

class Server {
  private timer: ReturnType<typeof setTimeout> | undefined;
  // A timer waits 4 ms at least, which a message does not.
  private readonly soon = new MessageChannel();
  private isDueSoon = false;
  private hasTold = false;
  private isClosed = false;

  constructor(
    private readonly port: Port<Reply, Request>,
    private readonly engine: Engine,
  ) {
    this.soon.port1.onmessage = () => {
      this.isDueSoon = false;
      this.advance();
    };
  }

  answer(id: number, method: Method, args: unknown[]): void {
    this.guarded(() => {
      try {
        const engine = this.engine as unknown as Record<Method, (...args: unknown[]) => unknown>;
        this.port.postMessage({ id, value: engine[method](...args) });
      } catch (thrown) {
        if (thrown instanceof Error) throw thrown;
        this.port.postMessage({ id, problem: thrown as Problem });
      }
      if (method === "update") this.hasTold = false;
      this.schedule(0);
    });
  }

  close(): void {
    this.isClosed = true;
  }

  private advance(): void {
    this.guarded(() => {
      this.schedule(this.engine.advance());
      const stored = this.engine.take_stored();
      if (stored.length > 0) this.port.postMessage({ stored });
      if (this.hasTold || !this.engine.has_news()) return;
      this.hasTold = true;
      this.port.postMessage("news");
    });
  }

  private schedule(wait: number | undefined): void {
    clearTimeout(this.timer);
    if (wait === undefined || this.isDueSoon) return;
    this.isDueSoon = wait < 1;
    if (this.isDueSoon) this.soon.port2.postMessage(null);
    else this.timer = setTimeout(() => this.advance(), Math.ceil(wait));
  }

  // After a trap the engine's memory cannot be trusted.
  private guarded(work: () => void): void {
    try {
      if (!this.isClosed) work();
    } catch (cause) {
      this.close();
      this.port.postMessage({ death: String(cause) });
      reset();
    }
  }
}
