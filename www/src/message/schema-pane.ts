// A schema's editor, with its references and its fingerprints.
import { html, nothing, type TemplateResult } from "lit";
import type { Case, Fingerprints, Range, Report, Side } from "../../wasm/full.js";
import { readText } from "../ui/browser.js";
import { Editor } from "../ui/editor.js";
import { button, copyButton, notice, prose, sign, tabs } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { type Context, firstError } from "./context.js";

const FINGERPRINTS: [keyof Fingerprints, string][] = [
  ["crc64", "CRC-64-AVRO, in wire order (little-endian)"],
  ["crc64BigEndian", "CRC-64-AVRO, big-endian"],
  ["crc64Signed", "CRC-64-AVRO, as Java's signed long"],
  ["md5", "MD5"],
  ["sha256", "SHA-256"],
  ["canonicalForm", "Parsing Canonical Form"],
];

const HINTS = {
  writer: "Paste the schema that writes the data, or drop an .avsc file.",
  reader: "Paste the schema that reads the data. Empty means the same as the writer.",
};

export class SchemaPane {
  readonly #context: Context;
  readonly #side: Side;
  readonly #title: string;
  /** The schema's editor, then one for each reference. */
  readonly #editors: Editor[] = [];
  #shown = 0;
  #isExpanded = false;

  constructor(context: Context, side: Side) {
    this.#context = context;
    this.#side = side;
    this.#title = side === "writer" ? "Writer" : "Reader";
  }

  #references(): string[] {
    const { references = [], readerReferences } = this.#context.model.case;
    return this.#side === "reader" ? (readerReferences ?? references) : references;
  }

  /** Whether the reader has this reference of the writer's too, and there is a reader to speak of. */
  #isShared(index: number): boolean {
    const { reader, readerReferences } = this.#context.model.case;
    return index > 0 && !readerReferences && (this.#side === "reader" || Boolean(reader?.trim()));
  }

  /** A shared reference is finished on both sides at once. After that, changing it changes one side only. */
  #isSettled(index: number): boolean {
    const { report } = this.#context.model;
    const isFaulty = report?.problems.some(
      ({ severity, range }) => severity === "error" && this.#isIn(index, range),
    );
    return (
      Boolean(this.#references()[index - 1]?.trim()) && !(isFaulty && !report?.[this.#side]?.fingerprints)
    );
  }

  /** `changed` is the editor whose reference is changed or removed, if one is. */
  #withReferences(references: string[], changed = 0): Partial<Case> {
    if (this.#side === "reader") return { readerReferences: references };
    const parts = this.#isShared(changed) && this.#isSettled(changed);
    return parts ? { references, readerReferences: this.#references() } : { references };
  }

  #withText(index: number, text: string, isReplaced = false): Partial<Case> {
    return {
      ...(index === 0
        ? { [this.#side]: text }
        : this.#withReferences(this.#references().with(index - 1, text), index)),
      // Which is newer was said of the schemas that the case came with, and a wrong order causes an outage.
      ...(isReplaced && !this.#context.model.hasChosenNewer && { newer: undefined }),
    };
  }

  #createEditor(index: number): Editor {
    const { model, root, readOnly, offerFile, writerPasted } = this.#context;
    const arrived = () => this.#side === "writer" && index === 0 && writerPasted();
    const load = async (file: File) => {
      if (await offerFile(file)) return;
      model.act(`Loaded ${file.name}.`, this.#withText(index, await readText(file, file.name), true));
      arrived();
    };
    const editor = new Editor({
      root,
      readOnly,
      label: index === 0 ? `${this.#title} schema` : `${this.#title} reference ${index}`,
      hint: index === 0 ? HINTS[this.#side] : "Paste a schema that defines a named type.",
      changed: (text, isReplaced) => model.edit(this.#withText(index, text, isReplaced)),
      pointed: (at) => index === 0 && void model.point(at === undefined ? at : { target: this.#side, at }),
      complete: (before) => model.session.ask("complete", this.#side, before),
      dropped: (file) => model.attempt(() => load(file)),
    });
    // By the time these have bubbled up, the editor has taken the text.
    for (const type of ["paste", "drop"]) editor.dom.addEventListener(type, arrived);
    return editor;
  }

  /** Brings the editors into step with the case. */
  #sync(): void {
    const texts = [this.#context.model.case[this.#side] ?? "", ...this.#references()];
    for (const editor of this.#editors.splice(texts.length)) editor.destroy();
    for (const [index, text] of texts.entries()) {
      this.#editors[index] ??= this.#createEditor(index);
      this.#editors[index].text = text;
    }
    this.#shown = Math.min(this.#shown, texts.length - 1);
  }

  #isIn(index: number, range: Range | undefined): range is Range {
    return range?.pane === this.#side && (range.reference ?? -1) + 1 === index;
  }

  /** An empty writer is where everyone starts, and not a mistake. */
  get #awaitsWriter(): boolean {
    return this.#side === "writer" && !this.#context.model.case.writer.trim();
  }

  reported(report: Report | undefined): void {
    const problems = this.#awaitsWriter ? [] : (report?.problems ?? []);
    for (const [index, editor] of this.#editors.entries())
      editor.showProblems(problems.filter(({ range }) => this.#isIn(index, range)));
  }

  light(ranges: Range[], reveal: boolean): void {
    for (const [index, editor] of this.#editors.entries())
      editor.light(
        ranges.filter((range) => this.#isIn(index, range)),
        reveal,
      );
  }

  /** Shows the editor that a range is in, if it is one of this pane's. */
  open(range: Range): Editor | undefined {
    if (range.pane !== this.#side) return undefined;
    this.#show((range.reference ?? -1) + 1);
    return this.#editors[this.#shown];
  }

  #show(index: number): void {
    this.#shown = index;
    this.#context.redraw();
  }

  async #format(): Promise<void> {
    const [index, text] = [this.#shown, this.#editors[this.#shown]?.text ?? ""];
    const formatted = await call("formatJson", text);
    if (formatted && this.#editors[index]?.text === text)
      this.#context.model.edit(this.#withText(index, formatted));
  }

  #actions(): TemplateResult {
    const { model } = this.#context;
    const references = this.#references();
    const add = () => {
      model.edit(this.#withReferences([...references, ""]));
      this.#show(references.length + 1);
    };
    const remove = () =>
      model.act(
        "Removed the reference.",
        this.#withReferences(references.toSpliced(this.#shown - 1, 1), this.#shown),
      );
    return html`${this.#shown > 0 ? button("Remove", remove) : nothing}
      ${button("+ Reference", add, { title: "Add a schema that defines a named type used here" })}
      ${button("Format", () => model.attempt(() => this.#format()))}`;
  }

  #footer(): TemplateResult {
    const { model, select, redraw } = this.#context;
    const error = firstError(model, this.#side);
    const fingerprints = model.report?.[this.#side]?.fingerprints;
    const toggle = () => {
      this.#isExpanded = !this.#isExpanded;
      redraw();
    };
    if (this.#awaitsWriter) return html`<span class="status">Paste or drop a schema to begin</span>`;
    if (error && !fingerprints) {
      return html`<button type="button" class="status bad" @click=${() => error.range && select([error.range], true)}>${sign("bad", "Error")}<span>${prose(error.message)}</span></button>`;
    }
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
    this.#sync();
    const { model, readOnly } = this.#context;
    const named = (text: string, index: number) => [
      index + 1,
      /"name"\s*:\s*"([^"]{1,40})"/.exec(text)?.[1] ?? `Reference ${index + 1}`,
    ];
    const names: Record<string, string> = {
      0: "Schema",
      ...Object.fromEntries(this.#references().map(named)),
    };
    const unwrapped = model.report?.[this.#side]?.unwrapped;
    const other = this.#side === "reader" ? "writer" : "reader";
    const parting =
      this.#side === "reader" || this.#isSettled(this.#shown)
        ? "Editing it here gives each side its own copy."
        : "";
    return html`<div class="pane">
      <div class="bar"><span class="title">${this.#title} schema</span>${extra}<span class="gap"></span>${readOnly ? nothing : this.#actions()}</div>
      ${this.#editors.length > 1 ? html`<div class="bar minor">${tabs(`${this.#title} texts`, names, String(this.#shown), (key) => this.#show(Number(key)))}</div>` : nothing}
      ${this.#editors.map((editor, index) => html`<div class="editor" ?hidden=${index !== this.#shown}>${editor.dom}</div>`)}
      ${this.#isShared(this.#shown) ? notice("note", `Shared with the ${other}. ${parting}`) : nothing}
      ${unwrapped ? notice("note", unwrapped) : nothing}
      ${this.#details()}
      <div class="bar foot">${this.#footer()}</div>
    </div>`;
  }

  destroy(): void {
    for (const editor of this.#editors) editor.destroy();
  }
}
