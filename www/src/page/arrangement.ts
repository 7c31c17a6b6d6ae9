// The Message view as the page lays it out.
import { html, nothing, type TemplateResult } from "lit";
import type { MessageView } from "../message/message-view.js";
import type { Model } from "../message/model.js";
import { undoButtons } from "../message/undo-controls.js";
import { button, notice, prose } from "../ui/widgets.js";

/** It stays at the foot of the screen, where a thumb reaches it however far the page is scrolled. */
function toast(model: Model): TemplateResult {
  const [buttons, { said }] = [undoButtons(model), model];
  return html`<div class="toast"><div class=${said ? "speaks" : ""} ?hidden=${buttons === nothing}>
    <span role="status">${prose(said ?? "")}</span>${said ? button("Dismiss", () => model.dismiss()) : nothing}${buttons}
  </div></div>`;
}

export function pageArrangement(view: MessageView): TemplateResult {
  const { model, layout } = view.context;
  return html`${model.failure ? html`<div role="alert">${notice("bad", model.failure)}</div>` : nothing}
    ${view.row("writer", "reader", "record")}${layout.edge("the results", "height")}
    ${view.row("verdict")}${view.row("bytes", "resolved", "findings")}${toast(model)}`;
}
