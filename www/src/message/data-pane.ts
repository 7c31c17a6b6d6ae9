// Where the data comes from: a record in JSON, or pasted bytes.
import { html, nothing, type TemplateResult } from "lit";
import type { Dialect, MessageFile, Notation, Range, Source, Summary } from "../../wasm/full.js";
import { sourceOf } from "../library/case.js";
import { onlyFile, readText, toBase64 } from "../ui/browser.js";
import { type Edit, Editor } from "../ui/editor.js";
import { DIALECTS, FRAMINGS } from "../ui/labels.js";
import { button, filePicker, messageOf, prose, select, sign, tabs } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { type Context, firstError, isAvro } from "./context.js";
import { MessageList } from "./message-list.js";
import { headerRoots } from "./sides.js";

const SOURCES: Record<Source, string> = { record: "Record", bytes: "Bytes" };
const NOTATIONS: Record<Notation, string> = {
  hex: "Hex",
  hexdump: "Hex dump",
  base64: "Base64",
  escapes: "Python or \\x",
  array: "Number array",
  buffer: "Node Buffer",
};
/** What was chosen for one paste says nothing of the next. */
const UNCHOSEN = { notation: undefined, framing: undefined, message: undefined };
const MESSAGE_LIMIT = 64 * 2 ** 20;

export class DataPane {
  readonly #context: Context;
  readonly #editors: Record<Source, Editor>;
  readonly #messages: MessageList;

  constructor(context: Context) {
    const { model, root, readOnly } = context;
    this.#context = context;
    this.#messages = new MessageList(context);
    const common = (source: Source) => ({
      root,
      readOnly,
      sharesHistory: true,
      changed: (text: string, edit: Edit) =>
        model.typed(edit, { [source]: text, source, ...(source === "bytes" && edit.isReplaced && UNCHOSEN) }),
      dropped: (files: File[]) => this.#load(source, files),
    });
    this.#editors = {
      record: new Editor({
        ...common("record"),
        label: "Record",
        hint: "Paste a record in JSON.",
        pointed: (at) => void model.point(at === undefined ? at : { target: "record", at }),
        complete: (before) => model.session.ask("complete", "record", before),
      }),
      bytes: new Editor({
        ...common("bytes"),
        label: "Message bytes",
        hint: "Paste hex, base64, a dump, a literal or a tool's JSON, or drop a file. One message on each line makes a list.",
        plain: true,
      }),
    };
  }

  get #source(): Source {
    return sourceOf(this.#context.model.case);
  }

  #load(source: Source, files: File[]): void {
    const { model, offerFile } = this.#context;
    void model.attempt(async () => {
      const file = onlyFile(files);
      if (await offerFile(file)) return;
      if (file.size > MESSAGE_LIMIT)
        throw new Error(`${file.name} is larger than the limit of 64 MiB for one record or message.`);
      const said = `Loaded ${file.name}.`;
      if (source === "record") return model.act(said, { record: await readText(file, file.name), source });
      const { warning = "", ...message } = await this.#messageIn(file);
      model.act(`${said} ${warning}`.trim(), { ...UNCHOSEN, ...message, source });
    });
  }

  async #messageIn(file: File): Promise<Partial<MessageFile>> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (file.name.endsWith(".bin")) return { bytes: toBase64(bytes), notation: "base64" };
    return this.#context.model.session.ask("messageInFile", bytes, undefined).catch((error: unknown) => {
      throw new Error(`${file.name}: ${messageOf(error)} To load it as raw bytes, end its name in .bin.`);
    });
  }

  reported(report: Summary | undefined): void {
    for (const [source, editor] of Object.entries(this.#editors))
      editor.showProblems(report?.problems.filter(({ range }) => range?.pane === source) ?? []);
  }

  light(ranges: Range[], reveal: boolean): void {
    this.#editors.record.light(
      ranges.filter(({ pane }) => pane === "record"),
      reveal,
    );
  }

  open({ pane }: Range): Editor | undefined {
    return pane === "record" || pane === "bytes" ? this.#editors[pane] : undefined;
  }

  #makeSample(): Promise<void> {
    const { model } = this.#context;
    return model.attempt(async () =>
      model.act("Made a sample.", {
        ...headerRoots(model.case, model.report),
        record: await model.session.ask("sample"),
        source: "record",
      }),
    );
  }

  #recordActions(): TemplateResult {
    const { model } = this.#context;
    const format = async () => {
      const { text } = this.#editors.record;
      const record = await call("formatJson", text);
      const isNew = record && record !== text && this.#editors.record.text === text;
      if (isNew) model.typed({ editor: "Record" }, { record });
    };
    return html`${button("Sample", () => this.#makeSample(), { title: "Make up a record from the writer schema" })}${button("Format", () => model.attempt(format))}`;
  }

  #rewrite(label: string, dialect: Dialect): TemplateResult {
    const { model } = this.#context;
    const rewrite = async () => {
      const record = await model.session.ask("recordAs", dialect);
      const form = isAvro(model) ? DIALECTS[dialect] : "JSON";
      if (record)
        model.act(`Rewrote the record in ${form}.`, {
          ...headerRoots(model.case, model.report),
          record,
          source: "record",
          input: model.case.input === "auto" || !model.case.input ? "auto" : dialect,
        });
    };
    return button(label, () => model.attempt(rewrite));
  }

  #footer(): TemplateResult {
    const { model, readOnly, select: selectRanges } = this.#context;
    const { report, case: input } = model;
    const error = firstError(model, this.#source);
    const status = error
      ? html`<button type="button" class="status bad" @click=${() => error.range && selectRanges([error.range], true)}>${sign("bad", "Error")}<span>${prose(error.message)}</span></button>`
      : html`<span class="status result" title=${report?.record?.summary ?? nothing}><span>${prose(report?.record?.summary ?? "")}</span></span>`;
    if (this.#source === "record") {
      if (!readOnly && !input.record?.trim() && report?.writer.name)
        return button("Use a sample record", () => this.#makeSample(), { kind: "outlined" });
      const other = report?.record?.dialect === "plain" ? "avro" : "plain";
      return html`${status}${report?.record && !readOnly && isAvro(model) ? this.#rewrite(`As ${DIALECTS[other]}`, other) : nothing}`;
    }
    const found = report?.message;
    const detected = (name: string | undefined, what: string) =>
      name ? `${name} (detected)` : `Detect ${what}`;
    const notations = {
      "": detected(input.notation ? undefined : found && NOTATIONS[found.notation], "notation"),
      ...NOTATIONS,
    };
    const framings = {
      "": detected(input.framing ? undefined : found?.framing && FRAMINGS[found.framing], "framing"),
      ...FRAMINGS,
    };
    return html`${select("Notation", notations, input.notation, (notation) => model.edit({ notation }))}
      ${select("Framing", framings, input.framing, (framing) => model.edit({ framing }))}
      ${error ? status : html`<span class="gap"></span>`}${found && report.isResolved && !readOnly ? this.#rewrite("Edit as JSON", "plain") : nothing}`;
  }

  template(): TemplateResult {
    const { model, readOnly, findWriter } = this.#context;
    const source = this.#source;
    const { bytes } = model.case;
    const lookUp =
      findWriter && bytes
        ? button("Find its schema", () => findWriter(bytes), {
            title: "Look up the header's id or fingerprint in the Registry view",
          })
        : nothing;
    for (const name of ["record", "bytes"] as const) this.#editors[name].text = model.case[name] ?? "";
    const dialect = select(
      "Dialect of the input",
      { auto: "Detect dialect", ...DIALECTS },
      model.case.input ?? "auto",
      (input) => model.edit({ input }),
    );
    const actions =
      source === "record"
        ? html`${isAvro(model) ? dialect : nothing}${this.#recordActions()}`
        : html`${lookUp}${filePicker("Open file", (files) => this.#load("bytes", files))}`;
    const isFixed = readOnly && !model.case[source === "record" ? "bytes" : "record"];
    const heading = isFixed
      ? html`<span class="title">${SOURCES[source]}</span>`
      : tabs("Input", SOURCES, source, (source) => model.look({ source }));
    return html`<div class="pane">
      <div class="bar">${heading}<span class="gap"></span>${readOnly ? nothing : actions}${this.#context.layout.button("record")}</div>
      ${Object.entries(this.#editors).map(([name, editor]) => html`<div class="editor" ?hidden=${name !== source}>${editor.dom}</div>`)}
      ${this.#messages.template()}
      <div class="bar foot">${this.#footer()}</div>
    </div>`;
  }

  destroy(): void {
    for (const editor of Object.values(this.#editors)) editor.destroy();
  }
}
