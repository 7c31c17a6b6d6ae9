// Mistakes in the input, and what the change does: each finding with its witness and its fixes.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Case, Problem, Range, Side } from "../../wasm/full.js";
import { nameOf, notRenamesInUse } from "../library/case.js";
import { fetched } from "../ui/missing-parts.js";
import { button, empty, notice, number, prose, sign, tabs } from "../ui/widgets.js";
import type { ChangesPane } from "./changes-pane.js";
import { askForReader, type Context, TABS, type Tab } from "./context.js";
import { otherFormats, registryAnswer, roundTrip, waiting } from "./extras.js";
import { FindingItems } from "./finding-items.js";
import { referencesOf } from "./sides.js";

function placeOf(input: Case, { pane, reference }: Range): string {
  if (reference === undefined) return pane;
  return `${pane} ${nameOf(referencesOf(input, pane as Side)[reference] ?? "") || `reference ${reference + 1}`}`;
}

export class FindingsPane {
  readonly #context: Context;
  readonly #items: FindingItems;
  #changes: Pick<ChangesPane, "template"> | undefined;
  #loading: Promise<void> | undefined;
  /** Kept for each case, since finding them reads both schemas and even pointing draws again. */
  #denials: { of: Case; pairs: Case["notRenames"] } | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#items = new FindingItems(context);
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
            html`These findings are for the reader reading the writer's data. ${button("See both directions", () => this.#context.openTab("changes"), { kind: "outlined" })}`,
          )
        : nothing;
    if (this.#denials?.of !== model.case)
      this.#denials = { of: model.case, pairs: notRenamesInUse(model.case) };
    const denied = (this.#denials.pairs ?? []).map((pair) => this.#denied(pair));
    if (listed.length + findings.length + denied.length === 0)
      return html`${empty(!verdict ? "" : reader ? "No findings: the reader gets every value as it was written." : `No mistakes. ${askForReader(this.#context)}`)}${reverse}`;
    return html`<ul class="findings">${listed.slice(0, 100).map((problem) => this.#problem(problem))}${findings.map((finding, index) => this.#items.draw(finding, [index, false]))}${denied}</ul>
      ${more > 0 ? button(`Show more of the other ${number(more)}`, () => model.showMoreFindings()) : nothing}${reverse}`;
  }

  #changesTable(): TemplateResult {
    const { model, redraw } = this.#context;
    this.#loading ??= model.attempt(async () => {
      const part = await fetched(import("./changes-pane.js"));
      this.#changes = part
        ? new part.ChangesPane(this.#context, this.#items)
        : { template: () => empty("This table could not be fetched.") };
      redraw();
    });
    return this.#changes?.template() ?? waiting({});
  }

  template(tab: Tab): TemplateResult {
    const { layout, openTab } = this.#context;
    const content = {
      findings: () => this.#findings(),
      changes: () => this.#changesTable(),
      registry: registryAnswer,
      "round-trip": roundTrip,
      sizes: otherFormats,
    }[tab](this.#context);
    // Keyed, or one tab would open as far down as another was scrolled.
    const panel = html`<div class="body scrolls result" role="tabpanel" tabindex="0" aria-label=${TABS[tab]}>${content}</div>`;
    return html`<div class="pane explains">
      <div class="bar">${tabs("Explanations", TABS, tab, openTab)}<span class="gap"></span>${layout.button("findings")}</div>
      ${keyed(tab, panel)}
    </div>`;
  }
}
