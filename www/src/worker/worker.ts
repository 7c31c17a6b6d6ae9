// The one worker of a page. The engine runs here, so that no input can freeze the page.
import { AvroError, asAvroError } from "../library/errors.js";
import { toLink } from "../library/links.js";
import { EngineNotLoaded, setUrls } from "./engines.js";
import * as evaluations from "./evaluations.js";
import * as files from "./files.js";
import { endOutput, nextOutput, startWriting } from "./outputs.js";
import type { Reply, Request } from "./protocol.js";
import * as schemaFiles from "./schema-files.js";
import * as workspaces from "./workspaces.js";

const api = {
  ...evaluations,
  ...files,
  ...schemaFiles,
  ...workspaces,
  endOutput,
  nextOutput,
  startWriting,
  toLink,
};
export type Api = typeof api;

const reply = (message: Reply) => postMessage(message);

async function serve(id: number, method: string, args: unknown[]): Promise<void> {
  reply({ type: "started", id });
  try {
    const run = api[method as keyof Api] as (...args: unknown[]) => unknown;
    reply({ type: "result", id, value: await run(...args) });
  } catch (thrown) {
    const error = asAvroError(thrown);
    if (error instanceof AvroError)
      reply({ type: "refused", id, kind: error.kind, message: error.message, position: error.position });
    else if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError)
      reply({ type: "crashed", id });
    else if (error instanceof EngineNotLoaded) reply({ type: "unloaded", id, message: error.message });
    else reply({ type: "failed", id, message: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("id" in data) return void serve(data.id, data.method, data.args);
  if ("urls" in data) setUrls(data.urls);
  reply({ type: "alive" });
});
