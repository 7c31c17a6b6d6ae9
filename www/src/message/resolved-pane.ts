// What the reader gets.
import { html, nothing, type TemplateResult } from "lit";
import type { Focus, Line, ReadingChoice, Summary } from "../../wasm/full.js";
import { DIALECTS } from "../ui/labels.js";
import { VirtualList } from "../ui/virtual-list.js";
import { button, copyButton, empty, notice, select } from "../ui/widgets.js";
import { type Context, firstError, isAvro } from "./context.js";
import { lineContent } from "./lines.js";
import type { Model } from "./model.js";

export class ResolvedPane {
  readonly #context: Context;
  readonly #list: VirtualList<Line>;
  #focus: Focus | undefined;

  constructor(context: Context) {
    const { model } = context;
    this.#context = context;
    this.#list = new VirtualList({
      label: "Resolved values",
      name: "lines",
      fetch: (from, length) => model.session.ask("lines", from, length),
      draw: (line, index) => ({
        content: lineContent(line),
        classes: `${line.mark} ${this.#focus?.lines.some(([from, to]) => from <= index && index < to) ? "lit" : ""}`,
      }),
      pointed: (at) => void model.point(at === undefined ? at : { target: "line", at }),
    });
  }

  reported(report: Summary | undefined): void {
    this.#focus = undefined;
    this.#list.reset(report?.lineCount ?? 0, report?.lines);
    void this.#pointAtShown().catch(() => {});
  }

  /** The finding that the record was loaded to show, until anything is edited. */
  get #shown(): Model["shown"] {
    const { shown, case: input } = this.#context.model;
    return shown?.case === input ? shown : undefined;
  }

  async #pointAtShown(): Promise<void> {
    const { model } = this.#context;
    const at = this.#shown && (await model.session.ask("lineOf", this.#shown.finding));
    if (at === undefined) return;
    // The notice of the action lies over the pane's last lines.
    this.#list.reveal(at + 3);
    await model.point({ target: "line", at });
  }

  light(focus: Focus | undefined): void {
    this.#focus = focus;
    const first = focus?.lines[0]?.[0];
    if (first === undefined || this.#list.dom.matches(":hover, :focus")) this.#list.draw();
    else this.#list.reveal(first);
  }

  /** When the input has two readings, one click chooses. */
  #choices(): TemplateResult | typeof nothing {
    const { model } = this.#context;
    const choose = ({ framing, notation, bytes }: ReadingChoice) =>
      bytes
        ? model.act("Rewrote the message as hex.", { bytes, notation })
        : model.edit(framing ? { framing } : { notation });
    const reading = (choice: ReadingChoice) =>
      html`<p>${button(`Read as ${choice.name}`, () => choose(choice), { kind: "outlined" })} <code>${choice.json}</code></p>`;
    const dialect = (input: "plain" | "avro") =>
      button(`Read as ${DIALECTS[input]}`, () => model.edit({ input }), { kind: "outlined" });
    if (firstError(model, "record")?.kind === "ambiguous")
      return html`<div class="choices"><p>${dialect("plain")} ${dialect("avro")}</p></div>`;
    return model.report?.message?.choices.length
      ? html`<div class="choices">${model.report.message.choices.map(reading)}</div>`
      : nothing;
  }

  template(): TemplateResult {
    const { model } = this.#context;
    const { report } = model;
    const ambiguous = report?.problems.find(({ kind }) => kind === "ambiguous");
    const failure =
      ambiguous ?? report?.problems.findLast(({ severity, range }) => severity === "error" && !range);
    // The choices below say the rest.
    const said =
      ambiguous && report?.message?.choices.length
        ? "It is not certain how to read this. Choose:"
        : (failure?.message ?? "");
    const isResolved = Boolean(report?.isResolved);
    const absent =
      report?.problems.some(({ severity }) => severity === "error") && model.case.writer.trim()
        ? "No result until the mistakes are fixed."
        : "What the reader gets appears here.";
    const hasReadNothing = failure && report?.lineCount === 1 && report.lines[0]?.mark === "failed";
    const own = report?.showsEveryFault ? this.#shown : undefined;
    const caption = report?.showsEveryFault
      ? "The reader gets no record. Each fault is marked."
      : "Read so far";
    const lines = html`${isResolved ? nothing : html`<p class="caption">${caption}</p>`}${this.#list.dom}`;
    return html`<div class="pane">
      <div class="bar"><span class="title">Resolved</span>
        ${isAvro(model) ? select("Dialect of the output", DIALECTS, model.case.output ?? "plain", (output) => model.look({ output })) : nothing}<span class="gap"></span>
        ${isResolved ? copyButton("Copy JSON", async () => (await model.session.ask("resolved"))?.trimEnd() ?? "") : nothing}${this.#context.layout.button("resolved")}</div>
      <div class="body result">${own ? notice(own.tone, own.message) : failure && !isResolved ? notice("bad", said) : nothing}${this.#choices()}
        ${report?.lineCount && !hasReadNothing ? lines : failure || !report ? nothing : empty(absent)}</div>
    </div>`;
  }
}
