// The state of reading one container file.
import type { Columns, ContainerHeader, Dialect } from "../../wasm/full.js";
import type { VirtualList } from "../ui/virtual-list.js";
import { counted, number, type Tone, unmarked } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import type { FileRow, FileStatus, StoredRecord } from "../worker/files.js";
import { recordTable } from "./record-table.js";
import { located, save } from "./save.js";

const POLL_MS = 120;

export class Reading {
  file: File | undefined;
  reader = "";
  readerRoot: string | undefined;
  dialect: Dialect = "plain";
  readable = true;
  query = "";
  header: ContainerHeader | undefined;
  columns: Columns | undefined;
  /** The schema, laid out for reading. */
  schema = "";
  status: FileStatus | undefined;
  failure: string | undefined;
  /** What came of the last export, or what is wrong with the row asked for. */
  outcome: [Tone, string] | undefined;
  /** The row that is shown whole. It has `stored` if the schema has bytes. */
  chosen: { index: number; json: string; stored?: StoredRecord } | undefined;
  /** Bytes exported so far, while exporting. An export goes on as it began, whatever is opened meanwhile. */
  exported: number | undefined;
  readonly table: VirtualList<FileRow>;
  readonly #redraw: () => void;
  #opened = 0;
  #exports = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
    this.table = recordTable({
      names: () => this.columns?.names ?? [],
      fetch: async (from, length) => {
        let rows: FileRow[] = [];
        await this.attempt(async () => {
          rows = await call("fileRows", from, length);
        });
        if (rows[0] && !this.chosen) void this.#choose(rows[0]);
        return rows;
      },
      chosen: (row) => void this.#choose(row),
    });
  }

  #choose({ index, kind }: FileRow): Promise<void> {
    const chosen: Reading["chosen"] = { index, json: this.chosen?.json ?? "" };
    this.chosen = chosen;
    return this.attempt(async () => {
      const text = await call("fileRecord", index);
      chosen.json = kind === "unreadable" ? unmarked(text) : text;
      if (this.columns?.hasBytes) chosen.stored = await call("storedRecord", index);
    });
  }

  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((error: unknown) => {
      this.failure = located(error);
    });
    this.#redraw();
  }

  /** Reads the file from its start, with whatever has changed. */
  open(
    change: Partial<Pick<Reading, "file" | "reader" | "readerRoot" | "dialect" | "readable">>,
  ): Promise<void> {
    const { file, reader, readerRoot, dialect, readable } = Object.assign(
      this,
      change,
      change.file && { header: undefined, query: "" },
    );
    const mine = ++this.#opened;
    this.status = this.failure = this.chosen = this.outcome = undefined;
    this.table.reset(0);
    this.#redraw();
    return this.attempt(async () => {
      const { header, columns } =
        (file &&
          (await call("openFile", { file, reader, readerRoot, dialect, readable }).catch((error: unknown) =>
            mine === this.#opened ? Promise.reject(error) : undefined,
          ))) ??
        {};
      const schema = header && (await call("formatJson", header.schema));
      if (mine !== this.#opened) return;
      [this.header, this.columns, this.schema] = [header, columns, schema ?? header?.schema ?? ""];
      await this.search(this.query);
    });
  }

  async search(query: string): Promise<void> {
    this.query = query;
    if (!this.header || (this.failure && !this.status)) return;
    await call("searchFile", query);
    this.chosen = undefined;
    this.table.dom.scrollTop = 0;
    this.table.reset(0);
    await this.#poll();
  }

  async cancel(): Promise<void> {
    if (this.exported === undefined) await call("cancelFileWork");
    this.exported = undefined;
    await this.#poll();
  }

  async #poll(): Promise<void> {
    const mine = this.#opened;
    const status = await call("fileStatus");
    if (mine !== this.#opened) return;
    this.status = status;
    this.#redraw();
    this.table.grow(status.search?.matches ?? status.rows);
    clearTimeout(this.#timer);
    if (status.state === "running" || status.search?.state === "running")
      this.#timer = setTimeout(() => this.attempt(() => this.#poll()), POLL_MS);
  }

  /** `row` is undefined once its box is empty. */
  async goTo(row: number | undefined): Promise<void> {
    const { rows = 0, state } = this.status ?? {};
    this.outcome = undefined;
    if (row === undefined) return;
    if (!Number.isInteger(row) || row < 1 || row > rows) {
      const range = `a whole number from 1 to ${number(rows)}${state === "finished" ? "" : ", the last row read so far"}`;
      this.outcome = [
        "warn",
        rows > 0 ? `There is no such row. Give ${range}.` : "There are no rows to go to.",
      ];
      return;
    }
    if (this.query) await this.search("");
    this.table.activate(row - 1);
  }

  /** With no `query`, it has every record. */
  async export(file: File, query: string): Promise<void> {
    [this.exported, this.outcome] = [0, undefined];
    const mine = ++this.#exports;
    const progress = (bytes: number) => {
      const isWanted = mine === this.#exports && this.exported !== undefined;
      if (isWanted) this.exported = bytes;
      this.#redraw();
      return isWanted;
    };
    const name = `${file.name.replace(/(\.avro)?(\.gz)?$/, "")}${query ? "-matches" : ""}.jsonl`;
    const scope = query
      ? ", which are those that match the search"
      : this.query
        ? ". The search does not apply to it"
        : "";
    const records = await save({
      name,
      inputSize: file.size,
      start: (output) => call("startExport", output, query),
      progress,
    }).finally(() => {
      if (mine === this.#exports) this.exported = undefined;
    });
    this.outcome =
      records === undefined
        ? ["note", "The export was cancelled, and no file was saved."]
        : ["good", `${name} has ${counted(records, "record")}${scope}.`];
  }
}
