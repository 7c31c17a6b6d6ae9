// Writes JSON records to a container file.
import { html, nothing, type TemplateResult } from "lit";
import type { InputDialect } from "../../wasm/full.js";
import type { WriteOptions } from "../library/container.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import { Editor } from "../ui/editor.js";
import { DIALECTS } from "../ui/labels.js";
import { SchemaEditor } from "../ui/schema-editor.js";
import { button, counted, empty, filePicker, notice, select, type Tone } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { located, save, size } from "./save.js";

type Codec = NonNullable<WriteOptions["codec"]>;

interface State {
  /** A file of records is streamed, not loaded into the editor. */
  file?: File;
  codec?: Codec;
  dialect?: InputDialect;
  /** Bytes so far, while writing. */
  written?: number;
  outcome?: [Tone, string];
}

export class WritePanel {
  readonly #schema: SchemaEditor;
  readonly #records: Editor;
  readonly #redraw: () => void;
  readonly #state: State = { codec: "deflate", dialect: "auto" };
  /** The typed texts that last went into a file. */
  #saved = { schema: "", records: "" };
  #writes = 0;

  constructor(root: ShadowRoot, redraw: () => void) {
    this.#redraw = redraw;
    const changed = () => this.#set({ outcome: undefined });
    this.#schema = new SchemaEditor({
      root,
      label: "Schema to write with",
      hint: "Paste a schema, or drop its files.",
      changed,
      redraw,
      failed: (error) => this.#set({ outcome: ["bad", located(error)] }),
    });
    this.#records = new Editor({
      root,
      label: "Records to write",
      hint: "Paste JSON Lines or an array of records, or drop a file of any size.",
      changed,
      dropped: ([file]) => this.take(file),
    });
    const isUnsaved = ({ text }: Editor, saved: string) => text.trim() !== "" && text !== saved;
    warnBeforeLeaving(
      () => isUnsaved(this.#schema, this.#saved.schema) || isUnsaved(this.#records, this.#saved.records),
    );
  }

  #set(change: State): void {
    Object.assign(this.#state, change);
    queueMicrotask(this.#redraw);
  }

  take(file: File | undefined): void {
    this.#set({ file, outcome: undefined });
  }

  async #write(): Promise<void> {
    const { file, codec, dialect } = this.#state;
    const typed = { schema: this.#schema.text, records: file ? this.#saved.records : this.#records.text };
    const json = file ?? new Blob([typed.records]);
    const name = `${file?.name.replace(/\.\w+$/, "") ?? "records"}.avro`;
    const mine = ++this.#writes;
    const progress = (written: number) => {
      const isWanted = mine === this.#writes && this.#state.written !== undefined;
      if (isWanted) this.#set({ written });
      return isWanted;
    };
    this.#set({ written: 0, outcome: undefined });
    const outcome = await save({
      name,
      inputSize: json.size,
      start: (output) =>
        call("startWriting", output, { schema: typed.schema, root: this.#schema.root }, json, {
          codec,
          dialect,
        }),
      progress,
    }).then(
      (records): [Tone, string] =>
        records !== undefined
          ? ["good", `Wrote ${name}: ${counted(records, "record")}, ${size(this.#state.written ?? 0)}.`]
          : ["note", "Cancelled. No file was written."],
      (error: unknown): [Tone, string] => ["bad", `${located(error)} No file was written.`],
    );
    if (outcome[0] === "good") this.#saved = typed;
    if (mine === this.#writes) this.#set({ written: undefined, outcome });
  }

  template(): TemplateResult {
    const { file, codec, dialect, written, outcome } = this.#state;
    return html`<div class="columns">
      <div class="pane side"><div class="bar"><span class="title">Schema</span></div><div class="editor">${this.#schema.dom}</div>${this.#schema.rootChoice()}</div>
      <div class="pane">
        <div class="bar"><span class="title">Records</span><span class="gap"></span>${file ? button("Type them instead", () => this.take(undefined)) : filePicker("Choose a JSON file", ([file]) => this.take(file))}</div>
        <div class="editor" ?hidden=${Boolean(file)}>${this.#records.dom}</div>${file ? empty(`${file.name}, ${size(file.size)}`) : nothing}
        <div role="status">${outcome ? notice(...outcome) : nothing}</div>
        <div class="bar foot">${select<Codec>("Codec", { null: "No compression", deflate: "Deflate", snappy: "Snappy" }, codec, (codec) => this.#set({ codec }))}
          ${select<InputDialect>("Dialect", { auto: "Detect dialect", ...DIALECTS }, dialect, (dialect) => this.#set({ dialect }))}<span class="gap"></span>
          ${written === undefined ? button("Write .avro file", () => this.#write(), { kind: "primary" }) : html`<span>${size(written)}</span>${button("Cancel", () => this.#set({ written: undefined }), { kind: "outlined" })}`}</div>
      </div></div>`;
  }
}
