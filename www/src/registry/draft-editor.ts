// An editor that keeps what was typed for each subject, and otherwise shows the subject's latest version.
// A draft keeps the references of the schema that it started from, until the user changes them.
import { html, nothing, type TemplateResult } from "lit";
import type { Draft, Outcome, Reference, ReferenceChoice, SchemaText, SubjectView } from "../../wasm/full.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import { SchemaEditor } from "../ui/schema-editor.js";
import { button, messageOf, notice, select } from "../ui/widgets.js";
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
  /** The version that was the latest when the draft began, or that it became. */
  base?: string;
  /** A draft that was given up for a newer version, which Ctrl+Z can bring back. */
  abandoned?: { schema: string; base?: string };
  /** Whether `edited` has been changed since the workspace last took it or gave it. */
  isTouched?: boolean;
  /** Texts that the workspace holds, and so cannot be lost. */
  stored: Set<string>;
}

const spelt = ({ subject, version }: Reference) => `${subject} version ${version}`;

/** A version's number alone would not do, since deleting for good frees it. */
const identity = ({ version, id }: { version?: number; id?: number } = {}) => `${version} ${id}`;
const spelling = ({ carried, root }: Contents) => [root, ...carried.map(spelt)].join();

export class DraftEditor {
  readonly #editor: SchemaEditor;
  readonly #works = new Map<string, Work>();
  readonly #model: Model;
  readonly #label: string;
  readonly #follows: boolean;
  #work: Work = { workspace: "", subject: "", stored: new Set() };
  #latest: Contents & { version?: number; id?: number } = { schema: "", carried: [] };

  /** A consumer's schema is its own, and so does not `follow` the subject's new versions. */
  constructor(model: Model, label: string, { follows = true } = {}) {
    this.#follows = follows;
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
    const edited = { ...this.draft, ...change };
    const isLatest = edited.schema === this.#latest.schema && spelling(edited) === spelling(this.#latest);
    const { abandoned } = this.#work;
    if (isLatest) this.#work.base = identity(this.#latest);
    else if (edited.schema === abandoned?.schema) this.#work.base = abandoned.base;
    this.#model.set(this.#work, { edited, isTouched: !isLatest });
  }

  /** Starts from a schema that the workspace holds. */
  startFrom(schema: string, carried: Reference[]): void {
    this.#work.stored.add(schema);
    this.#edit({ schema, carried, root: undefined });
    Object.assign(this.#work, { isTouched: false, base: identity(this.#latest) });
  }

  /** Runs a change that stores the draft on show, and notes it if `save` gives an outcome. */
  async store(save: (draft: Draft) => Promise<Outcome | undefined>): Promise<void> {
    const [work, draft] = [this.#work, this.draft];
    // A type that was found by name is stored at today's version, so the draft must stay there too.
    const choices = await this.#model.ask("referenceChoices", work.subject, draft).catch(() => []);
    const outcome = await save(draft);
    if (!outcome) return;
    work.stored.add(draft.schema);
    if (work.edited?.schema !== draft.schema) return;
    work.edited.carried = choices.flatMap(({ chosen }) => chosen ?? []);
    const isNewVersion = outcome.version !== undefined && outcome.review?.judgement !== "existing";
    this.#model.set(work, { isTouched: false, base: isNewVersion ? identity(outcome) : work.base });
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

  #behind(version: number): TemplateResult {
    const restart = () => {
      this.#work.abandoned = { schema: this.draft.schema, base: this.#work.base };
      this.#edit({ ...this.#latest, root: undefined });
    };
    return notice(
      "warn",
      html`Version ${version} became the latest after you began this draft, which may lack its changes.
        ${button(`Start again from version ${version}`, restart, { kind: "outlined" })}`,
    );
  }

  template({ scope: { scope: subject }, schema, versions }: SubjectView): TemplateResult {
    const workspace = this.#model.id;
    const key = `${workspace} ${subject}`;
    const work = this.#works.get(key) ?? { workspace, subject, stored: new Set() };
    const isSwitch = work !== this.#work;
    this.#works.set(key, work);
    this.#work = work;
    const latest = versions.findLast(({ deleted }) => !deleted);
    this.#latest = { schema, carried: latest?.references ?? [], version: latest?.version, id: latest?.id };
    work.stored.add(schema);
    // A draft that is behind would undo what came since, so one with nothing to lose makes way.
    if (this.#follows && !work.isTouched && work.base !== identity(latest)) work.edited = undefined;
    if (!work.edited) work.base = identity(latest);
    const isBehind = this.#follows && latest && work.base !== identity(latest);
    this.#editor.root = this.draft.root;
    if (isSwitch) this.#editor.startOver(this.draft.schema);
    else this.#editor.text = this.draft.schema;
    const { value: choices = [] } = this.#model.watch(
      `${this.#label} ${subject}`,
      "referenceChoices",
      subject,
      this.draft,
    );
    return html`${isBehind ? this.#behind(latest.version) : nothing}<div class="editor boxed">${this.#editor.dom}</div>${this.#editor.rootChoice()}
      ${choices.length > 0 ? html`<div class="cluster" role="group" aria-label="References">${choices.map((choice) => this.#reference(choice))}</div>` : nothing}`;
  }
}
