// The log of one subject or of the whole workspace, newest first.
import { html, nothing, type TemplateResult } from "lit";
import type { FieldEvent, LogEntry } from "../../wasm/full.js";
import { empty, notice, prose, textField } from "../ui/widgets.js";
import type { Model } from "./model.js";
import { answered, pager } from "./parts.js";

const entry = ({ at, when, who, action, what, why }: LogEntry) => html`<li><div>
  <p class="aside"><time datetime=${at}>${when}</time> · <b>${who}</b> · ${action}</p>
  <p>${prose(what)}</p>${why ? html`<p class="aside">Reason: ${why}</p>` : nothing}</div></li>`;

export class LogPanel {
  readonly #model: Model;
  readonly #search = { field: "" };

  constructor(model: Model) {
    this.#model = model;
  }

  #fieldHistory(subject: string): TemplateResult {
    const model = this.#model;
    const field = this.#search.field.trim();
    const events = (all: FieldEvent[]) => all.slice(0, 50).map(({ summary }) => notice("note", summary));
    return html`${textField("When did this field appear, and who allowed it?", this.#search.field, (field) => model.set(this.#search, { field }), { hint: "A field's name" })}
      ${field ? answered(model.watch(`field ${subject}`, "fieldHistory", subject, field), events) : nothing}`;
  }

  template(subject?: string): TemplateResult {
    const model = this.#model;
    const entries = (log: LogEntry[]) =>
      log.length > 0
        ? html`<ul class="findings">${pager.draw(model, "log", log.toReversed(), entry)}</ul>`
        : empty("Nothing is logged yet.");
    return html`<div class="stack padded">${subject ? this.#fieldHistory(subject) : nothing}${answered(model.watch(`log ${subject}`, "log", subject), entries)}</div>`;
  }
}
