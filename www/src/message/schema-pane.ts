// A schema's editor and its fingerprints. What several files or types call for is loaded when they come.
import { html, nothing, type TemplateResult } from "lit";
import type { Case, Fingerprints, Range, Side, Summary } from "../../wasm/full.js";
import { Editor } from "../ui/editor.js";
import { fetched, reportMissingPart } from "../ui/missing-parts.js";
import { button, copyButton, filePicker, notice, prose, sign } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { type Context, firstError, invitation } from "./context.js";
import type { SideFiles } from "./side-files.js";
import { ROOT, referencesOf, replacing } from "./sides.js";

const FINGERPRINTS: [keyof Fingerprints, string][] = [
  ["crc64", "CRC-64-AVRO, in wire order (little-endian)"],
  ["crc64BigEndian", "CRC-64-AVRO, big-endian"],
  ["crc64Signed", "CRC-64-AVRO, as Java's signed long"],
  ["md5", "MD5"],
  ["sha256", "SHA-256"],
  ["canonicalForm", "Parsing Canonical Form"],
];

const HINTS = {
  writer: "Paste the schema that writes the data, or drop its files or folder.",
  reader: "Paste the schema that reads the data. Empty means the same as the writer.",
};

export class SchemaPane {
  readonly #context: Context;
  readonly #side: Side;
  readonly #title: string;
  readonly #editor: Editor;
  #files: SideFiles | undefined;
  #loading: Promise<void> | undefined;
  #isExpanded = false;

  constructor(context: Context, side: Side) {
    const { model, root, readOnly } = context;
    this.#context = context;
    this.#side = side;
    this.#title = side === "writer" ? "Writer" : "Reader";
    this.#editor = new Editor({
      root,
      readOnly,
      label: `${this.#title} schema`,
      hint: HINTS[side],
      sharesHistory: true,
      changed: (text, edit) => model.typed(edit, edit.isReplaced ? this.#replacing(text) : { [side]: text }),
      pointed: (at) => void model.point(at === undefined ? at : { target: side, at }),
      complete: (before) => model.session.ask("complete", side, before),
      dropped: (files) => this.#withFiles((own) => own.take(files)),
    });
    // By the time these have bubbled up, the editor has taken the text.
    for (const type of ["paste", "drop"]) this.#editor.dom.addEventListener(type, () => this.#arrived());
  }

  #arrived(): void {
    if (this.#side === "writer") this.#context.writerPasted();
  }

  #replacing(text: string): Partial<Case> {
    const { model } = this.#context;
    // Which is newer was said of the schemas that the case came with, and a wrong order causes an outage.
    return { ...replacing(model.case, this.#side, text), ...(!model.hasChosenNewer && { newer: undefined }) };
  }

  #withFiles(action: (files: SideFiles) => unknown): void {
    this.#loading ??= fetched(import("./side-files.js")).then((part) => {
      const main = { replacing: (text: string) => this.#replacing(text), arrived: () => this.#arrived() };
      this.#files = part && new part.SideFiles(this.#context, this.#side, main);
      this.#context.redraw();
    });
    void this.#context.model.attempt(async () => {
      await this.#loading;
      return this.#files ? action(this.#files) : reportMissingPart();
    });
  }

  #isMain(range: Range | undefined): boolean {
    return range?.pane === this.#side && range.reference === undefined;
  }

  /** An empty writer is where everyone starts, and not a mistake. */
  get #awaitsWriter(): boolean {
    return this.#side === "writer" && !this.#context.model.case.writer.trim();
  }

  reported(report: Summary | undefined): void {
    const problems = this.#awaitsWriter ? [] : (report?.problems ?? []);
    this.#editor.showProblems(problems.filter(({ range }) => this.#isMain(range)));
    void this.#editor.colourAs(report?.[this.#side]?.contents.files[0]?.syntax);
    this.#files?.reported();
  }

  light(ranges: Range[], reveal: boolean): void {
    this.#editor.light(
      ranges.filter((range) => this.#isMain(range)),
      reveal,
    );
    this.#files?.light(ranges, reveal);
  }

  /** Shows the editor that a range is in, if it is one of this pane's. */
  open(range: Range): Editor | undefined {
    if (range.pane !== this.#side) return undefined;
    const editor = this.#files?.show(range.reference);
    return range.reference === undefined ? this.#editor : editor;
  }

  async #format(editor: Editor): Promise<void> {
    const { text } = editor;
    const insert = await call("formatJson", text);
    if (insert && insert !== text && editor.text === text) editor.reformat(insert);
  }

  #actions(isJson: boolean): TemplateResult {
    const { model } = this.#context;
    const title = "Add a schema that defines a named type used here";
    return html`${filePicker("Open", (files) => this.#withFiles((own) => own.take(files)), { multiple: true })}
      ${button("+ Reference", () => this.#withFiles((own) => own.addText()), { title })}
      ${isJson ? button("Format", () => model.attempt(() => this.#format(this.#files?.editor ?? this.#editor))) : nothing}`;
  }

  #footer(): TemplateResult {
    const { model, select, redraw } = this.#context;
    const error = firstError(model, this.#side);
    const { fingerprints, name, language } = model.report?.[this.#side] ?? {};
    const toggle = () => {
      this.#isExpanded = !this.#isExpanded;
      redraw();
    };
    if (this.#awaitsWriter)
      return html`<span class="status">${invitation(this.#context, "writer", "Paste or drop a schema to begin")}</span>`;
    if (error && !fingerprints) {
      return html`<button type="button" class="status bad" @click=${() => error.range && select([error.range], true)}>${sign("bad", "Error")}<span>${prose(error.message)}</span></button>`;
    }
    if (!fingerprints && name)
      return html`<span class="status result"><span>${language} message <code>${name}</code></span></span>`;
    if (!fingerprints)
      return html`<span class="status">${model.report && this.#side === "reader" ? "Same as the writer" : ""}</span>`;
    return html`<button type="button" class="status result" aria-expanded=${this.#isExpanded} @click=${toggle}>Fingerprint <code>${fingerprints.crc64}</code></button>
      ${copyButton("Copy", () => fingerprints.crc64)}`;
  }

  #details(): TemplateResult | typeof nothing {
    const fingerprints = this.#context.model.report?.[this.#side]?.fingerprints;
    if (!fingerprints || !this.#isExpanded) return nothing;
    const entry = ([key, label]: [keyof Fingerprints, string]) => {
      const value = fingerprints[key];
      return html`<dt>${label}</dt><dd><code>${value.length > 4000 ? `${value.slice(0, 4000)}…` : value}</code>${copyButton("Copy", () => value)}</dd>`;
    };
    return html`<dl class="fingerprints result">${FINGERPRINTS.map(entry)}</dl>`;
  }

  template(extra: TemplateResult | typeof nothing = nothing): TemplateResult {
    const { model, readOnly } = this.#context;
    const { unwrapped, contents } = model.report?.[this.#side] ?? {};
    const syntax = contents?.files[0]?.syntax ?? "json";
    const hasMore = referencesOf(model.case, this.#side).length > 0 || model.case[ROOT[this.#side]];
    if (!this.#loading && (hasMore || contents?.listsTypes || syntax !== "json")) this.#withFiles(() => {});
    this.#editor.text = model.case[this.#side] ?? "";
    const files = this.#files?.template();
    return html`<div class="pane">
      <div class="bar"><span class="title">${this.#title}<span class="spare"> schema</span></span>${extra}<span class="gap"></span>
        ${readOnly ? nothing : this.#actions(["json", "protocol"].includes(this.#files?.syntax ?? syntax))}${this.#context.layout.button(this.#side)}</div>
      ${files}
      <div class="editor" ?hidden=${Boolean(this.#files?.hidesMain)}>${this.#editor.dom}</div>
      ${unwrapped ? notice("note", unwrapped) : nothing}
      ${this.#details()}
      <div class="bar foot">${this.#footer()}</div>
    </div>`;
  }

  destroy(): void {
    this.#editor.destroy();
    this.#files?.destroy();
  }
}
