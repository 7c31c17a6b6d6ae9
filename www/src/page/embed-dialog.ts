// The Embed dialog: a live preview, and the snippet that gives just that.
import { html, nothing, type TemplateResult } from "lit";
import "../embed/loader.js";
import type { Case } from "../../wasm/full.js";
import { heightOfCase } from "../embed/height.js";
import { toCaseFile } from "../library/links.js";
import { PANES, type PaneName } from "../message/context.js";
import type { MessageView } from "../message/message-view.js";
import { download } from "../ui/browser.js";
import { openDialog } from "../ui/dialog.js";
import { loopbackWarning } from "../ui/loopback.js";
import { button, checkbox, copyButton, notice, select, tabs, textField } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { shared } from "./case-history.js";
import {
  CASE_FILE,
  copyFolder,
  type Embedding,
  FORMS,
  type Form,
  frameAddress,
  type Snippet,
  snippetsFor,
} from "./embed-snippets.js";
import { withFilesInUse } from "./files-in-use.js";

const site = new URL(".", location.href).href;
/** Drawing more than this in a text field holds up the page. */
const SHOWN = 20_000;

interface Looks {
  form: Form;
  /** Unset for the compact layout. */
  panes?: PaneName[];
  readOnly?: boolean;
  theme?: "light" | "dark";
}

const fragmentOf = (input: Case) => call("toLink", input, "").catch(() => undefined);

class EmbedDialog {
  #looks: Looks = { form: "html" };
  /** The path of the author's site, if that has its own copy of the playground. */
  #base: string | undefined;
  #input: Case = { writer: "" };
  /** The page's case that `#input` began as. */
  #origin: Case | undefined;
  #fragment: string | undefined;
  #tab = "";
  #height = 0;
  #preview: HTMLElement | undefined;
  #redraw = () => {};

  /** Takes the page's case, unless that is the one that it already has, perhaps with edits. */
  async start(view: MessageView): Promise<void> {
    const origin = view.model.case;
    if (origin !== this.#origin) {
      const input = withFilesInUse(shared(origin), view.currentReport);
      [this.#fragment, this.#input, this.#origin, this.#tab] = [await fragmentOf(input), input, origin, ""];
    }
    if (view.tab !== "findings") this.#tab = view.tab;
    this.#restyle(!this.#fragment && this.#looks.form === "iframe" ? { form: "html" } : {});
  }

  get #embedding(): Embedding {
    const { panes, readOnly, theme } = this.#looks;
    const looks = {
      ...(panes && { panes: panes.join(" ") }),
      ...(this.#tab && { tab: this.#tab }),
      ...(readOnly && { readonly: "" }),
      ...(theme && { theme }),
    };
    const from = this.#base === undefined ? { site } : { base: this.#base };
    return { looks, fragment: this.#fragment, height: this.#height, from };
  }

  /** Starts the preview again. Between two such changes it is the user's, and the snippet follows it. */
  #restyle(change: Partial<Looks>): void {
    this.#looks = { ...this.#looks, ...change };
    this.#height = heightOfCase(this.#input);
    this.#preview = this.#looks.form === "iframe" ? this.#frame() : this.#element();
    this.#redraw();
  }

  #element(): HTMLElement {
    const element = document.createElement("avro-playground");
    for (const [name, value] of Object.entries({ ...this.#embedding.looks, playground: site }))
      element.setAttribute(name, value);
    element.case = this.#input;
    this.#follow(element);
    return element;
  }

  #frame(): HTMLElement {
    const src = frameAddress(site, this.#embedding);
    const frame = Object.assign(document.createElement("iframe"), {
      src,
      title: "Preview",
      height: this.#height,
    });
    frame.onload = () => {
      const element = frame.contentDocument?.querySelector("avro-playground");
      if (element) this.#follow(element, (height) => frame.setAttribute("height", String(height)));
    };
    return frame;
  }

  #follow(element: HTMLElement, resized?: (height: number) => void): void {
    const detailOf = <T>(event: Event) => (event as CustomEvent<T>).detail;
    element.addEventListener("tabchange", (event) => {
      this.#tab = detailOf(event);
      this.#redraw();
    });
    element.addEventListener("change", (event) => void this.#edited(shared(detailOf(event))));
    if (!this.#looks.panes) return;
    // Listed panes are as tall as their content, which only the preview can tell.
    const looks = this.#looks;
    const { ResizeObserver } = element.ownerDocument.defaultView as typeof globalThis;
    new ResizeObserver(() => {
      if (looks !== this.#looks || !element.shadowRoot?.querySelector(".links")) return;
      this.#height = Math.ceil(element.getBoundingClientRect().height);
      resized?.(this.#height);
      this.#redraw();
    }).observe(element);
  }

  async #edited(input: Case): Promise<void> {
    this.#input = input;
    const fragment = await fragmentOf(input);
    if (input !== this.#input) return;
    this.#fragment = fragment;
    this.#redraw();
  }

  #options(): TemplateResult {
    const { form, panes, readOnly = false, theme } = this.#looks;
    const unset = form === "iframe" ? "Theme of the reader's browser" : "Theme follows your site";
    const pane = (name: PaneName) => {
      const toggled = PANES.filter((other) => panes?.includes(other) !== (other === name));
      return checkbox(name, Boolean(panes?.includes(name)), () =>
        this.#restyle({ panes: toggled.length > 0 ? toggled : panes }),
      );
    };
    return html`<div class="cluster">
        ${select("Theme", { "": unset, light: "Light", dark: "Dark" }, theme, (theme) => this.#restyle({ theme }))}
        ${checkbox("Read-only", readOnly, (readOnly) => this.#restyle({ readOnly }))}
        ${checkbox("Choose the panes", Boolean(panes), (isOn) => this.#restyle({ panes: isOn ? [...PANES] : undefined }))}
      </div>
      ${panes ? html`<div class="cluster" role="group" aria-label="Panes">${PANES.map(pane)}</div>` : nothing}`;
  }

  #hosting(): TemplateResult {
    const [{ form }, base] = [this.#looks, this.#base];
    const setBase = (base: string | undefined) => {
      this.#base = base;
      this.#redraw();
    };
    const hasBase = base !== undefined && form !== "mkdocs";
    return html`<div class="cluster">
        ${checkbox("My site has its own copy of the playground", base !== undefined, (isOn) => setBase(isOn ? "/" : undefined))}
        ${hasBase ? textField("Base path", base, setBase, { hint: "/docs/" }) : nothing}
        <span class="gap"></span><a href="docs/embedding.html" target="_blank" rel="noreferrer">More on embedding</a>
      </div>
      ${
        base === undefined
          ? loopbackWarning("snippet", "To publish it, host a copy of the playground with your docs.")
          : notice("note", `Copy the package's \`dist/site\` to \`${copyFolder(form)}\` in your site.`)
      }`;
  }

  #snippet({ label, caption, text }: Snippet): TemplateResult {
    const copy = copyButton(
      `Copy ${label.toLowerCase()}`,
      () => text,
      label === "Snippet" ? "primary" : "outlined",
    );
    const rows = Math.max(3, text.split("\n").length);
    return html`<div class="snippet">
      <div class="cluster"><b>${caption}</b>${label === "Snippet" ? html`<span>It contains the data.</span>` : nothing}<span class="gap"></span>${copy}</div>
      ${text.length > SHOWN ? nothing : html`<textarea readonly rows=${rows} aria-label=${label} .value=${text}></textarea>`}
    </div>`;
  }

  #caseFile(): TemplateResult {
    const save = button("Download case file", () => download(CASE_FILE, toCaseFile(this.#input)), {
      kind: "outlined",
    });
    return notice(
      "warn",
      html`This case is too large for a link. Publish its file, and give the address as <code>src</code>. ${save}`,
    );
  }

  template(redraw: () => void): TemplateResult {
    this.#redraw = redraw;
    const [{ form }, { iframe, ...scripted }] = [this.#looks, FORMS];
    const forms = (this.#fragment ? FORMS : scripted) as typeof FORMS;
    return html`${tabs("Form", forms, form, (form) => this.#restyle({ form }))}
      ${this.#hosting()}${this.#fragment ? nothing : this.#caseFile()}
      ${snippetsFor(form, this.#embedding).map((snippet) => this.#snippet(snippet))}
      <div class="cluster"><b>Preview</b><span>The snippet follows your edits here, and the tab that you leave open.</span></div>
      ${this.#options()}<div class="preview ${this.#looks.panes ? "measured" : ""}">${this.#preview}</div>`;
  }
}

/** It outlives each showing, since an author makes many embeds for one site, and Escape is easily pressed. */
const dialog = new EmbedDialog();

export async function openEmbedDialog(view: MessageView): Promise<void> {
  await dialog.start(view);
  openDialog("Embed this case", (redraw) => dialog.template(redraw));
}
