// An editor that keeps what was typed for each subject, and otherwise shows the subject's latest version.
// A draft keeps the references of the schema that it started from, until the user changes them.
import { html, nothing, type TemplateResult } from "lit";
import type { Draft, Problem, Reference, ReferenceChoice, SubjectView } from "../../wasm/full.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import { SchemaEditor } from "../ui/schema-editor.js";
import { messageOf, select } from "../ui/widgets.js";
import type { Model } from "./model.js";

interface Contents {
  schema: string;
  carried: Reference[];
}

interface Work {
  workspace: string;
  subject: string;
  edited?: Contents;
  /** Texts that the workspace holds, and so cannot be lost. */
  stored: Set<string>;
}

const spelt = ({ subject, version }: Reference) => `${subject} version ${version}`;

export class DraftEditor {
  readonly #editor: SchemaEditor;
  readonly #works = new Map<string, Work>();
  readonly #model: Model;
  readonly #label: string;
  #work: Work = { workspace: "", subject: "", stored: new Set() };
  #latest: Contents & { version?: number } = { schema: "", carried: [] };

  constructor(model: Model, label: string) {
    this.#model = model;
    this.#label = label;
    this.#editor = new SchemaEditor({
      root: model.root,
      label,
      hint: "Paste a schema, or drop an .avsc file.",
      changed: (schema) => this.#edit({ schema }),
      failed: (error) => model.say("bad", messageOf(error)),
      references: () => this.#referenceTexts(),
      confirmed: (problems, schema) => this.#refusedFor(problems, schema),
    });
    warnBeforeLeaving(() => [...this.#works.values()].some((work) => this.#isUnsaved(work)));
  }

  get draft(): Contents {
    const { schema, carried } = this.#work.edited ?? this.#latest;
    return { schema, carried };
  }

  #edit(change: Partial<Contents>): void {
    this.#model.set(this.#work, { edited: { ...this.draft, ...change } });
  }

  /** Starts from a schema that the workspace holds. */
  startFrom(schema: string, carried: Reference[]): void {
    this.#work.stored.add(schema);
    this.#edit({ schema, carried });
  }

  /** Runs a change that stores the draft on show, and notes it if `save` says that it did. */
  async store(save: (draft: Draft) => Promise<boolean>): Promise<void> {
    const [work, { schema, carried }] = [this.#work, this.draft];
    // A type that was found by name is stored at today's version, so the draft must stay there too.
    const choices = await this.#model
      .ask("referenceChoices", work.subject, { schema, carried })
      .catch(() => []);
    if (!(await save({ schema, carried }))) return;
    work.stored.add(schema);
    if (work.edited?.schema === schema) work.edited.carried = choices.flatMap(({ chosen }) => chosen ?? []);
  }

  #isUnsaved({ workspace, edited, stored }: Work): boolean {
    const typed = edited?.schema ?? "";
    return typed.trim() !== "" && !stored.has(typed) && this.#model.shelf.some(({ id }) => id === workspace);
  }

  /** The latest version's references, whose names are then completed and suggested. */
  async #referenceTexts(): Promise<string[]> {
    const { version } = this.#latest;
    if (version === undefined) return [];
    const input = await this.#model
      .ask("caseOf", this.#work.subject, version, version)
      .catch(() => undefined);
    return input?.references ?? [];
  }

  /** Only the workspace knows which names other subjects define, so it says which problem is real. */
  async #refusedFor(problems: Problem[], schema: string): Promise<Problem[]> {
    const refusal = await this.#model
      .ask("review", this.#work.subject, { ...this.draft, schema })
      .then(() => "", messageOf);
    // A refusal has no position of its own. Its sentence starts with one.
    return problems.filter(({ range }) =>
      refusal.startsWith(`Line ${range?.line}, column ${range?.column}:`),
    );
  }

  #reference({ name, chosen, options }: ReferenceChoice): TemplateResult {
    const choose = (key: string | undefined) => {
      const others = this.draft.carried.filter((other) => other.name !== name);
      const place = this.draft.carried.findIndex((other) => other.name === name);
      const option = options.find((each) => spelt(each) === key);
      if (option) this.#edit({ carried: others.toSpliced(place < 0 ? others.length : place, 0, option) });
    };
    const labels = Object.fromEntries([
      ...(chosen ? [] : [["", "Choose…"]]),
      ...options.map((each) => [spelt(each), spelt(each)]),
    ]);
    return html`<label class="field"><code>${name}</code> from ${select<string>(`Reference ${name}`, labels, chosen && spelt(chosen), choose)}</label>`;
  }

  template({ scope: { scope: subject }, schema, versions }: SubjectView): TemplateResult {
    const workspace = this.#model.id;
    const key = `${workspace} ${subject}`;
    const work = this.#works.get(key) ?? { workspace, subject, stored: new Set() };
    const isSwitch = work !== this.#work;
    this.#works.set(key, work);
    this.#work = work;
    const latest = versions.findLast(({ deleted }) => !deleted);
    this.#latest = { schema, carried: latest?.references ?? [], version: latest?.version };
    work.stored.add(schema);
    if (isSwitch) this.#editor.startOver(this.draft.schema);
    else this.#editor.text = this.draft.schema;
    const { value: choices = [] } = this.#model.watch(
      `${this.#label} ${subject}`,
      "referenceChoices",
      subject,
      this.draft,
    );
    return html`<div class="editor boxed">${this.#editor.dom}</div>
      ${choices.length > 0 ? html`<div class="cluster" role="group" aria-label="References">${choices.map((choice) => this.#reference(choice))}</div>` : nothing}`;
  }
}
