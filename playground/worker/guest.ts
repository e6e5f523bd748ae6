/** The entry of a hosted worker (see hosting.ts): runs a script whose messages go through a port, not to the page. */
function run({ data: url, ports: [port] }: MessageEvent<string>): void {
  globalThis.postMessage = (message: unknown) => port.postMessage(message);
  port.onmessage = ({ data }) => dispatchEvent(new MessageEvent("message", { data }));
  import(url).catch(reportError);
}

addEventListener("message", run, { once: true });
