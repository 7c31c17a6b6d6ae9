// Takes in the files that are dropped on a schema pane or picked for it, and asks which is the schema if need be.
import { html, type TemplateResult } from "lit";
import type { Case, Side } from "../../wasm/full.js";
import { nameOf, textOf } from "../library/case.js";
import type { NamedText } from "../library/files.js";
import { readSchemas } from "../ui/folders.js";
import { button, counted } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import type { Context } from "./context.js";
import { adding, asNewVersions, baseName, withFiles, withoutTopFolder } from "./file-changes.js";
import { NAME, referencesOf } from "./sides.js";

/** What the pane does when its main text is replaced. */
export interface MainText {
  replacing: (text: string) => Partial<Case>;
  arrived: () => void;
}

export class FileIntake {
  readonly #context: Context;
  readonly #side: Side;
  readonly #main: MainText;
  /** Files that wait for the user to say which of `entries` is the schema. */
  #asking: { files: NamedText[]; entries: NamedText[] } | undefined;

  constructor(context: Context, side: Side, main: MainText) {
    this.#context = context;
    this.#side = side;
    this.#main = main;
  }

  /** They become the side's files, unless they are what its schema is missing, or new versions of what it uses. */
  async take(dropped: File[]): Promise<void> {
    if (dropped.length === 1 && (await this.#context.offerFile(dropped[0] as File))) return;
    const files = await readSchemas(dropped);
    const newVersions = asNewVersions(files, this.#namesInUse());
    if (newVersions) return this.add(newVersions, "Replaced");
    if (await this.#supplies(files)) return this.add(files);
    await (files.length === 1
      ? this.#replaceMain(files[0] as NamedText)
      : this.#replaceAll(withoutTopFolder(files)));
  }

  /** An empty reader uses what the writer does. */
  #namesInUse(): string[] {
    const { case: input, report } = this.#context.model;
    const files = (report?.[this.#side] ?? report?.writer)?.contents.files;
    const names = referencesOf(input, this.#side).map(nameOf);
    return names.filter((_, index) => files?.[index + 1]?.isUsed);
  }

  add(files: NamedText[], verb = "Added"): void {
    const { model } = this.#context;
    this.#asking = undefined;
    model.act(
      `${verb} ${files.length === 1 ? files[0]?.name : counted(files.length, "file")}.`,
      adding(model.case, this.#side, files),
    );
  }

  /** Not if the schema's own file is among them, since then they are a new version of it all. */
  async #supplies(files: NamedText[]): Promise<boolean> {
    const { case: input, report } = this.#context.model;
    const isMissing = report?.problems.some(
      ({ remedy, range }) => remedy === "references" && range?.pane === this.#side,
    );
    if (!isMissing) return false;
    const schema = { name: input[NAME[this.#side]] ?? "", text: input[this.#side] ?? "" };
    const others = referencesOf(input, this.#side).map((file) => ({
      name: nameOf(file),
      text: textOf(file),
    }));
    return call("supplies", files, schema, others).catch(() => false);
  }

  #replaceMain({ name, text }: NamedText): void {
    const { model } = this.#context;
    const old = model.case[NAME[this.#side]];
    const renamed = old && { [NAME[this.#side]]: old.slice(0, -baseName(old).length) + baseName(name) };
    model.act(`Loaded ${name}.`, { ...this.#main.replacing(text), ...renamed });
    this.#main.arrived();
  }

  async #replaceAll(files: NamedText[]): Promise<void> {
    const names = new Set(await call("entryNames", files));
    const entries = files.filter(({ name }) => names.has(name));
    // The other side's schema has a namesake here if this is another version of the same folder.
    const other = this.#context.model.case[NAME[this.#side === "writer" ? "reader" : "writer"]];
    const main = entries.length === 1 ? entries[0] : files.find(({ name }) => name === other);
    if (main) return this.#load(main, files);
    this.#asking = { files, entries };
    this.#context.redraw();
  }

  #load(main: NamedText, files: NamedText[]): void {
    const { model } = this.#context;
    this.#asking = undefined;
    const change = { ...this.#main.replacing(main.text), ...withFiles(model.case, this.#side, main, files) };
    model.act(`Loaded ${counted(files.length, "file")}, with ${main.name} as the schema.`, change);
    this.#main.arrived();
  }

  question(): TemplateResult | undefined {
    if (!this.#asking) return undefined;
    const { files, entries } = this.#asking;
    const cancel = () => {
      this.#asking = undefined;
      this.#context.redraw();
    };
    const asReferences = this.#context.model.case[this.#side]?.trim()
      ? button("None: add them as references", () => this.add(files))
      : undefined;
    const entry = (file: NamedText) => html`<li>${button(file.name, () => this.#load(file, files))}</li>`;
    const rest = files.filter((file) => !entries.includes(file));
    return html`<div class="bar minor">
        <span class="question">Which of these ${files.length} files is the schema?</span>
        <span class="gap"></span>${asReferences}${button("Cancel", cancel)}
      </div>
      <ul class="entries" aria-label="Files that could be the ${this.#side} schema">
        ${entries.map(entry)}${rest.length > 0 ? html`<li class="caption">Used by others</li>${rest.map(entry)}` : undefined}
      </ul>`;
  }
}
