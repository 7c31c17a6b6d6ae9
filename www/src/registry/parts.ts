// Templates that several of the Registry view's panels use.
import { html, nothing, type TemplateResult } from "lit";
import type { ExplainedChange, Harm, Judgement, Level, Mode, Review, Scope } from "../../wasm/full.js";
import * as allowed from "../library/settings.js";
import { changeSentence, changeTable, effectCells } from "../ui/change-table.js";
import { verdictSign } from "../ui/labels.js";
import { button, notice, number, prose, type Tone } from "../ui/widgets.js";
import type { Answer, Model } from "./model.js";
import { settingSelect } from "./setting-select.js";

const named = <T extends string>(...names: T[]) =>
  Object.fromEntries(names.map((name) => [name, name])) as Record<T, T>;

export const LEVELS: Record<Level, string> = named(...allowed.LEVELS);
export const MODES: Record<Mode, string> = named(...allowed.MODES);

const JUDGEMENTS: Record<Judgement, Tone> = {
  existing: "note",
  acceptable: "good",
  "needs-acceptance": "warn",
  refused: "bad",
};

export function answered<T>(
  { value, failure, isStale }: Answer<T>,
  draw: (value: T) => unknown,
): TemplateResult {
  return html`<div class="answer" aria-busy=${isStale}>${failure ? notice("bad", failure) : value === undefined ? nothing : draw(value)}</div>`;
}

/** Long lists are drawn a part at a time, so that none holds up the page. */
export class Pager {
  #shown = new Map<string, number>();

  /** The items to show, and a button for more if some are left. */
  page<T>(model: Model, place: string, items: T[], step: number): [T[], TemplateResult | undefined] {
    const shown = this.#shown.get(place) ?? step;
    const more = () => {
      this.#shown.set(place, shown + step);
      model.redraw();
    };
    const rest = items.length - shown;
    return [
      items.slice(0, shown),
      rest > 0 ? button(`Show more of the other ${number(rest)}`, more) : undefined,
    ];
  }

  draw<T>(model: Model, place: string, items: T[], draw: (item: T) => unknown, step = 30): TemplateResult {
    const [shown, more] = this.page(model, place, items, step);
    return html`${shown.map(draw)}${more ? html`<li>${more}</li>` : nothing}`;
  }
}

export const pager = new Pager();

export function changesOf(
  model: Model,
  place: string,
  changes: ExplainedChange[],
  readers = ["New readers, old data", "Old readers, new data"],
): TemplateResult {
  if (changes.length === 0) return html`<p class="aside">No difference.</p>`;
  const row = (change: ExplainedChange) =>
    html`<tr><td>${changeSentence(change)}</td>${effectCells(change)}</tr>`;
  const [shown, more] = pager.page(model, `changes ${place}`, changes, 30);
  return html`${changeTable(readers, shown.map(row))}${more ?? nothing}`;
}

export function reviewOf(
  model: Model,
  place: string,
  { judgement, summary, consumers, versions, registry, changes }: Review,
): TemplateResult {
  const check = ({
    title,
    verdict,
    findings,
    registry,
    case: input,
  }: Harm) => html`<li>${verdictSign(registry?.accepts === false ? "breaks" : verdict)}<div>
    <b>${title}</b>${registry?.accepts ? " (the registry lets this pass)" : ""}
    ${findings.slice(0, 5).map(({ message }) => html`<p>${prose(message)}</p>`)}${findings.length > 5 ? html`<p>And ${findings.length - 5} more.</p>` : nothing}
    <div class="actions">${button("Open in Message view", () => model.shell.openCase(input), { kind: "outlined" })}</div></div></li>`;
  return html`${notice(JUDGEMENTS[judgement], summary)}${changes.length > 0 ? changesOf(model, place, changes) : nothing}
    <ul class="findings">${pager.draw(model, place, [...consumers, ...versions], check, 10)}</ul>
    ${judgement === "existing" ? nothing : html`<p class="aside">The real registry would ${registry.errorCode ? "refuse" : "accept"} it. ${prose(registry.message)}</p>`}`;
}

export function scopeSettings(model: Model, { scope, settings, inForce }: Scope): TemplateResult {
  const of = scope ? ` of ${scope}` : " of the registry";
  return html`<div class="setting"><span>Level</span>${settingSelect(model, `Level${of}`, { "": "Inherit", ...LEVELS }, settings.level, (level) => model.act({ type: "set-level", scope, level }))}
      <span><b>${inForce.level}</b> from ${inForce.levelFrom}</span></div>
    <div class="setting"><span>Mode</span>${settingSelect(model, `Mode${of}`, { "": "Inherit", ...MODES }, settings.mode, (mode) => model.act({ type: "set-mode", scope, mode }))}
      <span><b>${inForce.mode}</b> from ${inForce.modeFrom}</span></div>`;
}
