// The File view's reading. A file is read through once to count and index it; rows are decoded again on demand.
import {
  type BytesValue,
  type Columns,
  type ContainerHeader,
  type ContainerReader,
  type Dialect,
  formatJson,
  type RecordForm,
  type Table,
} from "../../wasm/full.js";
import { type ContainerEvent, chunks, eventsOf, newReader } from "../library/container.js";
import { Schema } from "../library/schema.js";
import { fullEngine } from "./engines.js";
import { explained, startOutput } from "./outputs.js";

/** Bytes of the file between two places that paging can return to. */
const INDEX_STEP = 1 << 18;
const LISTED = 200;
const MATCHES = 1000;
const WHOLE_ROW = 400;

export interface FileSource {
  file: Blob;
  reader: string;
  readerRoot?: string;
  dialect: Dialect;
  readable: boolean;
}

export interface FileRow {
  /** Counted from 0. */
  index: number;
  cells: string[];
  /** Such a row has one cell: why it cannot be read, or a record that does not fit the columns. */
  kind?: "unreadable" | "whole";
}

export interface Progress {
  offset: number;
  rows: number;
  state: "running" | "finished" | "cancelled" | "capped" | "failed";
  failure?: string;
}

/** The first of some messages, and how many there are. */
export interface Listing {
  messages: string[];
  count: number;
}

export interface FileStatus extends Progress {
  blocks: number;
  /** Records that the reader schema cannot read. */
  unresolved: number;
  /** Records with an invalid value. */
  invalid: number;
  damage: Listing;
  joins: Listing;
  search?: Progress & { matches: number };
}

type Batch = Extract<ContainerEvent, { type: "records" | "unreadable" }> & { count: number };

interface OpenFile {
  file: Blob;
  reader: ContainerReader;
  form: RecordForm;
  table: Table;
  index: { row: number; block: number }[];
  status: FileStatus;
  matches: FileRow[];
}

let open: OpenFile | undefined;
const decoder = new TextDecoder();

function current(): OpenFile {
  if (!open) throw new Error("The engine was restarted. Open the file again.");
  return open;
}

const linesOf = (batch: Batch) =>
  batch.type === "records" ? decoder.decode(batch.jsonLines).split("\n", batch.count) : [batch.message];

async function* fed(file: Blob, progress?: Progress): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of chunks(file)) {
      yield chunk;
      if (progress) progress.offset += chunk.length;
    }
  } catch (error) {
    throw explained(error);
  }
}

async function* batchesOf(events: AsyncIterable<ContainerEvent>, status?: FileStatus): AsyncGenerator<Batch> {
  let rested = performance.now();
  for await (const event of events) {
    if (status) note(status, event);
    if (event.type === "records" || event.type === "unreadable") yield { count: 1, ...event };
    // Lets the worker hear from the page, and so be cancelled.
    if (performance.now() - rested > 50) {
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    }
  }
}

function note(status: FileStatus, event: ContainerEvent): void {
  const list = (listing: Listing, message: string) =>
    ++listing.count <= LISTED && listing.messages.push(message);
  if (event.type === "header" && event.note) list(status.joins, event.note);
  if (event.type === "damage") list(status.damage, event.message);
  if (event.type !== "unreadable") return;
  status[event.kind === "resolution" ? "unresolved" : "invalid"]++;
  if (event.kind !== "resolution") list(status.damage, `Row ${event.row} is invalid. ${event.message}`);
}

/** The file again, from one of its blocks or from its start. Each batch comes with the reader that gave it. */
async function* reread(
  { file, reader }: OpenFile,
  form: RecordForm,
  block = 0,
  progress?: Progress,
): AsyncGenerator<Batch & { reader: ContainerReader }> {
  const again = reader.seek(block, form);
  try {
    for await (const batch of batchesOf(eventsOf(again, fed(file.slice(again.offset), progress))))
      yield { ...batch, reader: again };
  } finally {
    again.free();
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
    }
    if (progress.state === "running") progress.state = "finished";
  } catch (error) {
    Object.assign(progress, { state: "failed", failure: (error as Error).message });
  }
}

function row({ table }: OpenFile, index: number, line: string, { type }: Batch): FileRow {
  if (type === "unreadable") return { index, kind: type, cells: [line] };
  const cells = table.cells(line);
  if (cells) return { index, cells };
  return { index, kind: "whole", cells: [line.length > WHOLE_ROW ? `${line.slice(0, WHOLE_ROW)}…` : line] };
}

export async function openFile(
  source: FileSource,
): Promise<{ header: ContainerHeader; columns: Columns } | undefined> {
  const { file, readerRoot: root, dialect } = source;
  await fullEngine();
  cancelFileWork();
  const schema = source.reader.trim() ? Schema.parse(source.reader, { root, lenient: true }) : undefined;
  const form = source.readable ? "readable" : "exact";
  const reader = newReader({ reader: schema, dialect }, form);
  const [damage, joins] = [
    { messages: [], count: 0 },
    { messages: [], count: 0 },
  ];
  const status: FileStatus = {
    offset: 0,
    rows: 0,
    state: "running",
    blocks: 0,
    unresolved: 0,
    invalid: 0,
    damage,
    joins,
  };
  const events = eventsOf(reader, fed(file, status));
  const [{ value: header }, table] = [await events.next(), reader.table()];
  if (header?.type !== "header" || !table) return undefined;
  const opened: OpenFile = { file, reader, form, table, index: [], status, matches: [] };
  cancelFileWork();
  open = opened;
  let last = 0;
  void pass(status, batchesOf(events, status), ({ block }) => {
    if (block !== last) status.blocks++;
    last = block;
    if (block >= (opened.index.at(-1)?.block ?? -INDEX_STEP) + INDEX_STEP)
      opened.index.push({ row: status.rows, block });
  });
  return { header, columns: table.columns() };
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
async function rowsAt<T>(
  form: RecordForm,
  from: number,
  length: number,
  take: (line: string, batch: Batch & { reader: ContainerReader }, index: number) => T,
): Promise<T[]> {
  const opened = current();
  const start = opened.index.findLast((place) => place.row <= from);
  const found: T[] = [];
  let first = start?.row ?? 0;
  for await (const batch of reread(opened, form, start?.block)) {
    const lines = first + batch.count > from ? linesOf(batch) : [];
    for (const line of lines.slice(Math.max(0, from - first), from + length - first))
      found.push(take(line, batch, from + found.length));
    first += batch.count;
    if (first >= from + length) break;
  }
  return found;
}

export async function fileRows(from: number, length: number): Promise<FileRow[]> {
  const opened = current();
  if (opened.status.search) return opened.matches.slice(from, from + length);
  return rowsAt(opened.form, from, length, (line, batch, index) => row(opened, index, line, batch));
}

/** One whole record, laid out, or why it cannot be read. */
export async function fileRecord(index: number): Promise<string> {
  const laidOut = (line: string, { type }: Batch) => (type === "records" && formatJson(line)) || line;
  return (await rowsAt(current().form, index, 1, laidOut))[0] ?? "";
}

export interface StoredRecord {
  /** Of the file that the record is in, where several were joined. */
  schema: string;
  hex: string;
  values: BytesValue[];
}

export async function storedRecord(index: number): Promise<StoredRecord | undefined> {
  const stored = (hex: string, { reader }: { reader: ContainerReader }) => {
    const { schema } = reader.header();
    return { schema: formatJson(schema) ?? schema, hex, values: reader.bytesIn(hex) };
  };
  return (await rowsAt("hex", index, 1, stored))[0];
}

function matchesIn({ table }: OpenFile, batch: Batch, query: string): number[] {
  if (batch.type === "records") return [...table.matching(batch.jsonLines, query)];
  return batch.message.toLowerCase().includes(query.toLowerCase()) ? [0] : [];
}

/** Narrows the rows to the first thousand that match. */
export function searchFile(query: string): void {
  const opened = current();
  if (opened.status.search) opened.status.search.state = "cancelled";
  const search: FileStatus["search"] = query.trim()
    ? { offset: 0, rows: 0, state: "running", matches: 0 }
    : undefined;
  [opened.status.search, opened.matches] = [search, []];
  if (!search) return;
  void pass(search, reread(opened, opened.form, 0, search), (batch) => {
    const found = matchesIn(opened, batch, query);
    const lines = found.length > 0 ? linesOf(batch) : [];
    if (search.matches + found.length > MATCHES) search.state = "capped";
    for (const at of found.slice(0, MATCHES - search.matches))
      search.matches = opened.matches.push(row(opened, search.rows + at, lines[at] ?? "", batch));
  });
}

async function* allRecords(opened: OpenFile): AsyncGenerator<Uint8Array, number> {
  let records = 0;
  for await (const batch of reread(opened, "exact")) {
    if (batch.type !== "records") continue;
    records += batch.count;
    yield batch.jsonLines;
  }
  return records;
}

/** A search looks at rows as they are shown, and an export is exact, so the file is read both ways in step. */
async function* matchingRecords(opened: OpenFile, query: string): AsyncGenerator<Uint8Array, number> {
  const [shown, encoder] = [reread(opened, opened.form), new TextEncoder()];
  let [wanted, searched, first, records] = [[] as number[], 0, 0, 0];
  try {
    for await (const batch of reread(opened, "exact")) {
      const end = first + batch.count;
      while (searched < end) {
        const { value: next } = await shown.next();
        wanted = wanted.concat(matchesIn(opened, next, query).map((at) => searched + at));
        searched += next.count;
      }
      const own = batch.type === "records" ? wanted.filter((index) => index < end) : [];
      const lines = own.length > 0 ? linesOf(batch) : [];
      yield encoder.encode(own.map((index) => `${lines[index - first]}\n`).join(""));
      [wanted, first, records] = [wanted.filter((index) => index >= end), end, records + own.length];
    }
  } finally {
    await shown.return(undefined);
  }
  return records;
}

export function startExport(id: number, query: string): void {
  startOutput(id, query ? matchingRecords(current(), query) : allRecords(current()));
}
