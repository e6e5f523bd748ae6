/** The entry of the page's worker: answers each request with its task's value or its fault. */
import { WayfoldError } from "wayfold";
import type { Reply, Request } from "./background.ts";
import { type GuestFault, HostedWorker } from "./hosting.ts";
import { createTasks } from "./tasks.ts";
import { faultOf } from "./words.ts";

// Only where it is needed: the standard way is the one that every other browser is sure to support.
if (navigator.userAgent.includes("Firefox")) Object.assign(globalThis, { Worker: HostedWorker });

const reply = (message: Reply) => postMessage(message);
const tasks = createTasks((report) => reply({ report }));

addEventListener("message", async ({ data }: MessageEvent<Request | GuestFault>) => {
  if ("guest" in data) return;
  const { id, task, inputs } = data;
  try {
    reply({ id, value: await Reflect.apply(tasks[task], undefined, inputs) });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    reply({ id, error: error instanceof WayfoldError ? faultOf(error, tasks.labels()) : { message } });
  }
});
