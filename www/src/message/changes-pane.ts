// Every change between the two schemas, with its effect in both directions. It loads when first opened.
import { html, nothing, type TemplateResult } from "lit";
import type { ChangeRow, ChangeTable, Verdict } from "../../wasm/full.js";
import styles from "../styles/changes.css?inline";
import { adoptStyles } from "../ui/browser.js";
import { changeSentence, changeTable, effectCells } from "../ui/change-table.js";
import { verdictSign } from "../ui/labels.js";
import { button, empty, number, typedIn } from "../ui/widgets.js";
import { askForReader, type Context } from "./context.js";
import { hasPair, waiting } from "./extras.js";
import type { FindingItems } from "./finding-items.js";

const ROWS_AT_ONCE = 100;
/** Each with its position among a table's counts. */
const VERDICTS: [Verdict, string, number][] = [
  ["breaks", "breaking", 2],
  ["loses", "losing data", 1],
  ["reads", "harmless", 0],
];
const READERS = ["Reader, with the writer's data", "Writer, with the reader's data"];

const identity = ({ change: { kind, path, type, key } }: ChangeRow) => [kind, path, type, key].join();

export class ChangesPane {
  readonly #context: Context;
  readonly #items: FindingItems;
  #filter: { text: string; verdict?: Verdict; most: number } = { text: "", most: ROWS_AT_ONCE };
  #chosen: string | undefined;
  /** Stays on show until the next arrives, so that typing does not make it flicker. */
  #table: ChangeTable | undefined;

  constructor(context: Context, items: FindingItems) {
    [this.#context, this.#items] = [context, items];
    adoptStyles(context.root, styles);
  }

  #narrow(change: { text?: string; verdict?: Verdict; most?: number }): void {
    this.#filter = { ...this.#filter, most: ROWS_AT_ONCE, ...change };
    this.#context.redraw();
  }

  #detail({ change: { before, after }, findings, ranges }: ChangeRow): TemplateResult {
    const [forth, back] = findings.map((list, side) =>
      list.map(([index, finding]) => this.#items.draw(finding, [index, side === 1], ranges)),
    );
    const value = (label: string, text?: string) =>
      text === undefined
        ? nothing
        : html`<dt>${label}</dt><dd><code>${text.length > 2000 ? `${text.slice(0, 2000)}…` : text}</code></dd>`;
    const values = html`<dl class="values">${value("Before", before)}${value("After", after)}</dl>`;
    const caption = html`<p class="caption">In reverse, where your reader schema is the writer and your writer schema the reader:</p>`;
    return html`<tr class="detail-row"><td colspan="3">${findings.flat().length === 0 ? values : nothing}
      <ul class="findings">${forth}</ul>${back?.length ? html`${caption}<ul class="findings">${back}</ul>` : nothing}</td></tr>`;
  }

  #row(row: ChangeRow, isCurrent: boolean): TemplateResult {
    const { select, redraw } = this.#context;
    const isChosen = this.#chosen === identity(row);
    const choose = () => {
      this.#chosen = isChosen ? undefined : identity(row);
      if (isCurrent) select(row.ranges);
      redraw();
    };
    // A finding is known by its position, which an earlier case's table would give wrongly.
    return html`<tr class="choice ${isChosen ? "chosen" : ""}" @click=${choose}><td><button type="button" class="sentence" aria-expanded=${isChosen}>${changeSentence(row)}</button></td>${effectCells(row)}</tr>
      ${isChosen && isCurrent ? this.#detail(row) : nothing}`;
  }

  #controls({ counts }: ChangeTable): TemplateResult {
    const count = ([verdict, words, position]: (typeof VERDICTS)[number]) => {
      const isOn = this.#filter.verdict === verdict;
      return html`<button type="button" aria-pressed=${isOn} @click=${() => this.#narrow({ verdict: isOn ? undefined : verdict })}>${verdictSign(verdict)}${number(counts[position] ?? 0)} ${words}</button>`;
    };
    const typed = (event: Event) => this.#narrow({ text: typedIn(event) });
    return html`<div class="change-filter">${VERDICTS.map(count)}<input type="search" aria-label="Filter the changes" placeholder="Filter" .value=${this.#filter.text} @input=${typed}></div>`;
  }

  template(): TemplateResult {
    const { model } = this.#context;
    if (!hasPair(model.report)) {
      this.#table = undefined;
      return empty(
        `This lists every change between the two schemas. ${model.report?.reader ? "It needs two valid schemas in one language." : askForReader(this.#context)}`,
      );
    }
    const answer = model.answer("changes", this.#filter);
    this.#table = answer.value ?? this.#table;
    const table = this.#table;
    if (!table || answer.failure) return waiting(answer);
    if (table.counts.every((count) => count === 0)) {
      const hasOthers = model.report?.writer.contents.listsTypes;
      return empty(
        hasOthers
          ? "No changes to the root, or to the types that it uses."
          : "No changes: the two schemas say the same.",
      );
    }
    const more = table.matching - table.rows.length;
    const [from, to] = model.case.newer === "writer" ? ["reader", "writer"] : ["writer", "reader"];
    const rows = table.rows.map((row) => this.#row(row, table === answer.value && !model.isStale));
    return html`${this.#controls(table)}${rows.length > 0 ? changeTable(READERS, rows, `Change, from the ${from} to the ${to}`) : empty("No change matches the filter.")}
      ${more > 0 ? button(`Show more of the other ${number(more)}`, () => this.#narrow({ most: this.#filter.most + ROWS_AT_ONCE })) : nothing}`;
  }
}
