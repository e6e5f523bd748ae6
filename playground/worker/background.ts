/** The page's side of a worker that runs the tasks of tasks.ts. */

import { Host, type HostRequest } from "./hosting.ts";
import type { Report, Tasks } from "./tasks.ts";
import type { Fault } from "./words.ts";

export interface Request {
  id: number;
  task: keyof Tasks;
  inputs: unknown[];
}

export type Reply = { id: number; value: unknown } | { id: number; error: Fault } | { report: Report };

/** What a task rejects with when the worker is ended under it. */
export class Dismissed extends Error {}

export class Background {
  onReport: ((report: Report) => void) | undefined;
  private worker: Worker | undefined;
  private readonly host = new Host();
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private requests = 0;

  get busy(): boolean {
    return this.waiting.size > 0;
  }

  call<Task extends keyof Tasks>(task: Task, ...inputs: Parameters<Tasks[Task]>) {
    return new Promise<Awaited<ReturnType<Tasks[Task]>>>((resolve, reject) => {
      const id = this.requests++;
      this.waiting.set(id, { resolve, reject });
      this.worker ??= this.start();
      this.worker.postMessage({ id, task, inputs } satisfies Request);
    });
  }

  /** Ends the worker, whatever it is doing, and forgets what it held. The next task starts another. */
  clear(error: Error = new Dismissed()): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.host.clear();
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL("./background.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) =>
      this.clear(new Error(`The solver failed: ${message ?? "it could not be loaded"}`));
    worker.onmessage = ({ data }: MessageEvent<Reply | HostRequest>) => {
      if ("guest" in data) return this.host.serve(data, worker);
      if ("report" in data) return this.onReport?.(data.report);
      const request = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if ("error" in data) request?.reject(Object.assign(new Error(), data.error));
      else request?.resolve(data.value);
    };
    return worker;
  }
}
