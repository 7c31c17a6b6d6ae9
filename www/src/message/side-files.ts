// What a schema pane gains with several files or types: the list of files, the root, and the schema as .avsc.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Contents, Range, SchemaText, Side, Syntax } from "../../wasm/full.js";
import { nameOf, textOf } from "../library/case.js";
import styles from "../styles/side-files.css?inline";
import { adoptStyles } from "../ui/browser.js";
import { type Edit, Editor } from "../ui/editor.js";
import { readSchemas, schemasIn } from "../ui/folders.js";
import { rootChoice } from "../ui/root-choice.js";
import { button, checkbox, copyButton, filePicker, notice, typedIn } from "../ui/widgets.js";
import type { Context } from "./context.js";
import { isShared, withFiles, withReferences } from "./file-changes.js";
import { FileIntake, type MainText } from "./file-intake.js";
import { chosenRoot, NAME, ROOT, referencesOf } from "./sides.js";

/** A long path is cut off at its end, and a menu finds an entry by its first letters. */
const nameFirst = (path: string) => path.replace(/^(.+)\/(.+)$/, "$2 · $1");

export class SideFiles {
  readonly #context: Context;
  readonly #side: Side;
  readonly #title: string;
  readonly #intake: FileIntake;
  /** The reference on show. Its editor lasts only that long. */
  #shown: { index: number; count: number; name: string; editor: Editor } | undefined;
  #avsc: Editor | undefined;
  #isAsking = false;

  constructor(context: Context, side: Side, main: MainText) {
    this.#context = context;
    this.#side = side;
    this.#title = side === "writer" ? "Writer" : "Reader";
    this.#intake = new FileIntake(context, side, main);
    adoptStyles(context.root, styles);
  }

  get #references(): SchemaText[] {
    return referencesOf(this.#context.model.case, this.#side);
  }

  /** An empty reader has the writer's. */
  get #contents(): Contents | undefined {
    const { report } = this.#context.model;
    return (report?.[this.#side] ?? report?.writer)?.contents;
  }

  get editor(): Editor | undefined {
    return this.#shown?.editor;
  }

  /** That of the reference on show. */
  get syntax(): Syntax | undefined {
    return this.#shown && this.#contents?.files[this.#shown.index + 1]?.syntax;
  }

  get hidesMain(): boolean {
    return Boolean(this.#shown || this.#avsc || this.#isAsking);
  }

  async take(files: File[]): Promise<void> {
    await this.#intake.take(files);
    this.show(undefined);
  }

  addText(): void {
    const { model } = this.#context;
    const references = [...this.#references, ""];
    model.act("Added a reference.", withReferences(model.case, this.#side, references, false));
    this.show(references.length - 1);
  }

  /** Shows a reference, or with `undefined` the main text. */
  show(index: number | undefined): Editor | undefined {
    this.#avsc = void this.#avsc?.destroy();
    this.#context.redraw();
    if (index === this.#shown?.index) return this.editor;
    this.editor?.destroy();
    const file = this.#references[index ?? -1];
    this.#shown =
      index === undefined || file === undefined
        ? undefined
        : {
            index,
            count: this.#references.length,
            name: nameOf(file),
            editor: this.#createEditor(index, file),
          };
    this.reported();
    return this.editor;
  }

  #createEditor(index: number, file: SchemaText): Editor {
    const { model, root, readOnly } = this.#context;
    const editor = new Editor({
      root,
      readOnly,
      label: `${this.#title} reference ${index + 1}`,
      hint: "Paste a schema that defines a named type, or drop files.",
      sharesHistory: true,
      changed: (text, edit) => this.#edit(index, text, edit),
      complete: (before) => model.session.ask("complete", this.#side, before),
      dropped: (files) => model.attempt(() => this.#addFiles(files)),
    });
    editor.text = textOf(file);
    return editor;
  }

  #isIn(range: Range | undefined): boolean {
    return range?.pane === this.#side && range.reference === this.#shown?.index;
  }

  /** A shared reference is finished on both sides at once. After that, changing it changes one side only. */
  #isSettled(index: number): boolean {
    const problems = this.#context.model.report?.problems ?? [];
    const isFaulty = problems.some(({ severity, range }) => severity === "error" && this.#isIn(range));
    const file = this.#references[index] ?? "";
    return nameOf(file) !== "" || (textOf(file).trim() !== "" && !isFaulty);
  }

  #edit(index: number, text: string, edit: Edit): void {
    const { model } = this.#context;
    const name = nameOf(this.#references[index] ?? "");
    const references = this.#references.with(index, name ? { name, text } : text);
    model.typed(edit, withReferences(model.case, this.#side, references, this.#isSettled(index)));
  }

  /** An empty reference that was opened only to drop files on makes way for them. */
  async #addFiles(files: File[]): Promise<void> {
    const texts = await readSchemas(files);
    if (this.#shown && this.#references[this.#shown.index] === "") this.#remove(this.#shown.index);
    this.#intake.add(texts);
  }

  #remove(index: number): void {
    const { model } = this.#context;
    const change = withReferences(
      model.case,
      this.#side,
      this.#references.toSpliced(index, 1),
      this.#isSettled(index),
    );
    model.act(`Removed ${this.#label(index)}.`, change);
    this.show(undefined);
  }

  #makeMain(index: number): void {
    const { model } = this.#context;
    const [name, text] = [model.case[NAME[this.#side]], model.case[this.#side] ?? ""];
    const [file = "", former] = [this.#references[index], text.trim() ? [name ? { name, text } : text] : []];
    const main = { name: nameOf(file), text: textOf(file) };
    const change = withFiles(model.case, this.#side, main, this.#references.toSpliced(index, 1, ...former));
    model.act(`Made ${this.#label(index)} the schema.`, { ...change, [ROOT[this.#side]]: undefined });
    this.show(undefined);
  }

  reported(): void {
    const problems = this.#context.model.report?.problems ?? [];
    this.editor?.showProblems(problems.filter(({ range }) => this.#isIn(range)));
    void this.editor?.colourAs(this.syntax);
  }

  light(ranges: Range[], reveal: boolean): void {
    this.editor?.light(
      ranges.filter((range) => this.#isIn(range)),
      reveal,
    );
  }

  #label(index: number): string {
    return (
      nameOf(this.#references[index] ?? "") ||
      (this.#contents?.files[index + 1]?.title ?? `Reference ${index + 1}`)
    );
  }

  /** One menu, since that takes the same room for 3 files as for 300, and finds one as its name is typed. */
  #list(): TemplateResult {
    const { model } = this.#context;
    const option = (index: number, label: string) =>
      html`<option value=${index} .selected=${live(index === (this.#shown?.index ?? -1))}>${nameFirst(label)}</option>`;
    const group = (label: string, isUsed: boolean) => {
      const indexes = [...this.#references.keys()].filter(
        (index) => (this.#contents?.files[index + 1]?.isUsed ?? true) === isUsed,
      );
      const options = indexes.map((index) => option(index, this.#label(index)));
      return indexes.length > 0
        ? html`<optgroup label="${label} (${indexes.length})">${options}</optgroup>`
        : nothing;
    };
    const choose = (event: Event) => this.show(typedIn(event) === "-1" ? undefined : Number(typedIn(event)));
    return html`<label class="field files">${this.#references.length + 1} files
      <select aria-label="${this.#title} files" @change=${choose}>
        ${option(-1, model.case[NAME[this.#side]] ?? "Schema")}${group("Used", true)}${group("Not used", false)}
      </select></label>`;
  }

  #sharing(): TemplateResult {
    const { model, readOnly } = this.#context;
    const [isOn, other] = [!model.case.readerReferences, this.#side === "writer" ? "reader" : "writer"];
    if (readOnly)
      return html`<span class="field">${isOn ? `Shared with the ${other}` : "Its own files"}</span>`;
    const set = (isShared: boolean) =>
      isShared
        ? model.act("Both sides now use the writer's files.", { readerReferences: undefined })
        : model.edit({ readerReferences: this.#references });
    return checkbox(
      this.#side === "writer" ? "Shared with the reader" : "Uses the writer's files",
      isOn,
      set,
    );
  }

  #root(): TemplateResult | typeof nothing {
    const { model, readOnly } = this.#context;
    const schema = model.report?.[this.#side];
    const root = model.case[ROOT[this.#side]] || chosenRoot(schema);
    if (readOnly)
      return schema?.contents.listsTypes ? html`<span class="field">Root ${schema.name}</span>` : nothing;
    // A reader follows the writer's root unless it is told not to.
    const unset = this.#side === "reader" && model.case.root ? "" : undefined;
    return rootChoice(`${this.#title} root`, schema?.contents, root, (root) =>
      model.edit({ [ROOT[this.#side]]: root ?? unset }),
    );
  }

  #avscButtons(): TemplateResult | typeof nothing {
    const { model, root, redraw } = this.#context;
    const toggle = () => {
      const wasOn = this.#avsc;
      this.show(undefined);
      if (!wasOn) this.#avsc = new Editor({ root, label: `${this.#title} schema as .avsc`, readOnly: true });
      redraw();
    };
    if (!this.#avsc && !model.report?.[this.#side]?.fingerprints) return nothing;
    const title = "Show the schema as one self-contained .avsc";
    return html`<button type="button" title=${title} aria-pressed=${Boolean(this.#avsc)} @click=${toggle}>As .avsc</button>
      ${copyButton("Copy .avsc", async () => (await model.session.ask("avsc", this.#side)) ?? "")}`;
  }

  #referenceActions(index: number): TemplateResult {
    const { model } = this.#context;
    const add = (files: File[]) => model.attempt(() => this.#addFiles(files));
    const isEmpty = this.#references[index] === "";
    return html`<div class="bar minor">
      ${filePicker("Add files", add, { multiple: true })}
      ${filePicker("Add a folder", (files) => add(schemasIn(files)), { folder: true })}
      <span class="gap"></span>
      ${isEmpty ? nothing : button("Use as the schema", () => this.#makeMain(index))}${button("Remove", () => this.#remove(index))}
    </div>`;
  }

  /** A file that came with one version and serves both can hide the very change that is being checked. */
  #sharedFiles(): TemplateResult | typeof nothing {
    const { case: input, report } = this.#context.model;
    if (this.#side === "writer" || this.#context.readOnly || !isShared(input)) return nothing;
    const isCommon = (_: string, index: number) =>
      [report?.writer, report?.reader].every((schema) => schema?.contents.files[index + 1]?.isUsed);
    const [first, ...rest] = this.#references.map(nameOf).filter(isCommon).filter(Boolean);
    if (!first) return nothing;
    const files = `\`${first}\`${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
    return notice(
      "warn",
      `Both sides use the same ${files}, so no change there is checked. Drop the reader's own here.`,
    );
  }

  #body(): TemplateResult | typeof nothing {
    const { model, readOnly } = this.#context;
    if (this.#avsc) {
      const answer = model.answer("avsc", this.#side);
      if ("value" in answer || answer.failure) this.#avsc.text = answer.value ?? "";
      return html`<div class="editor result">${this.#avsc.dom}</div>`;
    }
    if (!this.#shown) return this.#sharedFiles();
    const { index, editor } = this.#shown;
    editor.text = textOf(this.#references[index] ?? "");
    const parts = isShared(model.case) && !readOnly && (this.#side === "reader" || this.#isSettled(index));
    return html`${readOnly ? nothing : this.#referenceActions(index)}<div class="editor">${editor.dom}</div>
      ${parts ? notice("note", "Editing it here gives each side its own files.") : nothing}`;
  }

  template(): TemplateResult | typeof nothing {
    const { model } = this.#context;
    const [references, shown] = [this.#references, this.#shown];
    // The list has changed from outside, as by Undo, so the place may now be another file's.
    if (shown && (shown.count !== references.length || shown.name !== nameOf(references[shown.index] ?? "")))
      this.show(undefined);
    const question = this.#intake.question();
    this.#isAsking = Boolean(question);
    if (question) return question;
    const { contents } = model.report?.[this.#side] ?? {};
    const hasFiles = references.length > 0;
    const root = this.#root();
    const canShare = model.case.reader?.trim() || model.case.readerReferences;
    const hasSharing =
      canShare && (hasFiles || model.case.references?.length || model.case.readerReferences?.length);
    const hasAvsc = ["idl", "protocol"].includes(contents?.files[0]?.syntax ?? "");
    if (!hasFiles && !hasSharing && root === nothing && !hasAvsc && !this.#avsc) return nothing;
    const ofMain = () =>
      html`${root}<span class="gap"></span><span class="pair">${this.#avscButtons()}</span>`;
    return html`<div class="bar minor files-bar">
        ${hasFiles ? this.#list() : nothing}${hasSharing ? this.#sharing() : nothing}
        ${this.#shown ? nothing : ofMain()}
      </div>
      ${this.#body()}`;
  }

  destroy(): void {
    this.editor?.destroy();
    this.#avsc?.destroy();
  }
}
