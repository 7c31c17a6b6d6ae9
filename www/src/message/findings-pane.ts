// Mistakes in the input, and what the change does: each finding with its witness and its fixes.
import { html, nothing, type TemplateResult } from "lit";
import type { Case, FindingView, Fix, Problem, Range, Severity, Side } from "../../wasm/full.js";
import { nameOf, notRenamesInUse } from "../library/case.js";
import { button, empty, notice, number, prose, sign, type Tone, tabs } from "../ui/widgets.js";
import type { Context } from "./context.js";
import { otherFormats, registryAnswer, roundTrip, waiting } from "./extras.js";
import { referencesOf } from "./sides.js";

const SEVERITIES: Record<Severity, [Tone, string]> = {
  breaks: ["bad", "Breaks"],
  loses: ["warn", "Loses data"],
  note: ["note", "Note"],
};
const TABS = { findings: "Findings", registry: "Registry check", roundTrip: "Round trip", formats: "Sizes" };

function placeOf(input: Case, { pane, reference }: Range): string {
  if (reference === undefined) return pane;
  return `${pane} ${nameOf(referencesOf(input, pane as Side)[reference] ?? "") || `reference ${reference + 1}`}`;
}

const identity = ({ rule, path }: FindingView) => `${rule} ${path}`;

export class FindingsPane {
  readonly #context: Context;
  tab: keyof typeof TABS = "findings";
  /** The finding whose fixes are open. */
  #fixing: string | undefined;
  /** Kept for each case, since finding them reads both schemas and even pointing draws again. */
  #denials: { of: Case; pairs: Case["notRenames"] } | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  #problem(problem: Problem): TemplateResult {
    const { select, readOnly, applyQuickFix, model } = this.#context;
    const { severity, message, range, offset, fix } = problem;
    const where = range
      ? `${placeOf(model.case, range)}, line ${range.line}`
      : offset === undefined
        ? ""
        : `offset ${offset}`;
    const show = () =>
      range ? select([range], true) : offset !== undefined && model.point({ target: "byte", at: offset });
    return html`<li>${severity === "error" ? sign("bad", "Error") : sign("warn", "Warning")}<div>
      <button type="button" class="sentence" @click=${show}>${prose(message)}</button>
      <div class="actions">${fix && !readOnly ? button(fix.title, () => model.isStale || applyQuickFix(problem), { kind: "outlined" }) : nothing}<span class="place">${where}</span></div>
    </div></li>`;
  }

  #fix({ title, diff, side: _, ...texts }: Fix): TemplateResult {
    const { model, readOnly } = this.#context;
    const apply = () => model.isStale || model.act(`Applied: ${title}.`, texts);
    const hunks = diff.map(
      ({ before, removed, added, after }) =>
        html`<div>${before}${removed ? html`<del>${removed}</del>` : nothing}${added ? html`<ins>${added}</ins>` : nothing}${after}</div>`,
    );
    return html`<div class="fix"><div class="heading"><span>${prose(title)}</span>${readOnly ? nothing : button("Apply", apply, { kind: "primary" })}</div><div class="diff">${hunks}</div></div>`;
  }

  #fixes(index: number): TemplateResult {
    const answer = this.#context.model.answer("fixes", index);
    return answer.value
      ? html`${answer.value.length > 0 ? answer.value.map((fix) => this.#fix(fix)) : empty("No single edit removes this without breaking something else.")}`
      : waiting(answer);
  }

  #finding(finding: FindingView, index: number): TemplateResult {
    const { model, select, site, redraw, readOnly } = this.#context;
    const { severity, rename } = finding;
    const [tone, certainly] = SEVERITIES[severity];
    const label = severity === "loses" && rename ? "May lose data" : certainly;
    const isOpen = this.#fixing === identity(finding);
    const showWitness = async () => {
      const record = await model.session.ask("witness", index);
      if (!record) throw new Error("The writer has no record that reaches this place.");
      model.act("Loaded a record that shows it.", { record, source: "record" });
    };
    const toggle = () => {
      this.#fixing = isOpen ? undefined : identity(finding);
      redraw();
    };
    const deny = (pair: [string, string]) =>
      model.isStale ||
      model.act("Marked as not a rename.", { notRenames: [...(model.case.notRenames ?? []), pair] });
    const actions = html`${severity === "note" ? nothing : button("Show a record", () => model.isStale || model.attempt(showWitness), { kind: "outlined" })}
      <button type="button" class="outlined" aria-expanded=${isOpen} @click=${toggle}>Fix it</button>
      ${rename && !readOnly ? button("Not a rename", () => deny(rename), { kind: "outlined" }) : nothing}`;
    return html`<li>${sign(tone, label)}<div>
      <button type="button" class="sentence" @click=${() => select([finding.writerRange, finding.readerRange])}>${prose(finding.message)}</button>
      <div class="actions">${severity === "note" && !rename ? nothing : actions}
        <span class="place">${label} · <a href="${site}docs/rules.html#${finding.rule}" target="_blank" rel="noreferrer">${finding.rule}</a></span></div>
      ${isOpen ? this.#fixes(index) : nothing}
    </div></li>`;
  }

  /** What the user has ruled out stays in view, since the verdict rests on it. */
  #denied(pair: [string, string]): TemplateResult {
    const { model, readOnly } = this.#context;
    const withdraw = () =>
      model.edit({ notRenames: model.case.notRenames?.filter((other) => other !== pair) });
    return html`<li>${sign("note", "Note")}<div><p><code>${pair[0]}</code> and <code>${pair[1]}</code> are marked as not a rename.</p>
      <div class="actions">${readOnly ? nothing : button("Ask again", withdraw, { kind: "outlined" })}</div></div></li>`;
  }

  #findings(): TemplateResult {
    const { model } = this.#context;
    const {
      problems = [],
      findings = [],
      findingCount = 0,
      reader,
      verdict,
      reverseVerdict,
    } = model.report ?? {};
    // The Resolved pane says why a read failed, and an empty page has no mistakes yet.
    const listed = problems.filter(
      ({ range, severity, kind }) =>
        model.case.writer.trim() && (range || severity === "warning" || kind !== "resolution"),
    );
    const more = findingCount - findings.length;
    const reverse =
      reverseVerdict && reverseVerdict !== "reads" && reader
        ? notice(
            "note",
            "These findings are for the reader reading the writer's data. Swap the schemas to see the reverse.",
          )
        : nothing;
    if (this.#denials?.of !== model.case)
      this.#denials = { of: model.case, pairs: notRenamesInUse(model.case) };
    const denied = (this.#denials.pairs ?? []).map((pair) => this.#denied(pair));
    if (listed.length + findings.length + denied.length === 0)
      return html`${empty(!verdict ? "" : reader ? "No findings: the reader gets every value as it was written." : "No mistakes. Paste a reader schema to check a change.")}${reverse}`;
    return html`<ul class="findings">${listed.slice(0, 100).map((problem) => this.#problem(problem))}${findings.map((finding, index) => this.#finding(finding, index))}${denied}</ul>
      ${more > 0 ? button(`Show more of the other ${number(more)}`, () => model.showMoreFindings()) : nothing}${reverse}`;
  }

  template(): TemplateResult {
    const { model, redraw } = this.#context;
    const choose = (tab: keyof typeof TABS) => {
      this.tab = tab;
      redraw();
    };
    const content = {
      findings: () => this.#findings(),
      registry: registryAnswer,
      roundTrip,
      formats: otherFormats,
    }[this.tab](model);
    return html`<div class="pane">
      <div class="bar">${tabs("Explanations", TABS, this.tab, choose)}</div>
      <div class="body scrolls result" role="tabpanel" tabindex="0" aria-label=${TABS[this.tab]}>${content}</div>
    </div>`;
  }
}
