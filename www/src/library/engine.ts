// The full engine, and the two buffers through which text and bytes reach it.
import load, {
  type InitInput,
  initSync,
  inputLimit,
  outputAddress,
  outputLength,
  reserveInput,
  takeFailure,
} from "../../wasm/full.js";
import { ANY, isBytes, needOptions } from "./arguments.js";
import { wellFormed } from "./case.js";
import { AvroError, asAvroError } from "./errors.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;
let heap = new Uint8Array(0);
let input = heap;

/** A file's bytes skip the general way, which spares Node the loading of `fetch`. */
export function loadEngine(source: () => InitInput | Promise<InitInput>, isFile = false): Promise<void> {
  const fromBytes = async () =>
    initSync({ module: await WebAssembly.compile((await source()) as BufferSource) });
  loading ??= (isFile ? fromBytes() : load({ module_or_path: source() })).then(
    (exports) => {
      memory = exports.memory;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

function loadedMemory(): WebAssembly.Memory {
  if (!memory) throw new AvroError("usage", "Call `await init()` before using avro-playground.");
  return memory;
}

/** Calls into the engine, and turns its refusals into `AvroError`s. */
export function guarded<T>(call: () => T): T {
  loadedMemory();
  try {
    return call();
  } catch (thrown) {
    throw asAvroError(thrown);
  }
}

/** A view becomes empty when the memory grows, so both are made again only then. */
function inputOf(length: number): Uint8Array {
  if (input.length <= length) {
    const capacity = Math.min(Math.max(length + 1, 1 << 16), guarded(inputLimit) + 8);
    const address = reserveInput(capacity);
    input = new Uint8Array(loadedMemory().buffer, address, capacity);
  }
  return input;
}

/** Copies to the input buffer and returns the length, which is over the limit if it did not all fit. */
export function put(data: string | Uint8Array): number {
  if (typeof data === "string") {
    const { read, written } = encoder.encodeInto(data, inputOf(data.length));
    return read === data.length && written === read ? written : putBeyondAscii(data, read, written);
  }
  if (!isBytes(data))
    throw new AvroError(
      "usage",
      "Expected text or a Uint8Array. JSON goes in as text, since JavaScript numbers round longs.",
    );
  const room = inputOf(data.length);
  if (data.length <= room.length) room.set(data);
  return Math.min(data.length, room.length);
}

function putBeyondAscii(text: string, read: number, written: number): number {
  const whole = wellFormed(text);
  if (read === text.length && whole === text) return written;
  return encoder.encodeInto(whole, inputOf(whole.length * 3)).written;
}

/** Encoding and decoding return the output's length, or -1 with the reason left behind. */
export function succeeded(length: number): number {
  if (length < 0) throw asAvroError(takeFailure());
  return length;
}

function outputStart(): number {
  if (heap.length === 0) heap = new Uint8Array(loadedMemory().buffer);
  return outputAddress();
}

export function takeBytes(length = outputLength()): Uint8Array<ArrayBuffer> {
  const start = outputStart();
  return heap.slice(start, start + length);
}

export function takeText(length = outputLength()): string {
  const start = outputStart();
  return decoder.decode(heap.subarray(start, start + length));
}

const DIALECT_ONLY = { dialect: ANY };

export function dialectIn(options: { dialect?: string } | undefined, unset: "auto" | "plain"): number {
  // The full check would add a tenth to the time of a small message, so the usual options skip it.
  let isUsual = options === undefined || options?.dialect !== undefined;
  if (options) for (const key in options) isUsual &&= key === "dialect";
  return dialectCode((isUsual ? options : needOptions(options, DIALECT_ONLY))?.dialect, unset);
}

/** The engine takes a dialect as a number. */
export function dialectCode(dialect: string | undefined, unset: "auto" | "plain"): number {
  const name = dialect ?? unset;
  if (name === "avro") return 0;
  if (name === "plain") return 1;
  if (name === unset) return 2;
  throw new AvroError(
    "usage",
    `There is no dialect "${String(name)}" here. Use "avro" or "plain"${unset === "auto" ? ', or "auto"' : ""}.`,
  );
}
