// What is in a container file: its header beside a table of its records.
import { html, nothing, type TemplateResult } from "lit";
import type { ContainerHeader } from "../../wasm/full.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import { Editor } from "../ui/editor.js";
import { DIALECTS } from "../ui/labels.js";
import { SchemaEditor } from "../ui/schema-editor.js";
import type { Shell } from "../ui/shell.js";
import {
  button,
  checkbox,
  counted,
  empty,
  filePicker,
  notice,
  number,
  prose,
  select,
  tabs,
  typedIn,
} from "../ui/widgets.js";
import { call } from "../worker/client.js";
import type { FileStatus, Listing } from "../worker/files.js";
import { Reading } from "./reading.js";
import { size } from "./save.js";

const TYPING_MS = 250;
/** Entries of a list, and characters of a metadata value. */
const [LISTED, SHOWN] = [500, 5000];
const SIDE_TABS = { schema: "Schema", reader: "Reader schema", metadata: "Metadata" };

const andMore = (count: number, noun: string) =>
  count > 0 ? `And ${counted(count, `more ${noun}`)}.` : nothing;

function listing({ messages, count }: Listing): TemplateResult {
  const more =
    count > messages.length ? html`<li>${andMore(count - messages.length, "place")}</li>` : nothing;
  return html`<ul class="damage" tabindex="0">${messages.map((message) => html`<li>${prose(message)}</li>`)}${more}</ul>`;
}

export class ReadPanel {
  readonly reading: Reading;
  readonly #shell: Shell;
  readonly #redraw: () => void;
  readonly #editors: { schema: Editor; reader: SchemaEditor };
  readonly #whole: Editor;
  #tab: keyof typeof SIDE_TABS = "schema";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: ShadowRoot, shell: Shell, redraw: () => void) {
    this.reading = new Reading(redraw);
    this.#shell = shell;
    this.#redraw = redraw;
    const changed = (reader: string) =>
      this.#soon(() => this.reading.open({ reader, readerRoot: this.#editors.reader.root }));
    this.#whole = new Editor({ root, label: "The chosen row", readOnly: true });
    this.#editors = {
      schema: new Editor({ root, label: "Schema in the file", readOnly: true }),
      reader: new SchemaEditor({
        root,
        label: "Reader schema",
        hint: "Paste a schema to read the file with. Empty means the file's own.",
        changed,
        redraw,
        failed: (error) => this.reading.attempt(() => Promise.reject(error)),
      }),
    };
    warnBeforeLeaving(() => this.#editors.reader.text.trim() !== "");
  }

  #soon(action: () => Promise<void>): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.reading.attempt(action), TYPING_MS);
  }

  #facts(file: File, header: ContainerHeader, status: FileStatus | undefined): TemplateResult {
    const partly = status?.state === "finished" ? "" : " so far";
    const facts = {
      Size: size(file.size),
      Codec: header.codec,
      Records: status ? number(status.rows) + partly : "…",
      Blocks: status ? number(status.blocks) + partly : "…",
      Fingerprint: html`<code>${header.fingerprints.crc64}</code>`,
    };
    return html`<dl class="facts">${Object.entries(facts).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
  }

  #side(file: File, header: ContainerHeader): TemplateResult {
    this.#editors.schema.text = this.reading.schema;
    const choose = (tab: keyof typeof SIDE_TABS) => {
      this.#tab = tab;
      this.#redraw();
    };
    const metadata = header.metadata
      .slice(0, LISTED)
      .map(
        ({ key, value, binary }) =>
          html`<dt>${key}${binary ? " (not text; in hex)" : ""}</dt><dd><code>${value.slice(0, SHOWN)}</code> ${andMore(value.length - SHOWN, "character")}</dd>`,
      );
    return html`<div class="pane side">
      <div class="bar"><span class="title name">${file.name}</span><span class="gap"></span>${filePicker("Open another", ([file]) => this.reading.open({ file }))}</div>
      ${this.#facts(file, header, this.reading.status)}
      <div class="bar minor">${tabs("Header", SIDE_TABS, this.#tab, choose)}</div>
      ${Object.entries(this.#editors).map(([name, editor]) => html`<div class="editor" ?hidden=${name !== this.#tab}>${editor.dom}</div>`)}
      ${this.#tab === "reader" ? this.#editors.reader.rootChoice() : nothing}
      <div class="body scrolls" role="tabpanel" aria-label="Metadata" tabindex="0" ?hidden=${this.#tab !== "metadata"}><dl class="metadata">${metadata}</dl>${header.metadata.length > LISTED ? html`<p class="metadata">${andMore(header.metadata.length - LISTED, "key")}</p>` : nothing}</div>
    </div>`;
  }

  #warnings({ damage, joins, unresolved, failure, search }: FileStatus): TemplateResult {
    const { names = [], count = 0 } = this.reading.columns ?? {};
    const stopped = failure ?? search?.failure;
    const damaged = html`This file is damaged. The table and the export have every record that could be saved.${listing(damage)}`;
    const unread = `The reader schema cannot read ${counted(unresolved, "record")}. Each one's row says why, and the export leaves it out.`;
    const narrowed = `The table shows the first ${number(names.length)} of ${number(count)} columns. The chosen row, the search and the export have them all.`;
    return html`${stopped && stopped !== this.reading.failure ? notice("bad", stopped) : nothing}
      ${damage.count > 0 ? notice("warn", damaged) : nothing}
      ${joins.count > 0 ? notice("note", html`This is ${number(joins.count + 1)} files joined together.${listing(joins)}`) : nothing}
      ${unresolved > 0 ? notice("bad", unread) : nothing}
      ${count > names.length ? notice("note", narrowed) : nothing}`;
  }

  /** The reader schema outlives its file, so this says that it applies. Setting it aside keeps its text. */
  #readerNotice(): TemplateResult | typeof nothing {
    const { text } = this.#editors.reader;
    if (!text.trim()) return nothing;
    const isApplied = this.reading.reader.trim() !== "";
    const toggle = () => {
      clearTimeout(this.#timer);
      return this.reading.open({ reader: isApplied ? "" : this.#editors.reader.text });
    };
    return notice(
      "note",
      html`<div class="cluster"><span>${isApplied ? "Your reader schema is applied to this file." : "Your reader schema is kept, but not applied."}</span>
        ${button(isApplied ? "Use the file's own schema" : "Apply the reader schema", toggle, { kind: "outlined" })}</div>`,
    );
  }

  #progress(file: File, status: FileStatus): TemplateResult {
    const { reading } = this;
    const cancel = button("Cancel", () => reading.attempt(() => reading.cancel()), { kind: "outlined" });
    const { state, offset } = status.search ?? status;
    const found = status.search
      ? counted(status.search.matches, "matching row")
      : counted(status.rows - status.invalid, "record") +
        (status.invalid ? `, and ${number(status.invalid)} invalid` : "");
    if (reading.exported !== undefined) return html`<span>Exported ${size(reading.exported)}</span>${cancel}`;
    if (state === "running")
      return html`<progress aria-label="Progress" max=${file.size} value=${offset}></progress><span>${found}</span>${cancel}`;
    return html`<span role="status">${state === "finished" ? found : state === "capped" ? `The first ${found}; there are more` : `Stopped at ${found}`}</span>${status.state === "cancelled" ? button("Read again", () => reading.open({})) : nothing}`;
  }

  async #sendToMessageView(index: number): Promise<void> {
    const { reader, readerRoot, dialect } = this.reading;
    const { schema = "", hex = "" } = (await call("storedRecord", index)) ?? {};
    this.#shell.openCase({
      writer: schema,
      reader,
      readerRoot: reader.trim() ? readerRoot : undefined,
      // Quotes make even an empty record something to decode.
      bytes: hex || '""',
      notation: "hex",
      framing: "bare",
      output: dialect,
    });
  }

  /** A `bytes` value may be a message itself, of a schema that the file does not have. */
  #bytesValues(): TemplateResult | typeof nothing {
    const { hex = "", values = [] } = this.reading.chosen?.stored ?? {};
    if (values.length === 0) return nothing;
    const paths = Object.fromEntries(values.map(({ path }, index) => [`at${index}`, path || "The value"]));
    const open = (key: string | undefined) => {
      const value = values[Number(key?.slice(2))];
      if (value)
        this.#shell.openCase({
          writer: "",
          bytes: hex.slice(2 * value.start, 2 * value.end),
          notation: "hex",
        });
      this.#redraw();
    };
    return select<string>(
      "Open a bytes value in Message view",
      { "": "Open a bytes value…", ...paths },
      undefined,
      open,
    );
  }

  #tools(file: File): TemplateResult {
    const { reading } = this;
    const search = (event: Event) => {
      const query = typedIn(event);
      this.#soon(() => reading.search(query));
    };
    const goTo = ({ target }: Event) => {
      const { value, validity, valueAsNumber } = target as HTMLInputElement;
      void reading.attempt(() => reading.goTo(value || validity.badInput ? valueAsNumber : undefined));
    };
    const exporter = (label: string, title: string, query: string) =>
      button(label, () => reading.attempt(() => reading.export(file, query)), {
        kind: "outlined",
        title,
        disabled: !reading.status || reading.exported !== undefined,
      });
    return html`<div class="bar wraps"><span class="title">Records</span>
      <input type="search" aria-label="Search" placeholder="Search" .value=${reading.query} @input=${search}>
      <input type="number" min="1" aria-label="Go to row" placeholder="Go to row" @input=${goTo}>
      ${select("Dialect", DIALECTS, reading.dialect, (dialect) => reading.open({ dialect }))}
      ${reading.columns?.hasBytes ? checkbox("Readable", reading.readable, (readable) => reading.open({ readable })) : nothing}
      <span class="gap"></span>
      ${reading.query.trim() ? exporter("Export only matches", "Every record that matches the search, exactly", reading.query) : nothing}
      ${exporter("Export JSON Lines", "Every record, exactly, whatever the search", "")}</div>`;
  }

  #records(file: File): TemplateResult {
    const { reading } = this;
    const { status, chosen, failure, outcome } = reading;
    const index = chosen?.index ?? 0;
    this.#whole.text = chosen?.json ?? "";
    const rows = status?.search?.matches ?? status?.rows;
    const none = status?.search
      ? "No record matches."
      : status?.damage.count
        ? "No record could be saved."
        : "This file has no records.";
    return html`<div class="pane">${this.#tools(file)}${this.#readerNotice()}
      <div role="alert">${failure ? notice("bad", failure) : nothing}</div>
      <div aria-live="polite">${outcome ? notice(outcome[0], html`${outcome[1]}`) : nothing}</div>
      ${status ? this.#warnings(status) : nothing}
      <div class="body">${rows ? reading.table.dom : empty((status?.search ?? status)?.state === "finished" ? none : "")}</div>
      <div class="editor whole" ?hidden=${!rows}>${this.#whole.dom}</div>
      <div class="bar foot">${status ? this.#progress(file, status) : nothing}<span class="gap"></span>${rows ? this.#bytesValues() : nothing}
        ${rows ? button(`Open row ${number(index + 1)} in Message view`, () => reading.attempt(() => this.#sendToMessageView(index)), { kind: "primary" }) : nothing}</div>
    </div>`;
  }

  template(): TemplateResult {
    const { file, header, failure } = this.reading;
    if (file && header)
      return html`<div class="columns">${this.#side(file, header)}${this.#records(file)}</div>`;
    return html`<div class="pane drop"><h2>Drop an .avro file here</h2>
      <p>Any size and any codec, Iceberg manifests included. It is read in your browser, and never uploaded.</p>
      ${filePicker("Choose a file", ([file]) => this.reading.open({ file }), { kind: "primary" })}
      <div role="alert">${failure ? notice("bad", `${file?.name}: ${failure}`) : nothing}</div>${failure ? this.#readerNotice() : nothing}</div>`;
  }
}
