// An editor that keeps what was typed for each subject, and otherwise shows the subject's latest version.
// A draft keeps the references of the schema that it started from, until the user changes them.
import { html, nothing, type TemplateResult } from "lit";
import type { Draft, Reference, ReferenceChoice, SchemaText, SubjectView } from "../../wasm/full.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import { SchemaEditor } from "../ui/schema-editor.js";
import { messageOf, select } from "../ui/widgets.js";
import type { Model } from "./model.js";

interface Contents {
  schema: string;
  carried: Reference[];
  root?: string;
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
      hint: "Paste a schema, or drop its files.",
      changed: (schema) => this.#edit({ schema, root: this.#editor.root }),
      redraw: () => model.redraw(),
      failed: (error) => model.say("bad", messageOf(error)),
      references: () => this.#referenceTexts(),
      inspect: (schema, root) => model.ask("inspect", this.#work.subject, { ...this.draft, schema, root }),
    });
    warnBeforeLeaving(() => [...this.#works.values()].some((work) => this.#isUnsaved(work)));
  }

  get draft(): Contents {
    const { schema, carried, root } = this.#work.edited ?? this.#latest;
    return { schema, carried, root };
  }

  #edit(change: Partial<Contents>): void {
    this.#model.set(this.#work, { edited: { ...this.draft, ...change } });
  }

  /** Starts from a schema that the workspace holds. */
  startFrom(schema: string, carried: Reference[]): void {
    this.#work.stored.add(schema);
    this.#edit({ schema, carried, root: undefined });
  }

  /** Runs a change that stores the draft on show, and notes it if `save` says that it did. */
  async store(save: (draft: Draft) => Promise<boolean>): Promise<void> {
    const [work, draft] = [this.#work, this.draft];
    // A type that was found by name is stored at today's version, so the draft must stay there too.
    const choices = await this.#model.ask("referenceChoices", work.subject, draft).catch(() => []);
    if (!(await save(draft))) return;
    work.stored.add(draft.schema);
    if (work.edited?.schema === draft.schema)
      work.edited.carried = choices.flatMap(({ chosen }) => chosen ?? []);
  }

  #isUnsaved({ workspace, edited, stored }: Work): boolean {
    const typed = edited?.schema ?? "";
    return typed.trim() !== "" && !stored.has(typed) && this.#model.shelf.some(({ id }) => id === workspace);
  }

  /** The latest version's references, whose names are then completed and suggested. */
  async #referenceTexts(): Promise<SchemaText[]> {
    const { version } = this.#latest;
    if (version === undefined) return [];
    const input = await this.#model
      .ask("caseOf", this.#work.subject, version, version)
      .catch(() => undefined);
    return input?.references ?? [];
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
    this.#editor.root = this.draft.root;
    if (isSwitch) this.#editor.startOver(this.draft.schema);
    else this.#editor.text = this.draft.schema;
    const { value: choices = [] } = this.#model.watch(
      `${this.#label} ${subject}`,
      "referenceChoices",
      subject,
      this.draft,
    );
    return html`<div class="editor boxed">${this.#editor.dom}</div>${this.#editor.rootChoice()}
      ${choices.length > 0 ? html`<div class="cluster" role="group" aria-label="References">${choices.map((choice) => this.#reference(choice))}</div>` : nothing}`;
  }
}
