// A file's rows as a table, whose columns are as wide as the rows on screen need.
import { html } from "lit";
import { VirtualList } from "../ui/virtual-list.js";
import { number, prose, unmarked } from "../ui/widgets.js";
import type { FileRow } from "../worker/files.js";

/** In characters. A value that is wider loses its middle, and is whole in the row below the table. */
const WIDEST = 60;

export interface TableOptions {
  names: () => string[];
  fetch: (from: number, length: number) => Promise<FileRow[]>;
  chosen: (row: FileRow) => void;
}

/** East Asian characters and emoji take two columns. */
const widthOf = (text: string) => text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);

/** Long values, such as paths, often differ only at their ends. */
const narrowed = (text: string) =>
  text.length > WIDEST ? `${text.slice(0, 20)}…${text.slice(22 - WIDEST)}`.toWellFormed() : text;

export function recordTable({ names, fetch, chosen }: TableOptions): VirtualList<FileRow> {
  const cell = (text: string, isWide = false) =>
    html`<span role="gridcell" title=${text}>${isWide ? text : narrowed(text)}</span>`;
  const reason = (text: string) => html`<span role="gridcell" title=${unmarked(text)}>${prose(text)}</span>`;
  const heading = (name: string) => html`<span role="columnheader" title=${name}>${name}</span>`;
  const fit = (rows: FileRow[]) => {
    if (rows.length === 0) return;
    const fitting = rows.filter(({ kind }) => !kind);
    const widths = names().map((name, column) =>
      Math.min(WIDEST, Math.max(name.length, ...fitting.map(({ cells }) => widthOf(cells[column] ?? "")))),
    );
    const first = Math.max(5, ...rows.map(({ index }) => number(index + 1).length));
    table.dom.style.setProperty(
      "--columns",
      [first, ...widths].map((width) => `${Math.ceil(width * 7.3) + 14}px`).join(" "),
    );
  };
  const table: VirtualList<FileRow> = new VirtualList({
    label: "Rows of the file",
    name: "records",
    pageSize: 100,
    header: () => html`${["Row", ...names()].map(heading)}`,
    fetch,
    draw: ({ index, cells, kind = "" }) => ({
      content: html`${cell(number(index + 1))}${cells.map((text) => (kind === "unreadable" ? reason(text) : cell(text, kind === "whole")))}`,
      classes: { unreadable: "spanning unreadable", whole: "spanning", "": "" }[kind],
    }),
    drawn: fit,
    chosen,
  });
  return table;
}
