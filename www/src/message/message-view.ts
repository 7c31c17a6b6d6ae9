// The Message view: two schemas and a record in; bytes, the resolved record and findings out.
import { html, nothing, render, type TemplateResult } from "lit";
import type { Case, Range, Summary } from "../../wasm/full.js";
import { sourceOf } from "../library/case.js";
import styles from "../styles/message.css?inline";
import { adoptStyles } from "../ui/browser.js";
import { SHARED_STYLES } from "../ui/styles.js";
import { button, notice, prose } from "../ui/widgets.js";
import { BytesPane } from "./bytes-pane.js";
import { type Context, PANES, type PaneName } from "./context.js";
import { DataPane } from "./data-pane.js";
import { FindingsPane } from "./findings-pane.js";
import { Layout } from "./layout.js";
import { Model } from "./model.js";
import { ResolvedPane } from "./resolved-pane.js";
import { SchemaPane } from "./schema-pane.js";
import { swapped } from "./sides.js";
import { verdictBar } from "./verdict.js";
import { WriterWatch } from "./writer-watch.js";

export interface ViewOptions {
  site: string;
  edited: (input: Case) => void;
  panes?: readonly PaneName[];
  readOnly?: boolean;
  /** Fills the height that it is given, rather than fitting its content. */
  fills?: boolean;
  footer?: () => TemplateResult;
  /** What to clear once the writer has been replaced by a schema for something else. */
  clearingLeftovers?: (input: Case) => Partial<Case>;
  offerFile?: Context["offerFile"];
  findWriter?: Context["findWriter"];
}

export class MessageView {
  readonly #options: ViewOptions;
  readonly #context: Context;
  readonly #inputs: { writer: SchemaPane; reader: SchemaPane; record: DataPane };
  readonly #outputs: { bytes: BytesPane; resolved: ResolvedPane };
  readonly #findings: FindingsPane;
  readonly #container = document.createElement("div");
  readonly #writerWatch = new WriterWatch();
  #isDrawDue = false;

  constructor(root: ShadowRoot, options: ViewOptions) {
    const redraw = () => this.redraw();
    const model = new Model({
      redraw,
      edited: () => options.edited(model.case),
      reported: (report) => {
        this.#draw();
        for (const pane of [...Object.values(this.#inputs), ...Object.values(this.#outputs)])
          pane.reported(report);
        if (this.#writerWatch.isReplaced(model.case.writer, report)) this.#clearLeftovers();
      },
      focused: (focus, pointer) => {
        for (const [name, pane] of Object.entries(this.#inputs))
          pane.light(focus?.ranges ?? [], name !== pointer?.target);
        for (const pane of Object.values(this.#outputs)) pane.light(focus);
        redraw();
      },
    });
    const editorAt = (range: Range) =>
      Object.values(this.#inputs).flatMap((pane) => pane.open(range) ?? [])[0];
    this.#options = options;
    this.#context = {
      model,
      layout: new Layout(options.fills ?? false, redraw),
      root,
      redraw,
      site: options.site,
      findWriter: options.findWriter,
      openFile: options.offerFile,
      readOnly: options.readOnly ?? false,
      offerFile: options.offerFile ?? (async () => false),
      writerPasted: () => this.#writerWatch.pasted(model.case.writer),
      applyQuickFix: ({ range, fix }) => range && fix && editorAt(range)?.apply(fix.edits),
      select: (ranges, focus) => {
        const editors = ranges.map(editorAt);
        if (focus) this.#context.layout.maximised = undefined;
        this.#draw();
        for (const [index, range] of ranges.entries()) editors[index]?.select(range, focus);
      },
    };
    this.#inputs = {
      writer: new SchemaPane(this.#context, "writer"),
      reader: new SchemaPane(this.#context, "reader"),
      record: new DataPane(this.#context),
    };
    this.#outputs = { bytes: new BytesPane(this.#context), resolved: new ResolvedPane(this.#context) };
    this.#findings = new FindingsPane(this.#context);
    adoptStyles(root, ...SHARED_STYLES, styles);
    this.#container.className = options.fills ? "frame fills" : "frame";
    this.#container.addEventListener("keydown", (event) => this.#undoAction(event), { capture: true });
    root.replaceChildren(this.#container);
  }

  /** An action can change several texts at once, and an editor's own undo would take back only its part. */
  #undoAction(event: KeyboardEvent): void {
    const { model } = this.#context;
    if (!model.lastAction || event.key !== "z" || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    model.undo();
  }

  get case(): Case {
    return this.#context.model.case;
  }

  get report(): Summary | undefined {
    return this.#context.model.report;
  }

  /** The report, unless it is for an earlier case. */
  get currentReport(): Summary | undefined {
    return this.#context.model.isStale ? undefined : this.report;
  }

  /** The case as `check` judges it, with a link to it if there is one. */
  async markdownReport(link: string | undefined): Promise<string> {
    const [{ asMarkdown }, report] = await Promise.all([
      import("../library/report/markdown.js"),
      this.#context.model.session.ask("check", undefined, { brief: true }),
    ]);
    return asMarkdown(report, link ? [["", link]] : []);
  }

  show(input: Case, tab: FindingsPane["tab"] = "findings"): void {
    this.#findings.tab = tab;
    this.#context.layout.maximised = undefined;
    this.#context.model.hasChosenNewer = false;
    this.#context.model.load(input);
  }

  setScheme(scheme: "light" | "dark"): void {
    this.#container.style.colorScheme = scheme;
  }

  /** An editor reports a change in the middle of its own update, so drawing waits until that is over. */
  redraw(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => this.#isDrawDue && this.#draw());
  }

  #clearLeftovers(): void {
    const { model } = this.#context;
    const change = this.#options.clearingLeftovers?.(model.case) ?? {};
    if (Object.keys(change).length > 0) model.followUp("Cleared the rest of the example.", change);
  }

  #draw(): void {
    this.#isDrawDue = false;
    const { model, readOnly, layout } = this.#context;
    const { panes = PANES, footer } = this.#options;
    const swap = button(
      "⇄ Swap",
      () => model.act("Swapped the schemas.", swapped(model.case, model.report)),
      {
        title: "Swap the writer and the reader",
        disabled: !model.report?.reader,
      },
    );
    const templates: Record<PaneName, () => TemplateResult> = {
      writer: () => this.#inputs.writer.template(),
      reader: () => this.#inputs.reader.template(readOnly ? nothing : swap),
      record: () => this.#inputs.record.template(),
      verdict: () => verdictBar(this.#context),
      bytes: () => this.#outputs.bytes.template(),
      resolved: () => this.#outputs.resolved.template(),
      findings: () => this.#findings.template(),
    };
    const row = (...names: PaneName[]) => {
      const shown = names.filter((name) => panes.includes(name));
      return shown.length > 0
        ? html`<div class="row ${names[0]}-row">${shown.map((name, index) => html`${index > 0 ? layout.edge(`the ${name} pane`, "width") : nothing}${templates[name]()}`)}</div>`
        : nothing;
    };
    const { lastAction, failure, isSlow, isStale } = model;
    // An embed that lists its panes keeps them all.
    const lacksData = !this.#options.panes && !model.case[sourceOf(model.case)]?.trim();
    const states = [isSlow && "slow", lacksData && "no-data", layout.maximised && "maximised"];
    const view = html`<div class="view ${states.filter(Boolean).join(" ")}" aria-busy=${isStale}>
      ${failure ? html`<div role="alert">${notice("bad", failure)}</div>` : nothing}
      ${row("writer", "reader", "record")}${layout.edge("the results", "height")}${row("verdict")}${row("bytes", "resolved", "findings")}${footer?.()}
      <div class="toast" role="status">${lastAction ? html`<div><span>${prose(lastAction.said)}</span>${button("Undo", () => model.undo(), { kind: "outlined" })}${button("Dismiss", () => model.dismiss())}</div>` : nothing}</div>
    </div>`;
    const focused = this.#context.root.activeElement;
    render(view, this.#container);
    if (focused && !focused.isConnected) this.#rescueFocus();
  }

  /** A button such as Apply goes away once it has worked, which would send the keyboard back to the page's top. */
  #rescueFocus(): void {
    const find = (selector: string) => this.#container.querySelector<HTMLElement>(selector);
    (find(".toast button") ?? find("[role=tabpanel]"))?.focus({ preventScroll: true });
  }

  destroy(): void {
    for (const pane of Object.values(this.#inputs)) pane.destroy();
    this.#context.model.session.release();
  }
}
