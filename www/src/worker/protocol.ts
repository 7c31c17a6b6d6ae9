// The messages between the page and its worker.
import type { ErrorKind, Position } from "../../wasm/full.js";

export interface EngineUrls {
  small: string;
  full: string;
}

export type Request = { id: number; method: string; args: unknown[] } | { urls: EngineUrls } | { ping: true };

export type Reply =
  | { type: "alive" }
  | { type: "started"; id: number }
  | { type: "result"; id: number; value: unknown }
  | { type: "refused"; id: number; kind: ErrorKind; message: string; position?: Position }
  | { type: "failed" | "unloaded"; id: number; message: string }
  /** The engine trapped, so nothing in this worker can be trusted any more. */
  | { type: "crashed"; id: number };
