// The page's side of its one worker, which is replaced after a crash or a time-out.
import fullUrl from "../../wasm/full_bg.wasm?url";
import smallUrl from "../../wasm/small_bg.wasm?url";
import { AvroError } from "../library/errors.js";
import { reportMissingPart } from "../ui/missing-parts.js";
import type { Reply, Request } from "./protocol.js";
import type { Api } from "./worker.js";
import workerUrl from "./worker.js?worker&url";

/** Seconds of silence after which the worker is given up on: while it works, and when it should be idle. */
const PATIENCE = { working: 30, idle: 3 };
const STOPPED = "The engine stopped on this input and was restarted. Your text is intact.";

interface Pending {
  request: Request;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
  started: boolean;
  restarts: number;
}

const pending = new Map<number, Pending>();
let worker: Promise<Worker> | undefined;
let lastId = 0;
/** Negative until the worker first speaks, since a slow download is no reason to start again. */
let silentSeconds = -Infinity;
let watchdog: ReturnType<typeof setInterval> | undefined;

const absolute = (url: string) => new URL(url, location.href);

async function spawn(): Promise<Worker> {
  let script = absolute(workerUrl).href;
  // A worker's script must be of the page's own origin, so an embed from elsewhere runs a copy.
  if (absolute(workerUrl).origin !== origin) {
    const response = await fetch(script);
    script = URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
  }
  const started = new Worker(script);
  started.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  started.onerror = (event) => {
    event.preventDefault();
    restart();
  };
  started.postMessage({
    urls: { small: absolute(smallUrl).href, full: absolute(fullUrl).href },
  } satisfies Request);
  return started;
}

function send(request: Request): void {
  worker ??= spawn();
  const target = worker;
  target.then(
    (ready) => ready.postMessage(request),
    () => target === worker && restart(),
  );
}

function settle(id: number): Pending | undefined {
  const entry = pending.get(id);
  pending.delete(id);
  if (pending.size === 0) watchdog = void clearInterval(watchdog);
  return entry;
}

function receive(reply: Reply): void {
  silentSeconds = 0;
  if (reply.type === "started") Object.assign(pending.get(reply.id) ?? {}, { started: true });
  else if (reply.type === "result") settle(reply.id)?.resolve(reply.value as never);
  else if (reply.type === "refused")
    settle(reply.id)?.reject(new AvroError(reply.kind, reply.message, reply.position));
  else if (reply.type === "crashed") restart(reply.id);
  else if (reply.type !== "alive") settle(reply.id)?.reject(new Error(reply.message));
  if (reply.type === "unloaded") reportMissingPart();
}

/** Fails the request at fault, and gives each of the others one more try. */
function restart(culprit?: number): void {
  const neverSpoke = silentSeconds < 0;
  void worker?.then((old) => old.terminate()).catch(() => {});
  [worker, silentSeconds] = [undefined, -Infinity];
  const why = neverSpoke
    ? "The engine could not be started. Check the connection, and that the page's Content Security Policy allows its worker."
    : STOPPED;
  for (const [id, entry] of pending) {
    entry.started = false;
    if (id === culprit || entry.restarts++ > 0) settle(id)?.reject(new Error(why));
    else send(entry.request);
  }
  if (neverSpoke && pending.size === 0) reportMissingPart();
}

function checkOnWorker(): void {
  const working = [...pending].findLast(([, entry]) => entry.started);
  if (++silentSeconds > (working ? PATIENCE.working : PATIENCE.idle)) restart(working?.[0]);
  else send({ ping: true });
}

export function call<Method extends keyof Api>(
  method: Method,
  ...args: Parameters<Api[Method]>
): Promise<Awaited<ReturnType<Api[Method]>>> {
  return new Promise((resolve, reject) => {
    const request = { id: ++lastId, method, args };
    pending.set(request.id, { request, resolve, reject, started: false, restarts: 0 });
    watchdog ??= setInterval(checkOnWorker, 1000);
    send(request);
  });
}
