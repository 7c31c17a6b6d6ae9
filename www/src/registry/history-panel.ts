// A subject's versions: which reads which, and what changed between any two.
import { html, nothing, type TemplateResult } from "lit";
import type { MatrixCell, SubjectView, VersionView } from "../../wasm/full.js";
import { verdictSign } from "../ui/labels.js";
import { button, empty, select } from "../ui/widgets.js";
import type { Model } from "./model.js";
import { answered, changesOf, pager } from "./parts.js";

/** The matrix shows this many versions each way, and is paged beyond that. */
const SIDE = 12;
const WORDS = { reads: "reads", loses: "loses data from", breaks: "cannot read" };

interface Choices {
  readerPage?: string;
  writerPage?: string;
  from?: string;
  to?: string;
}

export class HistoryPanel {
  readonly #model: Model;
  readonly #choices = new Map<string, Choices>();

  constructor(model: Model) {
    this.#model = model;
  }

  #open(subject: string, reader: number, writer: number): void {
    void this.#model.attempt(async () =>
      this.#model.shell.openCase(await this.#model.ask("caseOf", subject, reader, writer)),
    );
  }

  #matrix(subject: string, live: number[], choices: Choices): TemplateResult {
    const model = this.#model;
    const pages = Array.from({ length: Math.ceil(live.length / SIDE) }, (_, page) =>
      live.slice(Math.max(0, live.length - (page + 1) * SIDE), live.length - page * SIDE),
    );
    const [readers = [], writers = []] = [choices.readerPage, choices.writerPage].map(
      (page) => pages[Number(page ?? 0)] ?? pages[0],
    );
    const ranges = Object.fromEntries(pages.map((page, index) => [index, `${page[0]} to ${page.at(-1)}`]));
    const cell = ({ verdict, guessed, accepted }: MatrixCell, reader: number, writer: number) => {
      const differs = accepted !== (verdict !== "breaks");
      const label = `Version ${reader} ${guessed ? "may lose data from" : WORDS[verdict]} version ${writer}${differs ? `, though the registry ${accepted ? "accepts" : "refuses"} it` : ""}`;
      return html`<td><button type="button" aria-label=${label} title=${label} @click=${() => this.#open(subject, reader, writer)}>${verdictSign(verdict, guessed)}${differs ? "*" : ""}</button></td>`;
    };
    const table = (
      rows: MatrixCell[][],
    ) => html`<table class="matrix"><tr><th scope="col">Data of</th>${writers.map((writer) => html`<th scope="col">v${writer}</th>`)}</tr>
      ${readers.map((reader, row) => html`<tr><th scope="row">v${reader} reads</th>${writers.map((writer, column) => rows[row]?.[column] && cell(rows[row][column], reader, writer))}</tr>`)}</table>`;
    const paging = html`<div class="cluster">Readers ${select("Readers", ranges, choices.readerPage ?? "0", (readerPage) => model.set(choices, { readerPage }))}
      Writers ${select("Writers", ranges, choices.writerPage ?? "0", (writerPage) => model.set(choices, { writerPage }))}</div>`;
    return html`<h3>Which version reads which</h3>${pages.length > 1 ? paging : nothing}${answered(model.watch(`matrix ${subject}`, "matrix", subject, readers, writers), table)}
      <p class="aside">✓ reads, ! loses data, ✕ breaks, * the registry's check says otherwise. Each cell opens in the Message view.</p>`;
  }

  #diff(subject: string, live: number[], choices: Choices): TemplateResult {
    const model = this.#model;
    const options = Object.fromEntries(live.map((version) => [version, `v${version}`]));
    const chosen = (choice: string | undefined, otherwise: number | undefined) =>
      choice && choice in options ? choice : String(otherwise ?? live[0]);
    const [from, to] = [chosen(choices.from, live.at(-2)), chosen(choices.to, live.at(-1))];
    return html`<div class="cluster"><h3>Difference</h3>${select("From version", options, from, (from) => model.set(choices, { from }))} to ${select("To version", options, to, (to) => model.set(choices, { to }))}</div>
      ${answered(model.watch(`diff ${subject}`, "diff", subject, Number(from), Number(to)), (changes) => changesOf(model, subject, changes, [`v${to} reading v${from}`, `v${from} reading v${to}`]))}`;
  }

  #version(subject: string, { version, id, deleted, references, usedBy }: VersionView): TemplateResult {
    const remove = () =>
      (!deleted || confirm(`Delete version ${version} for good?`)) &&
      this.#model.act({ type: "delete", subject, version, permanent: deleted });
    const users =
      usedBy.slice(0, 20).join(", ") + (usedBy.length > 20 ? ` and ${usedBy.length - 20} more` : "");
    return html`<li><div><div class="cluster"><b>Version ${version}</b><span>id ${id}${deleted ? ", soft-deleted" : ""}</span><span class="gap"></span>
        ${button("Open", () => this.#open(subject, version, version))}${button(deleted ? "Delete for good" : "Delete", remove)}</div>
      ${references.length > 0 ? html`<p class="aside">Refers to ${references.map((each) => `${each.name} (${each.subject} version ${each.version})`).join(", ")}</p>` : nothing}
      ${users ? html`<p class="aside">Used by ${users}</p>` : nothing}</div></li>`;
  }

  template({ scope: { scope: subject }, versions }: SubjectView): TemplateResult {
    if (versions.length === 0) return empty("This subject has no versions yet.");
    const live = versions.filter(({ deleted }) => !deleted).map(({ version }) => version);
    const choices = this.#choices.get(subject) ?? {};
    this.#choices.set(subject, choices);
    return html`<div class="halves">
      <div class="stack">${live.length > 0 ? html`${this.#matrix(subject, live, choices)}${this.#diff(subject, live, choices)}` : nothing}</div>
      <div class="stack"><h3>Versions</h3><ul class="findings">${pager.draw(this.#model, "versions", versions.toReversed(), (version) => this.#version(subject, version), 15)}</ul></div></div>`;
  }
}
