// `embed.js`: defines <avro-playground>, and fetches the rest only when one nears the viewport.
// It must stay tiny, work as a classic script or a module, and do nothing where there is no DOM.
import type { Case } from "../../wasm/full.js";
import type { Embed } from "./element.js";
import { heightOfCase, reservedHeight } from "./height.js";
import { caseInMarkup, LOOKS, OBSERVED } from "./markup.js";

export interface AvroPlaygroundElement extends HTMLElement {
  /** The case as it stands. Setting it replaces the case that Reset returns to. */
  case: Case;
}

declare global {
  interface HTMLElementTagNameMap {
    "avro-playground": AvroPlaygroundElement;
  }
}

const NAME = "avro-playground";
const BOX =
  ":host{display:block;width:100%;min-width:0;margin:16px 0}:host([hidden]){display:none}slot{display:block;height:100%;overflow:auto}";
const NOT_FETCHED =
  "This example could not be fetched. Check the connection and this page's Content Security Policy. ";

function define(): void {
  // A classic script from another origin has no base address for `import`.
  const own = (document.currentScript as HTMLScriptElement | null)?.src ?? "";
  const load = (): Promise<{ Embed: typeof Embed }> =>
    /\/embed\.js(\?|$)/.test(own)
      ? import(/* @vite-ignore */ /* webpackIgnore: true */ new URL("element.js", own).href)
      : import("./element.js");

  class AvroPlayground extends HTMLElement implements AvroPlaygroundElement {
    static observedAttributes = OBSERVED;
    #embed: Embed | undefined;
    #given: Case | undefined;
    /** What the user had when the element left the document, in case it comes back. */
    #kept: Case | undefined;
    readonly #sheet = new CSSStyleSheet();
    readonly #nearby = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
      { rootMargin: "400px" },
    );

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [this.#sheet];
      root.append(document.createElement("slot"));
      // Docs sites bind plain keys, and do not see that an editor in a shadow root has the focus.
      for (const type of ["keydown", "keypress", "keyup", "change"])
        root.addEventListener(type, (event) => event.stopPropagation());
      // A value assigned before this script ran hides the accessor.
      const early = Object.getOwnPropertyDescriptor(this, "case");
      if (early && Reflect.deleteProperty(this, "case")) this.case = early.value;
    }

    get case(): Case {
      return this.#embed?.case ?? this.#kept ?? this.#given ?? { writer: "", ...caseInMarkup(this) };
    }

    set case(input: Case) {
      [this.#given, this.#kept] = [input, undefined];
      this.#reserveRoom();
      this.#embed?.reset(input);
    }

    /** In a sheet, which a host's policy allows and a host's own styles override. */
    #reserveRoom(): void {
      const height = this.#given ? heightOfCase(this.#given) : reservedHeight(this, caseInMarkup(this));
      this.#sheet.replaceSync(`${BOX}:host{height:${height}px}`);
    }

    connectedCallback(): void {
      this.#reserveRoom();
      // A script in the head meets the element before its children are parsed.
      if (document.readyState === "loading")
        document.addEventListener("readystatechange", () => this.#reserveRoom(), { once: true });
      this.#nearby.observe(this);
    }

    disconnectedCallback(): void {
      this.#nearby.disconnect();
      this.#kept = this.#embed?.case ?? this.#kept;
      this.#embed = void this.#embed?.destroy();
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      if (old === value) return;
      const isOption = LOOKS.includes(name);
      if (!isOption && this.#embed) this.#given = undefined;
      if (this.#embed) this.disconnectedCallback();
      if (!isOption) this.#kept = undefined;
      if (this.isConnected) this.connectedCallback();
    }

    async #start(): Promise<void> {
      this.#nearby.disconnect();
      const part = await load().catch(console.error);
      if (!part) this.#offerReload();
      else if (this.isConnected) this.#embed ??= new part.Embed(this, this.#given, this.#kept);
    }

    #offerReload(): void {
      const create = (tag: string, members: object) => Object.assign(document.createElement(tag), members);
      const alert = create("p", { role: "alert", textContent: NOT_FETCHED });
      alert.append(create("button", { textContent: "Reload", onclick: () => location.reload() }));
      this.shadowRoot?.replaceChildren(alert, create("slot", { style: "height:auto;max-height:70%" }));
    }
  }
  customElements.define(NAME, AvroPlayground);
}

if (typeof customElements !== "undefined" && !customElements.get(NAME)) define();
