// The message's bytes: a hex grid coloured by field, and a table that explains each byte once.
import { html, nothing, type TemplateResult } from "lit";
import type { Cell, Focus, Framing, Row, Summary } from "../../wasm/full.js";
import { download, toBase64, toHex } from "../ui/browser.js";
import { FRAMINGS, PROTOBUF_FRAMINGS } from "../ui/labels.js";
import { VirtualList } from "../ui/virtual-list.js";
import { button, copyButton, empty, notice, number, prose, select, typedIn } from "../ui/widgets.js";
import { type Context, firstError, invitation, isAvro } from "./context.js";

const COLOURS = 6;
const COLUMNS = ["Offset", "Bytes", "Path", "Role", "Value"];
const EXAMPLE_UUID = "00112233-4455-6677-8899-aabbccddeeff";
/** An id to start from, for the framings that need one. */
const FIRST_IDS: Partial<Record<Framing, string>> = {
  confluent: "1",
  apicurio: "1",
  "apicurio-long": "1",
  glue: EXAMPLE_UUID,
  "glue-zlib": EXAMPLE_UUID,
  azure: EXAMPLE_UUID.replaceAll("-", ""),
};

const colourClass = (colour: number | undefined) =>
  colour === undefined ? "colour-none" : `colour-${colour % COLOURS}`;
const cells = (row: Row) => [String(row.offset), row.steps ?? row.hex, row.path, row.role, row.value];

export class BytesPane {
  readonly #context: Context;
  readonly #grid: VirtualList<Cell>;
  readonly #table: VirtualList<Row>;
  #focus: Focus | undefined;

  constructor(context: Context) {
    const { model } = context;
    this.#context = context;
    const point = (at: number | undefined) =>
      void model.point(at === undefined ? at : { target: "byte", at });
    const marks = (offset: number) =>
      `${this.#focus?.bytes.some(([from, to]) => from <= offset && offset < to) ? "lit" : ""} ${this.#faultyOffset() === offset ? "faulty" : ""}`;
    this.#grid = new VirtualList({
      label: "Hex grid",
      name: "hex",
      perLine: 16,
      pageSize: 800,
      fetch: (from, length) => model.session.ask("cells", from, length),
      draw: ({ byte, colour, structural }, offset) => ({
        content: toHex(Uint8Array.of(byte)),
        classes: `${colourClass(colour)} ${structural ? "structural" : ""} ${marks(offset)}`,
      }),
      pointed: point,
    });
    this.#table = new VirtualList({
      label: "Byte table",
      name: "rows",
      header: () => html`${COLUMNS.map((name) => html`<span role="columnheader">${name}</span>`)}`,
      fetch: (from, length) => model.session.ask("rows", from, length),
      draw: (row) => ({
        content: html`${cells(row).map((text) => html`<span role="gridcell" title=${text}>${text}</span>`)}`,
        classes: `${colourClass(row.colour)} ${marks(row.offset)}`,
      }),
      pointed: (index) => point(index === undefined ? index : this.#table.item(index)?.offset),
    });
  }

  reported(report: Summary | undefined): void {
    this.#focus = undefined;
    this.#grid.reset(report?.byteCount ?? 0, report?.cells);
    this.#table.reset(report?.rowCount ?? 0, report?.rows);
  }

  light(focus: Focus | undefined): void {
    this.#focus = focus;
    const targets = [
      [this.#grid, focus?.bytes[0]?.[0]],
      [this.#table, focus?.row],
    ] as const;
    for (const [list, index] of targets) {
      if (index === undefined || list.dom.matches(":hover, :focus")) list.draw();
      else list.reveal(index);
    }
  }

  /** When the schemas do not match, reading stops at a byte that has nothing wrong with it. */
  #faultyOffset(): number | undefined {
    const error = firstError(this.#context.model, undefined);
    return error?.kind === "resolution" ? undefined : error?.offset;
  }

  #detail(): string {
    const row = this.#table.item(this.#focus?.row ?? -1);
    if (!row) return "Point at a byte, a value or a field. Arrows show a varint, then its zigzag undone.";
    const steps = row.steps?.replace(" → ", ", varint ").replace(" → ", ", zigzag ") ?? row.hex;
    return `Offset ${row.offset}: ${steps} · ${[row.path, row.role].filter(Boolean).join(" ")} · ${row.value}`;
  }

  #framing(): TemplateResult | typeof nothing {
    const { model } = this.#context;
    const { writeFraming, schemaId = "" } = model.case;
    if (model.report?.message || model.case.source === "bytes") return nothing;
    // A header that was chosen for another schema stays in the list, so that it can be seen and changed.
    const framings = isAvro(model)
      ? FRAMINGS
      : { ...PROTOBUF_FRAMINGS, ...(writeFraming && { [writeFraming]: FRAMINGS[writeFraming] }) };
    const choose = (writeFraming: Framing = "bare") =>
      model.edit({ writeFraming, schemaId: FIRST_IDS[writeFraming] ?? "" });
    const typed = (event: Event) => model.edit({ schemaId: typedIn(event) });
    return html`${select<Framing>("Header to write", framings, writeFraming ?? "bare", choose)}
      ${writeFraming && !["bare", "single-object"].includes(writeFraming) ? html`<input class="id" aria-label="Schema id" placeholder="id" .value=${schemaId} @input=${typed}>` : nothing}`;
  }

  template(): TemplateResult {
    const { model } = this.#context;
    const { report } = model;
    const hasBytes = report?.hasMessage === true;
    const message = async () => (await model.session.ask("message")) as Uint8Array<ArrayBuffer>;
    const exports = html`${copyButton("Copy hex", async () => toHex(await message()))}${copyButton("Copy base64", async () => toBase64(await message()), "extra")}
      ${button("Download", () => model.attempt(async () => download("message.bin", await message())))}`;
    const { openFile } = this.#context;
    const toFileView = async () => openFile?.(new File([await message()], "pasted.avro"));
    const summary =
      report?.message &&
      html`${prose(report.message.summary)} ${report.message.isContainer && openFile ? button("Open in File view", () => model.attempt(toFileView), { kind: "outlined" }) : nothing}`;
    const broken = firstError(model, "writer", "record", "bytes")?.range?.pane;
    const absent =
      broken && model.case.writer.trim()
        ? `No bytes until the ${broken === "writer" ? "writer schema" : broken === "bytes" ? "paste" : broken} is valid.`
        : invitation(this.#context, "record", "Type a record, or paste bytes, to see each byte explained.") ||
          "This case has no record.";
    const content = report?.byteCount
      ? html`${this.#grid.dom}${this.#table.dom}<p class="detail" aria-live="polite">${this.#detail()}</p>`
      : empty(hasBytes ? "This value takes no bytes." : report ? absent : "");
    return html`<div class="pane wide">
      <div class="bar"><span class="title">Bytes${hasBytes ? ` · ${number(report.byteCount)}` : ""}</span>${this.#framing()}<span class="gap"></span>${hasBytes ? exports : nothing}${this.#context.layout.button("bytes")}</div>
      <div class="body result">${summary ? notice("note", summary) : nothing}${content}</div>
    </div>`;
  }
}
