// The panels that are about the whole workspace: its settings, and finding a message's schema.
import { html, nothing, type TemplateResult } from "lit";
import type { Flavour, Overview, Scope, WriterMatch } from "../../wasm/full.js";
import { Editor } from "../ui/editor.js";
import { button } from "../ui/widgets.js";
import type { Model } from "./model.js";
import { answered, pager, scopeSettings } from "./parts.js";
import { settingSelect } from "./setting-select.js";

const FLAVOURS: Record<Flavour, string> = {
  confluent: "Confluent: named contexts do not inherit",
  google: "Google: every subject inherits",
};

export function settingsPanel(model: Model, { flavour, scopes }: Overview): TemplateResult {
  const scope = (each: Scope) =>
    html`<li class="card"><h3>${each.scope ? `Context ${each.scope}` : "The registry"}</h3>${scopeSettings(model, each)}</li>`;
  return html`<div class="stack padded">
    <p class="aside">A subject's own level and mode come first. Otherwise it takes these. A subject named like <code>:.staging:orders</code> is in a named context. Whatever is still unset comes from the context <code>:.__GLOBAL:</code>.</p>
    <label class="field">Inheritance ${settingSelect(model, "Inheritance", FLAVOURS, flavour, (flavour) => flavour && model.act({ type: "set-flavour", flavour }))}</label>
    <ul class="stack">${pager.draw(model, "scopes", flavour === "google" ? scopes.slice(0, 1) : scopes, scope)}</ul></div>`;
}

export class LookupPanel {
  readonly editor: Editor;
  readonly #model: Model;

  constructor(model: Model) {
    this.#model = model;
    this.editor = new Editor({
      root: model.root,
      label: "Message to look up",
      hint: "Paste a Confluent or single-object message, in any notation.",
      plain: true,
      changed: () => model.redraw(),
    });
  }

  template(): TemplateResult {
    const model = this.#model;
    const writer = ({ subject, version, id, case: input }: WriterMatch) =>
      html`<li><div class="cluster"><span>Written with <b>${subject}</b> version ${version}, id ${id}</span>${button("Decode it", () => model.shell.openCase(input), { kind: "primary" })}</div></li>`;
    const { text } = this.editor;
    return html`<div class="stack padded"><div class="editor boxed short">${this.editor.dom}</div>
      ${text.trim() ? answered(model.watch("lookup", "writersOf", text), (writers) => html`<ul class="findings">${writers.map(writer)}</ul>`) : nothing}</div>`;
  }
}
