// Container files, streamed: memory use does not grow with the file.
import * as wasm from "../../wasm/full.js";
import { ANY, check, FLAG, isBytes, need, needOptions, optional, TEXT } from "./arguments.js";
import { wellFormed } from "./case.js";
import { dialectCode, guarded, takeBytes } from "./engine.js";
import { SCHEMA, type Schema } from "./schema.js";

const CHUNK = 1 << 20;

export type ByteSource =
  Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
export type JsonSource = ByteSource | string | AsyncIterable<string> | Iterable<string>;

export type ContainerEvent =
  | (Extract<wasm.ReaderEvent, { type: "header" }> & wasm.ContainerHeader)
  /** `count` records, as the UTF-8 of JSON Lines. `block` is the offset of the block that they are from. */
  | { type: "records"; count: number; block: number; jsonLines: Uint8Array<ArrayBuffer> }
  | Extract<wasm.ReaderEvent, { type: "unreadable" | "damage" }>;

export interface ReadOptions {
  reader?: Schema;
  dialect?: wasm.Dialect;
  /** Bytes as text or hex, and an Iceberg manifest's statistics by column. It is for people, and does not encode again. */
  readable?: boolean;
  /** The offset of a block to skip to after the header. The source must be a `Blob`, of one file. */
  from?: number;
}

export interface WriteOptions {
  codec?: "null" | "deflate" | "snappy";
  dialect?: wasm.InputDialect;
}

const CHUNKS = check(
  "a Uint8Array, a Blob, a stream, or an iterable of those",
  (source) => Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source),
);
const NOT_TEXT = check("the file's bytes, not text", (source) => typeof source !== "string");

export async function* chunks(source: JsonSource): AsyncGenerator<Uint8Array> {
  if (typeof source === "string") {
    yield* chunks(new TextEncoder().encode(wellFormed(source)));
  } else if (isBytes(source)) {
    for (let start = 0; start < source.length; start += CHUNK) yield source.subarray(start, start + CHUNK);
  } else if (source instanceof Blob) {
    for (let start = 0; start < source.size; start += CHUNK)
      yield new Uint8Array(await source.slice(start, start + CHUNK).arrayBuffer());
  } else if (source instanceof ReadableStream) {
    // Safari cannot iterate over a stream.
    const reader = source.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield* chunks(next.value);
    } finally {
      reader.releaseLock();
    }
  } else {
    // Text that was cut with `slice` can end in the first half of a character.
    let half = "";
    for await (const piece of need("source", source, CHUNKS)) {
      if (typeof piece === "string") {
        const text = half + piece;
        half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
        yield* chunks(text.slice(0, text.length - half.length));
      } else {
        if (half) yield* chunks(half);
        half = "";
        yield* chunks(piece);
      }
    }
    yield* chunks(half);
  }
}

export function newReader({ reader, dialect }: ReadOptions, form: wasm.RecordForm): wasm.ContainerReader {
  const code = dialectCode(dialect, "plain");
  return guarded(() => new wasm.ContainerReader(reader?.handle.share(), code, form));
}

/** Feeds `file` from `input` until it has read all. */
export async function* eventsOf(
  file: wasm.ContainerReader,
  input: AsyncGenerator<Uint8Array>,
): AsyncGenerator<ContainerEvent, void> {
  try {
    for (let event = guarded(() => file.step()); event.type !== "done"; event = guarded(() => file.step())) {
      if (event.type === "needs-input") {
        const next = await input.next();
        if (next.done) file.end();
        else file.push(next.value);
      } else if (event.type === "header") {
        yield { ...event, ...file.header() };
      } else {
        yield event.type === "records" ? { ...event, jsonLines: takeBytes() } : event;
      }
    }
  } finally {
    await input.return(undefined);
  }
}

/**
 * Yields the header, then records in batches. A damaged stretch and a record that cannot be read are events
 * too, and reading goes on after them. It throws only if the first header cannot be read.
 */
export async function* readContainer(
  source: ByteSource,
  options: ReadOptions = {},
): AsyncGenerator<ContainerEvent, void> {
  const offset = check(
    "an offset in a Blob",
    (from) => Number.isSafeInteger(from) && Number(from) >= 0 && source instanceof Blob,
  );
  const members = {
    reader: optional(SCHEMA),
    dialect: ANY,
    readable: optional(FLAG),
    from: optional(offset),
  };
  const { readable, from } = needOptions(options, members);
  need("source", source, NOT_TEXT);
  const form = readable ? "readable" : "exact";
  const file = newReader(options, form);
  let rest: wasm.ContainerReader | undefined;
  try {
    for await (const event of eventsOf(file, chunks(source))) {
      yield event;
      if (!from || !(source instanceof Blob)) continue;
      rest = file.seek(from, form);
      return yield* eventsOf(rest, chunks(source.slice(rest.offset)));
    }
  } finally {
    file.free();
    rest?.free();
  }
}

/** Yields the bytes of a container file that holds `json`: JSON Lines, or one array of records. Returns their count. */
export async function* writeContainer(
  schema: Schema,
  json: JsonSource,
  options: WriteOptions = {},
): AsyncGenerator<Uint8Array, number> {
  const { codec = "null", dialect } = needOptions(options, {
    codec: optional(TEXT),
    dialect: ANY,
  });
  need("schema", schema, SCHEMA);
  const sync = crypto.getRandomValues(new Uint8Array(16));
  const file = guarded(
    () => new wasm.ContainerWriter(schema.handle, codec, dialectCode(dialect, "auto"), sync),
  );
  try {
    for await (const chunk of chunks(json)) {
      const bytes = guarded(() => file.write(chunk));
      if (bytes.length > 0) yield bytes;
    }
    yield guarded(() => file.finish());
    return file.records();
  } finally {
    file.free();
  }
}
