// The case that an author gave an element: in its markup, in files or in a link.
import type { Case, SchemaText } from "../../wasm/full.js";
import { checkedCase } from "../library/case.js";
import { fromCaseFile, fromLink } from "../library/links.js";
import { readText } from "../ui/browser.js";
import { caseInMarkup, TEXTS } from "./markup.js";

export const checked = (input: unknown) =>
  checkedCase(input, (why) => new Error(`This example is not a case: ${why}.`));

async function fetchText(address: string): Promise<string> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${address} could not be loaded${response ? ` (status ${response.status})` : ""}.`);
  const text = await readText(await response.blob(), address);
  // Many docs hosts answer any unknown address with a page.
  if (/^\s*<!doctype html/i.test(text))
    throw new Error(`${address} could not be loaded: the site answers with a web page.`);
  return text;
}

/** A file is named by its path on the site, so imports lead where they do there. */
const pathOf = (address: string) => decodeURI(new URL(address, document.baseURI).pathname);

async function referencesAt(addresses: string | null): Promise<SchemaText[] | undefined> {
  const file = async (address: string) => ({ name: pathOf(address), text: await fetchText(address) });
  return addresses === null ? undefined : Promise.all((addresses.match(/\S+/g) ?? []).map(file));
}

/** Attributes and children win over files, and those over a link or a case file. */
export async function authoredCase(host: HTMLElement): Promise<Case> {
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
