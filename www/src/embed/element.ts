// `element.js`: the Message view inside an <avro-playground>. It never touches the host's URL or styles.
import { html, nothing } from "lit";
import type { Case, SchemaText } from "../../wasm/full.js";
import { caseInUse, checkedCase } from "../library/case.js";
import { fromCaseFile, fromLink } from "../library/links.js";
import { PANES } from "../message/context.js";
import { MessageView } from "../message/message-view.js";
import { readText } from "../ui/browser.js";
import { button, messageOf, notice } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { caseInMarkup, TEXTS } from "./markup.js";
import { followTheme } from "./theme.js";

export interface Embed {
  readonly case: Case | undefined;
  reset(input: Case): void;
  destroy(): void;
}

const ownAddress = import.meta.url;
const checked = (input: unknown) =>
  checkedCase(input, (why) => new Error(`This example is not a case: ${why}.`));

async function fetchText(address: string): Promise<string> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${address} could not be loaded${response ? ` (status ${response.status})` : ""}.`);
  return readText(await response.blob(), address);
}

/** A file is named by its path on the site, so imports lead where they do there. */
const pathOf = (address: string) => decodeURI(new URL(address, document.baseURI).pathname);

async function referencesAt(addresses: string | null): Promise<SchemaText[] | undefined> {
  const file = async (address: string) => ({ name: pathOf(address), text: await fetchText(address) });
  return addresses === null ? undefined : Promise.all((addresses.match(/\S+/g) ?? []).map(file));
}

/** Attributes and children win over files, and those over a link or a case file. */
async function authoredCase(host: HTMLElement): Promise<Case> {
  const [link, src] = [host.getAttribute("link"), host.getAttribute("src")];
  const addresses = TEXTS.map((name) => [name, host.getAttribute(`${name}-src`) ?? ""] as const).filter(
    ([, address]) => address,
  );
  const [base, texts, references, readerReferences] = await Promise.all([
    link ? fromLink(link) : src ? fetchText(src).then(fromCaseFile) : { writer: "" },
    Promise.all(addresses.map(async ([name, address]) => [name, await fetchText(address)])),
    referencesAt(host.getAttribute("references-src")),
    referencesAt(host.getAttribute("reader-references-src")),
  ]);
  const sides = addresses.filter(
    ([name]) => (references || readerReferences) && (name === "writer" || name === "reader"),
  );
  const names = sides.map(([side, address]) => [`${side}Name`, pathOf(address)]);
  const lists = Object.entries({ references, readerReferences }).filter(([, files]) => files);
  return checked({ ...base, ...Object.fromEntries([...texts, ...names, ...lists]), ...caseInMarkup(host) });
}

/** `given` was set through the property, and `kept` is what the user had made of it. */
export function mount(host: HTMLElement, given: Case | undefined, kept: Case | undefined): Embed {
  const root = host.shadowRoot as ShadowRoot;
  const site = new URL(
    host.getAttribute("playground") ?? ".",
    host.hasAttribute("playground") ? document.baseURI : ownAddress,
  ).href;
  const wanted = host.getAttribute("panes")?.split(/[\s,]+/);
  const readOnly = host.hasAttribute("readonly");
  const lifetime = new AbortController();
  let [original, failure, link, loads]: [Case | undefined, string | undefined, string, number] = [
    undefined,
    undefined,
    site,
    0,
  ];

  const updateLink = async (input: Case) => {
    const made = await call("toLink", caseInUse(input), site).catch(() => site);
    if (input !== view.case) return;
    link = made;
    view.redraw();
  };
  const edited = (input: Case) => {
    host.dispatchEvent(new CustomEvent("change", { detail: input, bubbles: true }));
    void updateLink(input);
  };
  const reset = () => {
    if (!original) return;
    view.show(original);
    edited(original);
  };
  const footer = () => html`${failure ? html`<div role="alert">${notice("bad", failure)}</div>` : nothing}
    <div class="links">${readOnly ? nothing : button("Reset", reset)}<a class="button" href=${link} target="_blank" rel="noreferrer">Open in playground</a></div>`;
  const view = new MessageView(root, {
    site,
    readOnly,
    footer,
    edited,
    panes: wanted && PANES.filter((name) => wanted.includes(name)),
  });

  const show = (input: Case, start = input) => {
    [original, failure] = [input, undefined];
    view.show(start);
    void updateLink(start);
  };
  const load = async (input: Case | undefined, start?: Case) => {
    const mine = ++loads;
    try {
      const ready = input ? checked(input) : await authoredCase(host);
      if (mine === loads) show(ready, start);
    } catch (error) {
      failure = messageOf(error);
      view.show(view.case);
    }
  };
  followTheme(host, (scheme) => view.setScheme(scheme), lifetime.signal);
  void load(given, kept);

  return {
    get case() {
      return original && view.case;
    },
    reset: (input) => void load(input),
    destroy() {
      loads++;
      lifetime.abort();
      view.destroy();
    },
  };
}
