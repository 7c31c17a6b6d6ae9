// The File view's work. A file is read through once to count and index it; rows are decoded again on demand.
import { type ContainerHeader, type Dialect, formatJson, memberValues } from "../../wasm/full.js";
import { readContainer, type WriteOptions, writeContainer } from "../library/container.js";
import { Schema } from "../library/schema.js";
import { fullEngine } from "./engines.js";

/** Bytes of the file between two places that paging can return to. */
const INDEX_STEP = 1 << 18;
const LISTED = 200;
const MATCHES = 1000;

export interface FileSource {
  file: Blob;
  reader: string;
  readerRoot?: string;
  dialect: Dialect;
}

export interface FileRow {
  /** Counted from 0. */
  index: number;
  cells: string[];
  unreadable?: boolean;
}

export interface Progress {
  offset: number;
  rows: number;
  state: "running" | "finished" | "cancelled" | "failed";
  failure?: string;
}

export interface FileStatus extends Progress {
  blocks: number;
  unreadable: number;
  damage: string[];
  damageCount: number;
  search?: Progress & { matches: number };
}

interface Batch {
  block: number;
  count: number;
  lines: () => string[];
  unreadable?: boolean;
}

interface OpenFile {
  file: Blob;
  options: { reader?: Schema; dialect: Dialect };
  columns: number;
  index: { row: number; block: number }[];
  status: FileStatus;
  matches: FileRow[];
}

let open: OpenFile | undefined;
/** Exports and files being written, which can run side by side. */
const outputs = new Map<number, AsyncGenerator<Uint8Array>>();
const decoder = new TextDecoder();

function current(): OpenFile {
  if (!open) throw new Error("The engine was restarted. Open the file again.");
  return open;
}

async function* batches(
  { file, options }: OpenFile,
  from?: number,
  damaged?: (message: string) => void,
): AsyncGenerator<Batch> {
  let rested = performance.now();
  for await (const event of readContainer(file, { ...options, from })) {
    if (event.type === "records")
      yield { ...event, lines: () => decoder.decode(event.jsonLines).split("\n", event.count) };
    else if (event.type === "unreadable")
      yield { block: event.block, count: 1, lines: () => [event.message], unreadable: true };
    else if (event.type === "damage") damaged?.(event.message);
    // Lets the worker hear from the page, and so be cancelled.
    if (performance.now() - rested > 50) {
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    }
  }
}

async function pass(
  progress: Progress,
  source: AsyncGenerator<Batch>,
  visit: (batch: Batch) => void,
): Promise<void> {
  try {
    for await (const batch of source) {
      if (progress.state !== "running") return;
      visit(batch);
      progress.rows += batch.count;
      progress.offset = batch.block;
    }
    if (progress.state === "running") progress.state = "finished";
  } catch (error) {
    Object.assign(progress, { state: "failed", failure: String(error) });
  }
}

function row({ columns }: OpenFile, index: number, line: string, unreadable?: boolean): FileRow {
  return { index, unreadable, cells: columns > 0 && !unreadable ? memberValues(line) : [line.slice(0, 400)] };
}

export async function openFile({
  file,
  reader,
  readerRoot: root,
  dialect,
}: FileSource): Promise<ContainerHeader | undefined> {
  await fullEngine();
  cancelFileWork();
  const options = {
    reader: reader.trim() ? Schema.parse(reader, { root, lenient: true }) : undefined,
    dialect,
  };
  for await (const header of readContainer(file, options)) {
    if (header.type !== "header") continue;
    const status: FileStatus = {
      offset: 0,
      rows: 0,
      state: "running",
      blocks: 0,
      unreadable: 0,
      damage: [],
      damageCount: 0,
    };
    const opened: OpenFile = {
      file,
      options,
      columns: header.columns.length,
      index: [],
      status,
      matches: [],
    };
    cancelFileWork();
    open = opened;
    const damaged = (message: string) => ++status.damageCount <= LISTED && status.damage.push(message);
    void pass(status, batches(opened, undefined, damaged), ({ block, unreadable }) => {
      if (block !== status.offset) status.blocks++;
      if (unreadable) status.unreadable++;
      if (block >= (opened.index.at(-1)?.block ?? -INDEX_STEP) + INDEX_STEP)
        opened.index.push({ row: status.rows, block });
    });
    return header;
  }
}

export function fileStatus(): FileStatus {
  return current().status;
}

export function cancelFileWork(): void {
  for (const progress of [open?.status, open?.status.search]) {
    if (progress?.state === "running") progress.state = "cancelled";
  }
}

/** Decodes rows again, from the nearest place in the index. */
async function lines(
  opened: OpenFile,
  from: number,
  length: number,
): Promise<{ line: string; unreadable?: boolean }[]> {
  const start = opened.index.findLast((place) => place.row <= from);
  const found = [];
  let first = start?.row ?? 0;
  for await (const { count, lines, unreadable } of batches(opened, start?.block)) {
    if (first + count > from)
      found.push(
        ...lines()
          .slice(Math.max(0, from - first), from + length - first)
          .map((line) => ({ line, unreadable })),
      );
    first += count;
    if (first >= from + length) break;
  }
  return found;
}

export async function fileRows(from: number, length: number): Promise<FileRow[]> {
  const opened = current();
  if (opened.status.search) return opened.matches.slice(from, from + length);
  return (await lines(opened, from, length)).map(({ line, unreadable }, offset) =>
    row(opened, from + offset, line, unreadable),
  );
}

/** One whole record, laid out: as the reader gets it, or as the writer wrote it. */
export async function fileRecord(index: number, as: "read" | "written"): Promise<string> {
  const opened = current();
  const [found] = await lines(
    as === "read" ? opened : { ...opened, options: { dialect: opened.options.dialect } },
    index,
    1,
  );
  return found?.unreadable ? found.line : (formatJson(found?.line ?? "") ?? "");
}

/** Narrows the rows to the first thousand whose JSON contains `text`, in any case. */
export function searchFile(text: string): void {
  const opened = current();
  if (opened.status.search) opened.status.search.state = "cancelled";
  const search: FileStatus["search"] = text
    ? { offset: 0, rows: 0, state: "running", matches: 0 }
    : undefined;
  [opened.status.search, opened.matches] = [search, []];
  if (!search) return;
  const wanted = text.toLowerCase();
  void pass(search, batches(opened), (batch) => {
    for (const [offset, line] of batch.lines().entries()) {
      if (search.matches === MATCHES) search.state = "cancelled";
      else if (line.toLowerCase().includes(wanted))
        search.matches = opened.matches.push(row(opened, search.rows + offset, line, batch.unreadable));
    }
  });
}

export function startExport(id: number): void {
  const { file, options } = current();
  async function* lines() {
    for await (const event of readContainer(file, options))
      if (event.type === "records") yield event.jsonLines;
  }
  outputs.set(id, lines());
}

export async function startWriting(
  id: number,
  { schema, root }: { schema: string; root?: string },
  json: Blob,
  options: WriteOptions,
): Promise<void> {
  await fullEngine();
  outputs.set(id, writeContainer(Schema.parse(schema, { root, lenient: true }), json, options));
}

export async function endOutput(id: number): Promise<void> {
  await outputs.get(id)?.return(undefined);
  outputs.delete(id);
}

/** The next megabyte or so of an export or a written file. The page pulls, so nothing piles up. */
export async function nextOutput(id: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const output = outputs.get(id);
  if (!output) throw new Error("The engine was restarted. Try again.");
  const parts: Uint8Array[] = [];
  let size = 0;
  while (size < 1 << 20) {
    const next = await output.next();
    if (next.done) break;
    parts.push(next.value);
    size += next.value.length;
  }
  const joined = new Uint8Array(size);
  parts.reduce((offset, part) => {
    joined.set(part, offset);
    return offset + part.length;
  }, 0);
  return size > 0 ? joined : undefined;
}
