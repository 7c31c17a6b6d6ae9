// The messages of a paste that holds several, each with its outcome. Choosing one shows it.
import { html, nothing, type TemplateResult } from "lit";
import type { Listed } from "../../wasm/full.js";
import { button, checkbox, counted, number, prose, sign } from "../ui/widgets.js";
import type { Context } from "./context.js";

export class MessageList {
  readonly #context: Context;
  #wantsFailures = false;

  constructor(context: Context) {
    this.#context = context;
  }

  #entry({ index, line, member, id, ok, checked, outcome }: Listed, chosen: number): TemplateResult {
    const choose = () => this.#context.model.look({ message: index });
    return html`<li><button type="button" aria-pressed=${index === chosen} @click=${choose}>
      ${ok ? sign("good", "Read") : checked ? sign("bad", "Failed") : sign("note", "Not checked")}<b>Line ${line}</b>
      ${member ? html`<code title=${member}><bdi>${member}</bdi></code>` : nothing}
      ${id ? html`<small title=${id}>id ${id}</small>` : nothing}
      <span>${ok ? outcome : prose(outcome)}</span></button></li>`;
  }

  template(): TemplateResult | typeof nothing {
    const { model, redraw } = this.#context;
    if (!model.report?.messageCount) return nothing;
    const { messages, messageCount, failures, failureCount } = model.report;
    const [shown, count] =
      this.#wantsFailures && failureCount > 0 ? [failures, failureCount] : [messages, messageCount];
    const chosen = Math.min(model.case.message ?? 0, messageCount - 1);
    const filter = checkbox("Only failures", this.#wantsFailures, (wanted) => {
      this.#wantsFailures = wanted;
      redraw();
    });
    const more = button(`Show more of the other ${number(count - shown.length)}`, () =>
      model.showMoreFindings(),
    );
    const tally = `${counted(messageCount, "message")}, ${number(failureCount)} failing`;
    return html`${failureCount > 0 && messageCount > 1 ? html`<div class="bar tally"><span>${tally}</span><span class="gap"></span>${filter}</div>` : nothing}
      <ol class="messages result" aria-label="Messages">${shown.map((listed) => this.#entry(listed, chosen))}
        ${count > shown.length ? html`<li>${more}</li>` : nothing}</ol>`;
  }
}
