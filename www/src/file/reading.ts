// The state of reading one container file.
import { html } from "lit";
import type { ContainerHeader, Dialect } from "../../wasm/full.js";
import { VirtualList } from "../ui/virtual-list.js";
import { number, prose, unmarked } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import type { FileRow, FileStatus } from "../worker/files.js";
import { located, save } from "./save.js";

const POLL_MS = 120;
const SHOWN_COLUMNS = 200;

export class Reading {
  file: File | undefined;
  reader = "";
  readerRoot: string | undefined;
  dialect: Dialect = "plain";
  query = "";
  header: ContainerHeader | undefined;
  /** The schema, laid out for reading. */
  schema = "";
  status: FileStatus | undefined;
  failure: string | undefined;
  /** The row that is shown whole. */
  chosen: { index: number; json: string } | undefined;
  /** Bytes exported so far, while exporting. */
  exported: number | undefined;
  readonly table: VirtualList<FileRow>;
  readonly #redraw: () => void;
  #opened = 0;
  #exports = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
    const cell = (text: string) => html`<span role="gridcell" title=${text}>${text}</span>`;
    const reason = (text: string) =>
      html`<span role="gridcell" title=${unmarked(text)}>${prose(text)}</span>`;
    this.table = new VirtualList({
      label: "Rows of the file",
      name: "records",
      pageSize: 100,
      header: () =>
        html`${["Row", ...this.#columns()].map((name) => html`<span role="columnheader" title=${name}>${name}</span>`)}`,
      fetch: async (from, length) => {
        const rows = await call("fileRows", from, length);
        if (from === 0) this.#fitColumns(rows);
        if (rows[0] && !this.chosen) void this.#choose(rows[0]);
        return rows;
      },
      draw: ({ index, cells, unreadable }) => ({
        content: html`${cell(number(index + 1))}${cells.slice(0, SHOWN_COLUMNS).map(unreadable ? reason : cell)}`,
        classes: unreadable ? "unreadable" : "",
      }),
      chosen: (row) => void this.#choose(row),
    });
  }

  #choose({ index, unreadable }: FileRow): Promise<void> {
    const chosen = { index, json: this.chosen?.json ?? "" };
    this.chosen = chosen;
    return this.attempt(async () => {
      const text = await call("fileRecord", index, "read");
      chosen.json = unreadable ? unmarked(text) : text;
    });
  }

  #columns(): string[] {
    return this.header?.columns.length ? this.header.columns.slice(0, SHOWN_COLUMNS) : ["Value"];
  }

  #fitColumns(rows: FileRow[]): void {
    const width = (name: string, column: number) =>
      Math.max(
        name.length,
        ...rows.map(({ cells, unreadable }) => (unreadable ? 0 : (cells[column]?.length ?? 0))),
      );
    const widths = this.#columns().map((name, column) => Math.min(width(name, column), 60) * 7.3 + 14);
    this.table.dom.style.setProperty(
      "--columns",
      `90px ${widths.map((pixels) => `${Math.ceil(pixels)}px`).join(" ")}`,
    );
  }

  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((error: unknown) => {
      this.failure = located(error);
    });
    this.#redraw();
  }

  /** Reads the file from its start, with whatever has changed. */
  open(change: Partial<Pick<Reading, "file" | "reader" | "readerRoot" | "dialect">>): Promise<void> {
    const { file, reader, readerRoot, dialect } = Object.assign(
      this,
      change,
      change.file && { header: undefined, query: "" },
    );
    const mine = ++this.#opened;
    [this.status, this.failure, this.chosen, this.exported] = [undefined, undefined, undefined, undefined];
    this.table.reset(0);
    this.#redraw();
    return this.attempt(async () => {
      const header =
        file &&
        (await call("openFile", { file, reader, readerRoot, dialect }).catch((error: unknown) =>
          mine === this.#opened ? Promise.reject(error) : undefined,
        ));
      const schema = header && (await call("formatJson", header.schema));
      if (mine !== this.#opened) return;
      [this.header, this.schema] = [header, schema ?? header?.schema ?? ""];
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

  async goTo(row: number): Promise<void> {
    if (this.query) await this.search("");
    this.table.activate(row - 1);
  }

  async export(file: File): Promise<void> {
    this.exported = 0;
    const mine = ++this.#exports;
    const progress = (bytes: number) => {
      const isWanted = mine === this.#exports && this.exported !== undefined;
      if (isWanted) this.exported = bytes;
      this.#redraw();
      return isWanted;
    };
    await save({
      name: `${file.name.replace(/\.avro$/, "")}.jsonl`,
      inputSize: file.size,
      start: (output) => call("startExport", output),
      progress,
    }).finally(() => {
      if (mine === this.#exports) this.exported = undefined;
    });
  }
}
