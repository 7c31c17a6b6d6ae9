// The two builds of the engine. The small one comes with the page; the full one is fetched when first needed.
import * as full from "../../wasm/full.js";
import loadSmall, * as small from "../../wasm/small.js";
import { loadEngine } from "../library/engine.js";
import type { EngineUrls } from "./protocol.js";

let urls: EngineUrls;
let smallLoading: Promise<unknown> | undefined;
let hasFull = false;

export function setUrls(given: EngineUrls): void {
  urls = given;
}

export class EngineNotLoaded extends Error {}

function notLoaded(cause: unknown): never {
  smallLoading = undefined;
  console.error(cause);
  throw new EngineNotLoaded(
    "The engine could not be loaded. Check the connection, and that the page's Content Security Policy allows it.",
  );
}

export type Engine = Pick<typeof small, "Evaluation" | "formatJson" | "takeShortfall">;

export async function fullEngine(): Promise<Engine> {
  await loadEngine(() => urls.full).catch(notLoaded);
  hasFull = true;
  return { Evaluation: full.Evaluation, formatJson: full.formatJson, takeShortfall: full.takeShortfall };
}

/** The full engine is also the faster, so it is used once it is here. */
export async function anyEngine(): Promise<Engine> {
  if (hasFull) return fullEngine();
  smallLoading ??= loadSmall({ module_or_path: urls.small }).catch(notLoaded);
  await smallLoading;
  return { Evaluation: small.Evaluation, formatJson: small.formatJson, takeShortfall: small.takeShortfall };
}
