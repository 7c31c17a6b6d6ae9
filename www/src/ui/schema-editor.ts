// An editor for a schema on its own, with the engine's completions, underlined mistakes and quick fixes.
import type { Contents, DraftView, SchemaText } from "../../wasm/full.js";
import { call } from "../worker/client.js";
import { Session } from "../worker/session.js";
import { Editor, type EditorOptions } from "./editor.js";
import { readSchemas } from "./folders.js";
import { rootChoice } from "./root-choice.js";

export interface SchemaEditorOptions extends Omit<EditorOptions, "complete" | "dropped"> {
  /** A dropped file could not be loaded. */
  failed: (error: unknown) => void;
  redraw: () => void;
  /** The texts that define named types, whose names are completed. */
  references?: () => Promise<SchemaText[]>;
  /** Finds the mistakes, where the text alone does not settle them. */
  inspect?: (text: string, root: string | undefined) => Promise<DraftView>;
}

export class SchemaEditor extends Editor {
  /** The type that is the schema, if the user has chosen one. */
  root: string | undefined;
  readonly #session = new Session(() => this.#check());
  readonly #options: SchemaEditorOptions;
  #contents: Contents | undefined;
  #checks = 0;

  constructor(options: SchemaEditorOptions) {
    super({
      ...options,
      changed: (_, { isReplaced = false }) => this.#changed(isReplaced),
      complete: (before) => this.#session.ask("complete", "writer", before),
      dropped: (files) => void this.#load(files).catch(options.failed),
    });
    this.#options = options;
  }

  #changed(isReplaced: boolean): void {
    if (isReplaced) this.root = undefined;
    this.#options.changed?.(this.text, { editor: this.#options.label, isReplaced });
    void this.#check();
  }

  /** There is room for only one text here, so several files are joined into one. */
  async #load(dropped: File[]): Promise<void> {
    const files = await readSchemas(dropped);
    const entries = files.length > 1 ? await call("entryNames", files) : files.map(({ name }) => name);
    const main = files.find(({ name }) => entries.length === 1 && name === entries[0]);
    if (!main)
      throw new Error(
        `${entries.length} of these files could be the schema. Drop one of them, with the files that it needs.`,
      );
    this.text =
      files.length > 1
        ? await call(
            "joinedAvsc",
            main,
            files.filter((file) => file !== main),
          )
        : main.text;
    this.#changed(true);
  }

  override get text(): string {
    return super.text;
  }

  override set text(text: string) {
    if (text === super.text) return;
    super.text = text;
    void this.#check();
  }

  override startOver(text: string): void {
    super.startOver(text);
    void this.#check();
  }

  rootChoice() {
    return rootChoice(
      `Root of the ${this.#options.label.toLowerCase()}`,
      this.#contents,
      this.root,
      (root) => {
        this.root = root;
        this.#changed(false);
      },
    );
  }

  async #inspect(): Promise<DraftView | undefined> {
    const { references, inspect } = this.#options;
    const [writer, root] = [this.text, this.root];
    const report = await this.#session.evaluate({ writer, root, references: await references?.() }, 0);
    return inspect
      ? inspect(writer, root)
      : report && { problems: report.problems, contents: report.writer.contents };
  }

  async #check(): Promise<void> {
    const mine = ++this.#checks;
    // If the engine fails, the view says so when it uses the schema.
    const { problems = [], contents } = (await this.#inspect().catch(() => undefined)) ?? {};
    if (mine !== this.#checks) return;
    this.showProblems(
      problems.filter(({ range }) => this.text.trim() && range && range.reference === undefined),
    );
    void this.colourAs(contents?.files[0]?.syntax);
    const hadChoice = this.#contents?.listsTypes;
    this.#contents = contents;
    if (hadChoice || contents?.listsTypes) this.#options.redraw();
  }
}
