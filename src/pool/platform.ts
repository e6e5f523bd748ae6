/** The differences between Node's workers and a browser's. */
import type { Reply, Request } from "./messages.ts";

export interface PlatformWorker {
  post(request: Request): void;
  /** An idle worker does not keep the process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

function inNode(): boolean {
  return typeof process === "object" && typeof process.versions?.node === "string" && !("browser" in process);
}

/** The name is hidden from bundlers, which would otherwise try to resolve it for the browser. */
function nodeModule<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}

const workerThreads = () => nodeModule<typeof import("node:worker_threads")>("node:worker_threads");

export async function coreCount(): Promise<number> {
  if (inNode()) return (await nodeModule<typeof import("node:os")>("node:os")).availableParallelism();
  return navigator.hardwareConcurrency || 1;
}

export async function startWorker(
  onReply: (reply: Reply) => void,
  onDeath: (cause: unknown) => void,
): Promise<PlatformWorker> {
  if (!inNode()) {
    // Bundlers find the worker by exactly this expression.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onDeath(message ?? "its script could not be loaded");
    worker.onmessageerror = () => onDeath("its answer could not be read");
    return { post: (request) => worker.postMessage(request), setBusy() {}, terminate: () => worker.terminate() };
  }
  const here = import.meta.url;
  // A worker would otherwise inherit flags, such as --input-type, that stop it from loading.
  const worker = new (await workerThreads()).Worker(new URL("worker.js", here), { execArgv: [] });
  worker.on("message", onReply).on("error", onDeath).on("messageerror", onDeath);
  worker.on("exit", (code) => onDeath(`it exited with code ${code}`));
  return {
    post: (request) => worker.postMessage(request),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate() {
      worker.unref();
      void worker.terminate();
    },
  };
}

/** Inside a worker: serves the thread that started it. */
export function serveParent(onRequest: (request: Request, reply: (reply: Reply) => void) => void): void {
  if (inNode()) {
    void workerThreads().then(({ parentPort }) => {
      parentPort?.on("message", (request) => onRequest(request, (reply) => parentPort.postMessage(reply)));
    });
  } else {
    self.onmessage = ({ data }) => onRequest(data, (reply) => self.postMessage(reply));
  }
}
