// Exports and files being written. They run side by side, and the page pulls each, so nothing piles up.
import { type WriteOptions, writeContainer } from "../library/container.js";
import { Schema } from "../library/schema.js";
import { fullEngine } from "./engines.js";

/** It returns how many records it held. */
type Output = AsyncGenerator<Uint8Array, number>;

const PIECE = 1 << 20;
const PATIENCE_MS = 200;

const outputs = new Map<number, Output>();

/** A browser refuses to read a file that has changed, in words that do not say so. */
export function explained(error: unknown): unknown {
  return error instanceof DOMException
    ? new Error("The file has changed on disk, or been moved, since it was chosen. Choose it again.")
    : error;
}

export function startOutput(id: number, output: Output): void {
  outputs.set(id, output);
}

export async function startWriting(
  id: number,
  { schema, root }: { schema: string; root?: string },
  json: Blob,
  options: WriteOptions,
): Promise<void> {
  await fullEngine();
  startOutput(id, writeContainer(Schema.parse(schema, { root, lenient: true }), json, options));
}

export async function endOutput(id: number): Promise<void> {
  await outputs.get(id)?.return(0);
  outputs.delete(id);
}

/** The next megabyte or so. The last piece comes with the count of records. */
export async function nextOutput(id: number): Promise<{ piece: Blob; records?: number }> {
  const [output, parts, until] = [outputs.get(id), [] as BlobPart[], performance.now() + PATIENCE_MS];
  if (!output) throw new Error("The engine was restarted. Try again.");
  for (let size = 0; size < PIECE && performance.now() < until; ) {
    const { done, value } = await output.next().catch((error: unknown) => Promise.reject(explained(error)));
    if (done) return { piece: new Blob(parts), records: value };
    parts.push(value as Uint8Array<ArrayBuffer>);
    size += value.length;
  }
  return { piece: new Blob(parts) };
}
