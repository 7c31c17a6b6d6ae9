// The control for choosing which of a text's types is the schema.
import { html, nothing, type TemplateResult } from "lit";
import type { Contents } from "../../wasm/full.js";
import { select } from "./widgets.js";

/** Shows nothing unless there is a choice to make, or one has been made. */
export function rootChoice(
  label: string,
  contents: Contents | undefined,
  root: string | undefined,
  choose: (root: string | undefined) => unknown,
): TemplateResult | typeof nothing {
  const { types = [], defaultRoot, listsTypes } = contents ?? {};
  if (!listsTypes && !root) return nothing;
  const chosen = root === defaultRoot ? undefined : root;
  const names = new Set([...types, ...(chosen ? [chosen] : [])].filter((name) => name !== defaultRoot));
  const unset = defaultRoot === "union" ? "The union of them all" : (defaultRoot ?? "Choose…");
  const options = Object.fromEntries([["", unset], ...[...names].map((name) => [name, name])]);
  return html`<label class="field root">Root ${select<string>(label, options, chosen, choose)}</label>`;
}
