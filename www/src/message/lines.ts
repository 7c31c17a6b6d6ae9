// One line of a resolved record, marked with how its value got there.
import { html, nothing, type TemplateResult } from "lit";
import type { Line } from "../../wasm/full.js";

export function lineContent({ depth, key, text, mark, note }: Line): TemplateResult {
  const token = text.startsWith('"') ? "token-string" : /^[-\dtfn]/.test(text) ? "token-literal" : "";
  const code = html`<span class="token-key">${key}</span><span class=${token}>${text}</span>`;
  const indent = "  ".repeat(Math.min(depth, 20));
  return html`<span class="code" .style=${`--least:${indent.length + text.length + 6}ch`} title=${text.length > 30 ? text : nothing}><span>${indent}</span>${mark === "dropped" ? html`<s>${code}</s>` : code}</span>
    ${note ? html`<span class="badge" title=${note}>${note}</span>` : nothing}`;
}
