// A subject's consumers, and what would happen to a producer.
import { html, nothing, type TemplateResult } from "lit";
import type { ConsumerView, Production, SubjectView } from "../../wasm/full.js";
import { verdictSign } from "../ui/labels.js";
import { button, checkbox, notice, select, textField } from "../ui/widgets.js";
import { DraftEditor } from "./draft-editor.js";
import type { Model } from "./model.js";
import { answered, pager } from "./parts.js";

const FARES = {
  reads: "reads the latest version's data",
  loses: "loses some of the latest version's data",
  guessed: "may lose a field that looks renamed",
  breaks: "cannot read the latest version's data",
};

export class ConsumersPanel {
  readonly #model: Model;
  readonly #draft: DraftEditor;
  readonly #form: { name: string; reads?: string } = { name: "" };

  constructor(model: Model) {
    this.#model = model;
    this.#draft = new DraftEditor(model, "Consumer's schema", { follows: false });
  }

  #consumer(
    subject: string,
    { name, version, schema, references, verdict, guessed }: ConsumerView,
  ): TemplateResult {
    const model = this.#model;
    const edit = () => {
      if (schema) this.#draft.startFrom(schema, references);
      model.set(this.#form, { name, reads: version ? `v${version}` : schema ? "own" : "latest" });
    };
    return html`<li>${verdict ? verdictSign(verdict, guessed) : nothing}<div><div class="cluster"><b>${name}</b><span class="gap"></span>
        ${button("Edit", edit)}${button("Remove", () => model.act({ type: "remove-consumer", subject, name }))}</div>
      <p class="aside">On ${version ? `version ${version}` : schema ? "its own schema" : "use.latest.version"}${verdict ? `, it ${FARES[guessed ? "guessed" : verdict]}` : ""}.</p></div></li>`;
  }

  template(view: SubjectView): TemplateResult {
    const { consumers, versions } = view;
    const subject = view.scope.scope;
    const [model, form] = [this.#model, this.#form];
    const pinned = versions
      .filter(({ deleted }) => !deleted)
      .toReversed()
      .map(({ version }) => [`v${version}`, `Version ${version}`]);
    const options: Record<string, string> = {
      own: "Its own schema",
      latest: "use.latest.version",
      ...Object.fromEntries(pinned),
    };
    const reads = form.reads && form.reads in options ? form.reads : (pinned[0]?.[0] ?? "own");
    const editor = this.#draft.template(view);
    const save = () =>
      this.#draft.store(async (own) => {
        const draft = reads === "own" ? own : undefined;
        const version = Number(reads.slice(1)) || undefined;
        const outcome = await model.act({ type: "set-consumer", subject, name: form.name, draft, version });
        return draft && !outcome?.refused ? outcome : undefined;
      });
    return html`<div class="halves">
      <div class="stack"><h3>Consumers</h3><p class="aside">A change that would stop one of these is refused, even if the level allows it.</p>
        <ul class="findings">${pager.draw(model, "consumers", consumers, (consumer) => this.#consumer(subject, consumer))}</ul></div>
      <div class="stack"><h3>Add or change a consumer</h3>
        <div class="cluster">${textField("Name", form.name, (name) => model.set(form, { name }))}${select("Reads with", options, reads, (reads) => model.set(form, { reads }))}${button("Save consumer", save, { kind: "primary" })}</div>
        <div class="stack" ?hidden=${reads !== "own"}>${editor}</div></div></div>`;
  }
}

export class ProducerPanel {
  readonly #model: Model;
  readonly #draft: DraftEditor;
  readonly #settings = { autoRegister: true, useLatest: false };

  constructor(model: Model) {
    this.#model = model;
    this.#draft = new DraftEditor(model, "Producer's schema");
  }

  template(view: SubjectView): TemplateResult {
    const subject = view.scope.scope;
    const [model, settings] = [this.#model, this.#settings];
    const editor = this.#draft.template(view);
    const outcome = ({ outcome, message, warnings }: Production) =>
      html`${notice(outcome === "error" ? "bad" : "good", message)}${warnings.map((warning) => notice("warn", warning))}`;
    return html`<div class="halves"><div class="stack"><h3>The producer's schema</h3>${editor}</div>
      <div class="stack"><h3>What happens when it sends</h3>
        <div class="cluster">${checkbox("auto.register.schemas", settings.autoRegister, (autoRegister) => model.set(settings, { autoRegister }))}
          ${checkbox("use.latest.version", settings.useLatest, (useLatest) => model.set(settings, { useLatest }))}</div>
        ${answered(model.watch(`producer ${subject}`, "produce", { subject, draft: this.#draft.draft, ...settings }), outcome)}
        <p class="aside">This follows Confluent's Java serializer, and changes nothing in the workspace.</p></div></div>`;
  }
}
