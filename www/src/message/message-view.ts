// The Message view: two schemas and a record in; bytes, the resolved record and findings out.
import { html, nothing, render, type TemplateResult } from "lit";
import type { Case, Range, Summary } from "../../wasm/full.js";
import { sourceOf } from "../library/case.js";
import styles from "../styles/message.css?inline";
import { adoptStyles } from "../ui/browser.js";
import { SHARED_STYLES } from "../ui/styles.js";
import { button } from "../ui/widgets.js";
import { BytesPane } from "./bytes-pane.js";
import { type Context, type PaneName, paneOf, type Tab } from "./context.js";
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
  edited: () => void;
  /** Lays out the panes, from `pane` and `row`. */
  arrange: () => TemplateResult;
  tabOpened?: () => void;
  has?: Context["has"];
  revealed?: Context["reveal"];
  readOnly?: boolean;
  /** Fills the page, and so has room to share out among its panes. */
  fills?: boolean;
  /** What to clear once the writer has been replaced by a schema for something else. */
  clearingLeftovers?: (input: Case) => Partial<Case>;
  offerFile?: Context["offerFile"];
  findWriter?: Context["findWriter"];
}

export class MessageView {
  readonly #options: ViewOptions;
  readonly context: Context;
  tab: Tab = "findings";
  readonly #inputs: { writer: SchemaPane; reader: SchemaPane; record: DataPane };
  readonly #outputs: { bytes: BytesPane; resolved: ResolvedPane };
  readonly #findings: FindingsPane;
  readonly dom = document.createElement("div");
  readonly #writerWatch = new WriterWatch();
  #isDrawDue = false;

  constructor(root: ShadowRoot, options: ViewOptions) {
    const redraw = () => this.redraw();
    const model = new Model({
      redraw,
      edited: options.edited,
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
    this.context = {
      model,
      layout: new Layout(options.fills ?? false, redraw),
      root,
      redraw,
      site: options.site,
      has: options.has ?? (() => true),
      reveal: (...panes) => {
        this.context.layout.maximised = undefined;
        options.revealed?.(...panes);
      },
      openTab: (tab) => {
        this.tab = tab;
        options.tabOpened?.();
        redraw();
      },
      findWriter: options.findWriter,
      openFile: options.offerFile,
      readOnly: options.readOnly ?? false,
      offerFile: options.offerFile ?? (async () => false),
      writerPasted: () => this.#writerWatch.pasted(model.case.writer),
      applyQuickFix: ({ range, fix }) => range && fix && editorAt(range)?.apply(fix.edits),
      select: (ranges, focus) => {
        const editors = ranges.map(editorAt);
        const panes = ranges.map(paneOf);
        (focus ? this.context.reveal : options.revealed)?.(...panes);
        this.#draw();
        for (const [index, range] of ranges.entries()) editors[index]?.select(range, focus);
      },
    };
    this.#inputs = {
      writer: new SchemaPane(this.context, "writer"),
      reader: new SchemaPane(this.context, "reader"),
      record: new DataPane(this.context),
    };
    this.#outputs = { bytes: new BytesPane(this.context), resolved: new ResolvedPane(this.context) };
    this.#findings = new FindingsPane(this.context);
    adoptStyles(root, ...SHARED_STYLES, styles);
    this.dom.className = options.fills ? "frame fills" : "frame";
    root.replaceChildren(this.dom);
  }

  get model(): Model {
    return this.context.model;
  }

  /** The report, unless it is for an earlier case. */
  get currentReport(): Summary | undefined {
    return this.model.isStale ? undefined : this.model.report;
  }

  /** An editor reports a change in the middle of its own update, so drawing waits until that is over. */
  redraw(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => this.#isDrawDue && this.#draw());
  }

  #clearLeftovers(): void {
    const { model } = this.context;
    const change = this.#options.clearingLeftovers?.(model.case) ?? {};
    if (Object.keys(change).length > 0) model.followUp("Cleared the rest of the example.", change);
  }

  pane(name: PaneName): TemplateResult {
    const { model, readOnly } = this.context;
    if (name === "verdict") return verdictBar(this.context);
    if (name === "findings") return this.#findings.template(this.tab);
    if (name !== "reader") return { ...this.#inputs, ...this.#outputs }[name].template();
    const swap = () => model.act("Swapped the schemas.", swapped(model.case, model.report));
    const options = { title: "Swap the writer and the reader", disabled: !model.report?.reader };
    return this.#inputs.reader.template(readOnly ? nothing : button("⇄ Swap", swap, options));
  }

  /** Those of the panes that the view has, side by side. */
  row(...names: PaneName[]): TemplateResult | typeof nothing {
    const { layout, has } = this.context;
    const pane = (name: PaneName, index: number) =>
      html`${index > 0 ? layout.edge(`the ${name} pane`, "width") : nothing}${this.pane(name)}`;
    return names.some(has)
      ? html`<div class="row ${names[0]}-row">${names.filter(has).map(pane)}</div>`
      : nothing;
  }

  #draw(): void {
    this.#isDrawDue = false;
    const { model, layout } = this.context;
    const lacksData = !model.case[sourceOf(model.case)]?.trim();
    const states = [model.isSlow && "slow", lacksData && "no-data", layout.maximised && "maximised"];
    const view = html`<div class="view ${states.filter(Boolean).join(" ")}" aria-busy=${model.isStale}>${this.#options.arrange()}</div>`;
    const focused = this.context.root.activeElement;
    render(view, this.dom);
    if (focused && !focused.isConnected) this.#rescueFocus();
  }

  /** A button such as Apply goes away once it has worked, which would send the keyboard back to the page's top. */
  #rescueFocus(): void {
    const find = (selector: string) => this.dom.querySelector<HTMLElement>(selector);
    (find(".undo") ?? find("[role=tabpanel]"))?.focus({ preventScroll: true });
  }

  destroy(): void {
    for (const pane of Object.values(this.#inputs)) pane.destroy();
    this.context.model.session.release();
  }
}
