// One finding in a list, with its witness and its fixes.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { FindingView, Fix, Range, Severity } from "../../wasm/full.js";
import { button, empty, prose, sign, type Tone } from "../ui/widgets.js";
import type { Context } from "./context.js";
import { waiting } from "./extras.js";
import { headerRoots, swapped } from "./sides.js";

const SEVERITIES: Record<Severity, [Tone, string]> = {
  breaks: ["bad", "Breaks"],
  loses: ["warn", "Loses data"],
  note: ["note", "Note"],
};

/** A finding's position, and whether it is one of the writer reading the reader's data. */
type Address = [index: number, reverse: boolean];

/** For what has just opened under a finding. Only its panel scrolls, and never the page around it. */
function scrollIntoPanel(opened?: Element): void {
  requestAnimationFrame(() => {
    const panel = opened?.closest(".scrolls");
    if (!opened || !panel) return;
    const [own, room] = [opened.getBoundingClientRect(), panel.getBoundingClientRect()];
    panel.scrollTop += Math.max(0, Math.min(own.bottom - room.bottom, own.top - room.top));
  });
}

export class FindingItems {
  readonly #context: Context;
  /** Which finding has which of its parts open. */
  #open: string | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  #fix({ title, diff, side, ...texts }: Fix, reverse: boolean): TemplateResult {
    const { model, readOnly } = this.#context;
    const apply = () => model.isStale || model.act(`Applied: ${title}.`, texts);
    const hunks = diff.map(
      ({ before, removed, added, after }) =>
        html`<div>${before}${removed ? html`<del>${removed}</del>` : nothing}${added ? html`<ins>${added}</ins>` : nothing}${after}</div>`,
    );
    const where = reverse ? html` <span class="place">(edits your ${side} schema)</span>` : nothing;
    return html`<div class="fix"><div class="heading"><span>${prose(title)}${where}</span>${readOnly ? nothing : button("Apply", apply, { kind: "primary" })}</div><div class="diff">${hunks}</div></div>`;
  }

  #fixes(address: Address): TemplateResult {
    const answer = this.#context.model.answer("fixes", ...address);
    return answer.value
      ? html`<div ${ref(scrollIntoPanel)}>${answer.value.length > 0 ? answer.value.map((fix) => this.#fix(fix, address[1])) : empty("No single edit removes this without breaking something else.")}</div>`
      : waiting(answer);
  }

  async #load({ message, severity }: FindingView, [index, reverse]: Address): Promise<void> {
    const { model, reveal } = this.#context;
    const { record } = (await model.session.ask("witness", index, reverse)) ?? {};
    if (!record) throw new Error("The writer has no record that reaches this place.");
    const said = reverse
      ? "Swapped the schemas, and loaded a record that shows it."
      : "Loaded a record that shows it.";
    reveal("record", "resolved");
    const rooted = { ...model.case, ...headerRoots(model.case, model.report) };
    model.act(said, { ...rooted, ...(reverse && swapped(rooted, model.report)), record, source: "record" });
    model.shown = { case: model.case, finding: index, message, tone: SEVERITIES[severity][0] };
  }

  /** For a record that has no pane to go in: one of the reader's, or any in an embed without that pane. */
  #witnessInPlace(finding: FindingView, address: Address): TemplateResult {
    const { model, readOnly, has } = this.#context;
    const answer = model.answer("witness", ...address);
    if (!answer.value) return "value" in answer ? empty("No record reaches this place.") : waiting(answer);
    const load = button("Swap and load it", () => model.attempt(() => this.#load(finding, address)), {
      kind: "outlined",
    });
    return html`<div class="fix" ${ref(scrollIntoPanel)}><div class="heading"><span>A record of your ${address[1] ? "reader" : "writer"} schema that shows it</span>${readOnly || !has("record") ? nothing : load}</div><div class="diff">${answer.value.excerpt}</div></div>`;
  }

  draw(
    finding: FindingView,
    address: Address,
    ranges: Range[] = [finding.writerRange, finding.readerRange],
  ): TemplateResult {
    const { model, select, site, redraw, readOnly, has } = this.#context;
    const [{ severity, rename, rule, path }, [, reverse]] = [finding, address];
    const [tone, certainly] = SEVERITIES[severity];
    const label = severity === "loses" && rename ? "May lose data" : certainly;
    const isOpen = (part: string) => this.#open === [part, rule, path, reverse].join();
    const opener = (part: string) => {
      const toggle = () => {
        this.#open = isOpen(part) ? undefined : [part, rule, path, reverse].join();
        redraw();
      };
      return html`<button type="button" class="outlined" aria-expanded=${isOpen(part)} @click=${toggle}>${part}</button>`;
    };
    const deny = (pair: [string, string]) =>
      model.isStale ||
      model.act("Marked as not a rename.", { notRenames: [...(model.case.notRenames ?? []), pair] });
    const load = () => model.isStale || model.attempt(() => this.#load(finding, address));
    const witness =
      reverse || !has("record")
        ? opener("Show a record")
        : button("Show a record", load, { kind: "outlined" });
    const actions = html`${severity === "note" ? nothing : witness}${opener("Fix it")}
      ${rename && !readOnly ? button("Not a rename", () => deny(rename), { kind: "outlined" }) : nothing}`;
    return html`<li>${sign(tone, label)}<div class="finding">
      <button type="button" class="sentence" @click=${() => select(ranges)}>${prose(finding.message)}</button>
      <div class="actions">${finding.isFixable ? actions : nothing}
        <span class="place">${label} · <a href="${site}docs/rules.html#${rule}" target="_blank" rel="noreferrer">${rule}</a></span></div>
      ${isOpen("Fix it") ? this.#fixes(address) : isOpen("Show a record") ? this.#witnessInPlace(finding, address) : nothing}
    </div></li>`;
  }
}
