// A table of changes, each with its effect in both directions.
import { html, type TemplateResult } from "lit";
import type { Effect, ExplainedChange } from "../../wasm/full.js";
import { verdictSign } from "./labels.js";
import { prose } from "./widgets.js";

export const changeSentence = ({ change }: ExplainedChange) =>
  html`<code class="name" title=${change.path}>${change.name}</code> ${prose(change.description)}`;

export const effectCells = ({ effects }: ExplainedChange) =>
  effects.map(
    ({ verdict, words }: Effect) =>
      html`<td><span class="effect ${verdict}">${verdictSign(verdict)}${words}</span></td>`,
  );

export const changeTable = (readers: string[], rows: unknown, heading = "Change"): TemplateResult =>
  html`<table class="changes" aria-label="Changes"><thead><tr><th scope="col">${heading}</th>${readers.map((who) => html`<th scope="col">${who}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
