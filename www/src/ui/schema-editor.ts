// An editor for a schema on its own, with the engine's completions, underlined mistakes and quick fixes.
import type { Problem } from "../../wasm/full.js";
import { Session } from "../worker/session.js";
import { readText } from "./browser.js";
import { Editor, type EditorOptions } from "./editor.js";

export interface SchemaEditorOptions extends Omit<EditorOptions, "complete" | "dropped"> {
  /** A dropped file could not be loaded. */
  failed: (error: unknown) => void;
  /** The texts that define named types which the schema may use. */
  references?: () => Promise<string[]>;
  /** Picks the problems to underline, where the text alone does not settle them. */
  confirmed?: (problems: Problem[], text: string) => Promise<Problem[]>;
}

export class SchemaEditor extends Editor {
  readonly #session = new Session();
  readonly #options: SchemaEditorOptions;
  #checks = 0;

  constructor(options: SchemaEditorOptions) {
    super({
      ...options,
      changed: (text, isReplaced) => {
        options.changed?.(text, isReplaced);
        void this.#check();
      },
      complete: (before) => this.#session.ask("complete", "writer", before),
      dropped: (file) => void this.#load(file).catch(options.failed),
    });
    this.#options = options;
  }

  async #load(file: File): Promise<void> {
    this.text = await readText(file, file.name);
    this.#options.changed?.(this.text, true);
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

  async #problems(writer: string): Promise<Problem[]> {
    const { references, confirmed } = this.#options;
    const report = await this.#session.evaluate({ writer, references: await references?.() }, 0);
    const own =
      report?.problems.filter(({ range }) => range?.pane === "writer" && range.reference === undefined) ?? [];
    return confirmed && own.length > 0 ? confirmed(own, writer) : own;
  }

  async #check(): Promise<void> {
    const mine = ++this.#checks;
    // If the engine fails, the view says so when it uses the schema.
    const problems = await this.#problems(this.text).catch(() => []);
    if (mine === this.#checks) this.showProblems(this.text.trim() ? problems : []);
  }
}
