// The embed's small layout: the verdict, as many inputs side by side as fit, and one result. The rest are tabs.
import { html, nothing, type TemplateResult } from "lit";
import type { Case, Summary } from "../../wasm/full.js";
import { sourceOf } from "../library/case.js";
import { firstError, type PaneName, paneOf, TABS, type Tab, tabNamed } from "../message/context.js";
import type { MessageView } from "../message/message-view.js";
import type { Model } from "../message/model.js";
import { rollout } from "../message/verdict.js";
import { notice, select, tabs } from "../ui/widgets.js";
import { inputLines } from "./height.js";

const INPUTS = ["writer", "reader", "record"] as const;
const RESULTS = { resolved: "Resolved", bytes: "Bytes", ...TABS, rollout: "Rollout order" };
const MAIN_RESULTS = ["resolved", "bytes", "findings"];
const NEED_DATA = ["resolved", "bytes", "round-trip", "sizes"];
const NEED_READER = ["changes", "registry", "round-trip", "rollout"];
/** In pixels. An input's column is as wide as its longest line needs, within these bounds. */
const COLUMN = { least: 100, most: 300, character: 7.5, padding: 20, forLongTitle: 150 };

type Input = (typeof INPUTS)[number];
type Result = keyof typeof RESULTS;

const hasData = (input: Case) => Boolean(input[sourceOf(input)]?.trim());

export const isTabName = (name: string) => INPUTS.includes(name as Input) || Object.hasOwn(RESULTS, name);

export const mistakeIn = (model: Model) => firstError(model, "writer", "reader", "record", "bytes");

/** What the example is most likely there to show. */
function telling({ findings, problems, reader, isResolved }: Summary, input: Case): Result {
  if (findings.some(({ severity }) => severity !== "note") || problems.some(({ range }) => range))
    return "findings";
  if (!hasData(input)) return "findings";
  return reader || sourceOf(input) === "bytes" || !isResolved ? "resolved" : "bytes";
}

export class CompactLayout {
  width = 0;
  readonly #view: MessageView;
  readonly #opened: () => void;
  #authored: Case = { writer: "" };
  #input: Input | undefined;
  #result: Result | undefined;
  /** Settled by the first report, so that typing never switches a tab. */
  #usual: { input?: PaneName; result: Result } | undefined;

  /** `opened` is called when the user opens a tab. */
  constructor(view: MessageView, opened: () => void) {
    [this.#view, this.#opened] = [view, opened];
  }

  /** The tabs that someone has chosen, by their public names. */
  get chosen(): string[] {
    return [this.#input ?? [], this.#result ?? []].flat();
  }

  start(authored: Case, names: string[]): void {
    [this.#authored, this.#input, this.#result, this.#usual] = [authored, undefined, undefined, undefined];
    this.#view.tab = "findings";
    this.open(...names);
  }

  open(...names: string[]): void {
    this.#input = names.findLast((name): name is Input => INPUTS.includes(name as Input)) ?? this.#input;
    this.#result = names.findLast((name): name is Result => Object.hasOwn(RESULTS, name)) ?? this.#result;
    this.#view.tab = tabNamed(this.#result) ?? this.#view.tab;
    this.#view.redraw();
  }

  /** An input that is empty takes no room. One that the user empties stays. */
  has(pane: PaneName): boolean {
    const cases = [this.#authored, this.#view.model.case];
    if (pane === "reader") return cases.some(({ reader }) => reader?.trim());
    return pane !== "record" || cases.some(hasData);
  }

  #choose(name: string): void {
    this.open(name);
    this.#opened();
  }

  #inputs(): TemplateResult {
    const names = INPUTS.filter((name) => this.has(name));
    const longest = Math.max(
      ...inputLines(this.#authored).flatMap((lines) => lines.map(({ length }) => length)),
    );
    const needed = Math.min(COLUMN.most, Math.max(COLUMN.least, longest * COLUMN.character + COLUMN.padding));
    const fitting = Math.floor(this.width / needed);
    const columns = Math.max(1, Math.min(names.length, fitting));
    const record = sourceOf(this.#view.model.case) === "bytes" ? "Message" : "Record";
    const kind =
      columns > 1 && this.width / columns > COLUMN.forLongTitle * (names.length - columns + 1)
        ? " schema"
        : "";
    const titles = { writer: `Writer${kind}`, reader: `Reader${kind}`, record };
    const sharing = names.slice(columns - 1);
    const current =
      sharing.find((name) => name === (this.#input ?? this.#usual?.input)) ?? (sharing[0] as Input);
    const labels = Object.fromEntries(sharing.map((name) => [name, titles[name]])) as Record<Input, string>;
    const heading = (name: Input, column: number) =>
      column < columns - 1 || sharing.length === 1
        ? html`<div class="bar"><span class="title">${titles[name]}</span></div>`
        : html`<div class="bar">${tabs("Inputs", labels, current, (name) => this.#choose(name))}</div>`;
    const cell = (name: Input, index: number) =>
      html`<div class="cell column-${Math.min(index + 1, columns)}" ?inert=${sharing.includes(name) && name !== current}>${this.#view.pane(name)}</div>`;
    return html`<div class="inputs">${names.slice(0, columns).map(heading)}${names.map(cell)}</div>`;
  }

  #resultBar(current: Result): TemplateResult {
    const { report } = this.#view.model;
    const fits = (name: string) =>
      (this.has("record") || !NEED_DATA.includes(name)) &&
      (this.has("reader") || !NEED_READER.includes(name));
    const { findings = [], problems = [], findingCount = 0 } = report ?? {};
    const harms = findings.filter(({ severity }) => severity !== "note").length;
    const count = harms + problems.filter(({ range }) => range).length;
    const orMore = harms === findings.length && findingCount > harms ? "+" : "";
    const labels = Object.entries({
      ...RESULTS,
      findings: count > 0 ? `Findings · ${count}${orMore}` : RESULTS.findings,
    });
    const isTab = ([name]: [string, string]) =>
      name === current || (MAIN_RESULTS.includes(name) && fits(name));
    const others = labels.filter((entry) => !isTab(entry) && fits(entry[0]));
    const more = select<string>(
      "More results",
      { "": "More", ...Object.fromEntries(others) },
      undefined,
      (name) => name && this.#choose(name),
    );
    return html`<div class="bar">
      ${tabs<string>("Results", Object.fromEntries(labels.filter(isTab)), current, (name) => this.#choose(name))}
      ${others.length > 0 ? more : nothing}
    </div>`;
  }

  #results(): TemplateResult {
    const view = this.#view;
    const current = this.#result ?? this.#usual?.result ?? "findings";
    const mistake = current === "findings" ? undefined : mistakeIn(view.model);
    const body =
      current === "rollout"
        ? html`<div class="rollout" role="tabpanel" tabindex="0" aria-label=${RESULTS.rollout}>${rollout(view.context)}</div>`
        : view.pane(tabNamed(current) ? "findings" : (current as Exclude<Result, Tab | "rollout">));
    return html`<div class="results">${this.#resultBar(current)}${mistake ? notice("bad", mistake.message) : nothing}<div class="cell">${body}</div></div>`;
  }

  template(): TemplateResult {
    const { model, currentReport: report } = this.#view;
    const faulty = mistakeIn(model)?.range;
    this.#usual ??= report && {
      input: faulty ? paneOf(faulty) : report.messageCount > 1 ? "record" : undefined,
      result: telling(report, model.case),
    };
    // With one schema and no mistake there is nothing to judge.
    const hasVerdict = this.has("reader") || model.report?.alerts.length;
    return html`${hasVerdict ? this.#view.pane("verdict") : nothing}${this.#inputs()}${this.#results()}`;
  }
}
