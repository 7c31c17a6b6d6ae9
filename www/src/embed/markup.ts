// The part of a case that an author wrote in the element's attributes and children.
import type { Case } from "../../wasm/full.js";

export const TEXTS = ["writer", "reader", "record", "bytes"] as const;
const OPTIONS = ["input", "output", "newer", "notation", "framing", "root"] as const;

/** The attributes that say how a case is shown. */
export const LOOKS = ["panes", "readonly", "theme", "tab"];

export const OBSERVED = [
  ...TEXTS,
  ...OPTIONS,
  ...TEXTS.map((name) => `${name}-src`),
  "references-src",
  "reader-references-src",
  "reader-root",
  "link",
  "src",
  ...LOOKS,
];

export function caseInMarkup(host: HTMLElement): Partial<Case> {
  const children = (pane: string) =>
    Array.from(host.querySelectorAll<HTMLElement>(`[data-pane="${pane}"]`), (child) => {
      const text = ((child.querySelector("code") ?? child).textContent ?? "").replace(/^\s*\n|\n\s*$/g, "");
      return child.dataset.name && pane.endsWith("reference") ? { name: child.dataset.name, text } : text;
    });
  const list = (pane: string) => (children(pane).length > 0 ? children(pane) : undefined);
  const members = [
    ...[...TEXTS, ...OPTIONS].map((name) => [name, host.getAttribute(name) ?? children(name)[0]]),
    ["readerRoot", host.getAttribute("reader-root") ?? undefined],
    ["references", list("reference")],
    ["readerReferences", list("reader-reference")],
  ];
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}
