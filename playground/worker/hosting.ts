/**
 * Lets the page start the workers that its own worker asks for. In Firefox (seen in 153), `new Worker` inside a worker
 * now and then never returns: the wake-up that the parent waits for goes to the child. The two talk through a port, so
 * that problems and plans still do not cross the page's thread.
 */

/** Starts a worker that runs `url` and is reached through `port` or, without them, ends it. */
export interface HostRequest {
  guest: number;
  start?: { url: string; port: MessagePort };
}

export interface GuestFault {
  guest: number;
  message: string | undefined;
}

/** On the page's thread: the guests of one worker. */
export class Host {
  private readonly guests = new Map<number, Worker>();

  serve({ guest, start }: HostRequest, owner: Worker): void {
    if (start === undefined) {
      this.guests.get(guest)?.terminate();
      this.guests.delete(guest);
      return;
    }
    const worker = new Worker(new URL("./guest.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => owner.postMessage({ guest, message } satisfies GuestFault);
    worker.postMessage(start.url, [start.port]);
    this.guests.set(guest, worker);
  }

  clear(): void {
    for (const worker of this.guests.values()) worker.terminate();
    this.guests.clear();
  }
}

let guestCount = 0;

/** In a worker: as much of `Worker` as `solve` uses. */
export class HostedWorker {
  onmessage: ((event: MessageEvent) => void) | undefined;
  onmessageerror: (() => void) | undefined;
  onerror: ((fault: GuestFault) => void) | undefined;
  private readonly guest = guestCount++;
  private readonly port: MessagePort;
  private readonly onFault = ({ data }: MessageEvent) => data.guest === this.guest && this.onerror?.(data);

  constructor(url: URL | string) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = (event) => this.onmessage?.(event);
    port1.onmessageerror = () => this.onmessageerror?.();
    addEventListener("message", this.onFault);
    const request: HostRequest = { guest: this.guest, start: { url: `${url}`, port: port2 } };
    postMessage(request, { transfer: [port2] });
  }

  postMessage(message: unknown): void {
    this.port.postMessage(message);
  }

  terminate(): void {
    this.port.close();
    removeEventListener("message", this.onFault);
    postMessage({ guest: this.guest } satisfies HostRequest);
  }
}
