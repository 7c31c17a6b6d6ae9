// `element.js`: the Message view inside an <avro-playground>. It never touches the host's URL or styles.
import { html, nothing, type TemplateResult } from "lit";
import type { Case } from "../../wasm/full.js";
import { caseInUse } from "../library/case.js";
import { toCaseFile } from "../library/links.js";
import { PANES, type PaneName, paneOf, tabQuery } from "../message/context.js";
import { MessageView } from "../message/message-view.js";
import { listenForUndo, undoButtons } from "../message/undo-controls.js";
import styles from "../styles/embed.css?inline";
import { adoptStyles, download } from "../ui/browser.js";
import { parts, reloadOffer } from "../ui/missing-parts.js";
import { button, messageOf, notice, prose } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { authoredCase, checked } from "./authored-case.js";
import { CompactLayout, isTabName, mistakeIn } from "./compact.js";
import { followTheme } from "./theme.js";

const ownAddress = import.meta.url;

const wordsIn = (text: string | null | undefined): string[] => text?.match(/[^\s,]+/g) ?? [];

export class Embed {
  readonly #host: HTMLElement;
  readonly #site: string;
  readonly #view: MessageView;
  readonly #compact: CompactLayout;
  /** The panes that the author listed, which are all on show at once. */
  readonly #listed: PaneName[] | undefined;
  /** While it is on, the element is as tall as its content, whatever room was reserved. */
  readonly #growing = new CSSStyleSheet();
  readonly #lifetime = new AbortController();
  #original: Case | undefined;
  #failure: string | undefined;
  /** The case as a link's fragment, unless it is too large for one. */
  #fragment: string | undefined = "";
  #isExpanded = false;
  #lacksPart = false;
  #loads = 0;

  /** `given` was set through the property, and `kept` is what the user had made of it. */
  constructor(host: HTMLElement, given: Case | undefined, kept: Case | undefined) {
    const [root, { signal }] = [host.shadowRoot as ShadowRoot, this.#lifetime];
    const [playground, wanted] = [host.getAttribute("playground"), wordsIn(host.getAttribute("panes"))];
    this.#host = host;
    this.#site = new URL(playground ?? ".", playground === null ? ownAddress : document.baseURI).href;
    this.#listed = host.hasAttribute("panes") ? PANES.filter((name) => wanted.includes(name)) : undefined;
    const view: MessageView = new MessageView(root, {
      site: this.#site,
      readOnly: host.hasAttribute("readonly"),
      arrange: () => this.#template(),
      edited: () => this.#edited(),
      has: (pane) => this.#listed?.includes(pane) ?? (this.#isExpanded || this.#compact.has(pane)),
      revealed: (...panes) => this.#compact.open(...panes),
      tabOpened: () => {
        this.#compact.open(view.tab);
        this.#tabOpened();
      },
    });
    this.#view = view;
    this.#compact = new CompactLayout(view, () => this.#tabOpened());
    adoptStyles(root, styles);
    this.#growing.replaceSync(":host{height:auto!important}");
    this.#growing.disabled = true;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.#growing];
    listenForUndo(view.dom, view.model);
    followTheme(host, (scheme) => view.dom.style.setProperty("color-scheme", scheme), signal);
    parts.addEventListener("missing", () => this.#partMissing(), { signal });
    this.#followWidth();
    void this.#load(given, kept);
  }

  get case(): Case | undefined {
    return this.#original && this.#view.model.case;
  }

  reset(input: Case): void {
    void this.#load(input);
  }

  destroy(): void {
    const root = this.#host.shadowRoot as ShadowRoot;
    this.#loads++;
    this.#lifetime.abort();
    this.#view.destroy();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#growing);
  }

  #followWidth(): void {
    const measure = () => {
      if (this.#compact.width === this.#host.clientWidth) return;
      this.#compact.width = this.#host.clientWidth;
      if (this.#original) this.#view.redraw();
    };
    const observer = new ResizeObserver(measure);
    observer.observe(this.#host);
    this.#lifetime.signal.addEventListener("abort", () => observer.disconnect());
    measure();
  }

  #partMissing(): void {
    this.#lacksPart = true;
    this.#view.redraw();
  }

  async #load(input: Case | undefined, start?: Case): Promise<void> {
    const mine = ++this.#loads;
    try {
      const original = input ? checked(input) : await authoredCase(this.#host);
      if (mine !== this.#loads) return;

      const misspelt = wordsIn(this.#host.getAttribute("tab")).find((name) => !isTabName(name));
      [this.#original, this.#failure] = [original, misspelt && `There is no tab called "${misspelt}".`];
      this.#openAuthorsTabs(original);
      this.#view.model.load(start ?? original);
      void this.#pack();
    } catch (error) {
      if (mine === this.#loads) this.#failure = messageOf(error);
      this.#view.redraw();
    }
  }

  #openAuthorsTabs(original: Case): void {
    const linked = /^[^#]*[?&]tab=([\w-]+)/.exec(this.#host.getAttribute("link") ?? "")?.[1];
    this.#compact.start(original, wordsIn(this.#host.getAttribute("tab") ?? linked));
  }

  async #pack(): Promise<void> {
    const input = this.#view.model.case;
    const fragment = await call("toLink", caseInUse(input), "").catch(() => undefined);
    if (input !== this.#view.model.case) return;
    this.#fragment = fragment;
    this.#view.redraw();
  }

  #edited(): void {
    this.#host.dispatchEvent(new CustomEvent("change", { detail: this.#view.model.case, bubbles: true }));
    void this.#pack();
  }

  #tabOpened(): void {
    const detail = this.#compact.chosen.join(" ");
    this.#host.dispatchEvent(new CustomEvent("tabchange", { detail, bubbles: true }));
  }

  #toggle(): void {
    this.#isExpanded = !this.#isExpanded;
    this.#view.redraw();
    // Collapsing from far down would leave the reader below it.
    if (!this.#isExpanded) requestAnimationFrame(() => this.#host.scrollIntoView({ block: "nearest" }));
  }

  #footer(original: Case): TemplateResult {
    const { model, readOnly } = this.#view.context;
    const reset = () => {
      this.#openAuthorsTabs(original);
      model.open("Returned to the example.", { case: original, work: model.work });
      this.#tabOpened();
    };
    const expand = html`<button type="button" aria-expanded=${this.#isExpanded} @click=${() => this.#toggle()}>${this.#isExpanded ? "Collapse" : "Expand"}</button>`;
    const onwards =
      this.#fragment === undefined
        ? button("Download case file", () => download("avro-case.json", toCaseFile(caseInUse(model.case))))
        : html`<a class="button" href=${this.#site + tabQuery(this.#view.tab) + this.#fragment} target="_blank" rel="noreferrer">Open in playground</a>`;
    return html`<div class="links">
      <span role="status">${prose(model.said ?? "")}</span>
      ${readOnly ? nothing : undoButtons(model)}
      ${model.case === original ? nothing : button("Reset", reset, { kind: "outlined", title: "Return to the author's example" })}
      ${this.#listed ? nothing : expand}${onwards}
    </div>`;
  }

  /** A mistake in an input, if none of the listed panes would name it. */
  #unseenMistake(): string | undefined {
    const [{ range, message } = {}, listed] = [mistakeIn(this.#view.model), this.#listed];
    return range && listed && !listed.includes("findings") && !listed.includes(paneOf(range))
      ? message
      : undefined;
  }

  #template(): TemplateResult {
    const [view, original] = [this.#view, this.#original];
    const isCompact = !this.#listed && !this.#isExpanded;
    const failure = this.#failure ?? view.model.failure ?? this.#unseenMistake();
    const alert = this.#lacksPart ? reloadOffer(failure) : failure && notice("bad", failure);
    const panes = () =>
      isCompact
        ? this.#compact.template()
        : html`${view.row("verdict")}${view.row("writer", "reader", "record")}${view.row("bytes", "resolved", "findings")}`;
    this.#growing.disabled = isCompact || !original;
    return html`<div class="embed ${isCompact ? "compact" : this.#listed ? "listed" : "expanded"}">
      ${alert ? html`<div role="alert">${alert}</div>` : nothing}
      ${original ? panes() : nothing}${original ? this.#footer(original) : nothing}
    </div>`;
  }
}
