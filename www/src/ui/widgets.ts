// Small templates that every view uses. Text always goes in through Lit's bindings, so it stays text.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export type Tone = "good" | "bad" | "warn" | "note";

const SIGNS: Record<Tone, string> = { good: "✓", bad: "✕", warn: "!", note: "i" };

export const sign = (tone: Tone, label: string) =>
  html`<span class="sign ${tone}" role="img" aria-label=${label}>${SIGNS[tone]}</span>`;

/** A sentence from the engine, where backticks mark names. */
export function prose(text: string): TemplateResult {
  return html`${text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}

/** The same sentence, for a place that takes only plain text. */
export const unmarked = (text: string) => text.replaceAll("`", "");

export function notice(tone: Tone, content: string | TemplateResult): TemplateResult {
  const label = { good: "Done", bad: "Error", warn: "Warning", note: "Note" }[tone];
  return html`<div class="notice ${tone}">${sign(tone, label)}<div>${typeof content === "string" ? prose(content) : content}</div></div>`;
}

export const empty = (text: string) => html`<p class="empty">${text}</p>`;

export const number = (value: number) => value.toLocaleString("en");

export const counted = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function button(
  label: string,
  action: () => unknown,
  { kind = "", title = "", disabled = false } = {},
): TemplateResult {
  // By the second click of a double click, another card's button may be under the pointer.
  const clicked = ({ detail }: MouseEvent) => detail > 1 || action();
  return html`<button type="button" class=${kind} title=${title || nothing} ?disabled=${disabled} @click=${clicked}>${label}</button>`;
}

/** The empty key stands for "unset". */
export function select<T extends string>(
  label: string,
  options: Partial<Record<T | "", string>>,
  value: T | undefined,
  choose: (value: T | undefined) => unknown,
): TemplateResult {
  const changed = (event: Event) => choose((typedIn(event) || undefined) as T | undefined);
  return html`<select aria-label=${label} title=${label} @change=${changed}>
    ${Object.entries(options).map(([key, text]) => html`<option value=${key} .selected=${live(key === (value ?? ""))}>${text}</option>`)}
  </select>`;
}

export function tabs<T extends string>(
  label: string,
  options: Record<T, string>,
  current: T,
  choose: (value: T) => unknown,
): TemplateResult {
  const keys = Object.keys(options) as T[];
  const move = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step ? (keys.indexOf(current) + step + keys.length) % keys.length : -1;
    ((event.currentTarget as Element).children[next] as HTMLElement | undefined)?.focus();
    if (keys[next]) choose(keys[next]);
  };
  const tab = (key: T) =>
    html`<button type="button" role="tab" aria-selected=${key === current} tabindex=${key === current ? 0 : -1} @click=${() => choose(key)}>${options[key]}</button>`;
  return html`<div class="tabs" role="tablist" aria-label=${label} @keydown=${move}>${keys.map(tab)}</div>`;
}

export function copyButton(label: string, text: () => string | Promise<string>, kind = ""): TemplateResult {
  const copy = async ({ currentTarget }: Event) => {
    const target = currentTarget as HTMLElement;
    try {
      // Safari allows a write only during the click, so it is handed the text as a promise.
      const blob = Promise.resolve(text()).then((ready) => new Blob([ready], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      target.dataset.said = "Copied";
    } catch {
      target.dataset.said = "Blocked";
    }
    setTimeout(() => delete target.dataset.said, 1200);
  };
  return html`<button type="button" class=${kind} @click=${copy}>${label}</button>`;
}

export const typedIn = ({ target }: Event) => (target as HTMLInputElement).value;

export function textField(
  label: string,
  value: string,
  typed: (text: string) => unknown,
  { hint = "", on = "input" } = {},
): TemplateResult {
  const listener = (event: Event) => event.type === on && typed(typedIn(event));
  return html`<label class="field">${label}<input .value=${value} placeholder=${hint} @input=${listener} @change=${listener}></label>`;
}

export function checkbox(
  label: string,
  checked: boolean,
  set: (checked: boolean) => unknown,
): TemplateResult {
  return html`<label class="check"><input type="checkbox" .checked=${live(checked)} @change=${() => set(!checked)}>${label}</label>`;
}

export function filePicker(
  label: string,
  take: (files: File[]) => unknown,
  { kind = "", multiple = false, folder = false } = {},
): TemplateResult {
  const changed = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  return html`<label class="button ${kind}">${label}<input type="file" class="offscreen" ?multiple=${multiple} ?webkitdirectory=${folder} @change=${changed}></label>`;
}
