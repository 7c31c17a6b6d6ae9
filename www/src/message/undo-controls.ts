// The buttons and the keys that move through a case's undo history.
import { html, nothing, type TemplateResult } from "lit";
import { unmarked } from "../ui/widgets.js";
import type { Model } from "./model.js";

const BUTTONS = {
  undo: ["Undo", "M4 1.5 1.5 4 4 6.5M1.5 4H7.5a3 3 0 0 1 0 6.5H4"],
  redo: ["Redo", "M8 1.5 10.5 4 8 6.5M10.5 4H4.5a3 3 0 0 0 0 6.5H8"],
} as const;

/** Once there, both stay, so that repeated clicks find them in place and the keyboard keeps its focus. */
export function undoButtons(model: Model): TemplateResult | typeof nothing {
  const control = (direction: keyof typeof BUTTONS) => {
    const [[label, icon], step] = [BUTTONS[direction], model.history.next(direction)];
    const title = step ? `${label}: ${unmarked(step.said)}` : nothing;
    return html`<button type="button" class="icon ${direction}" aria-label=${label} aria-disabled=${!step} title=${title} @click=${() => model.move(direction)}>
      <svg viewBox="0 0 12 12" aria-hidden="true"><path d=${icon}/></svg><span>${label}</span></button>`;
  };
  const isEmpty = !model.history.next("undo") && !model.history.next("redo");
  return isEmpty ? nothing : html`${control("undo")}${control("redo")}`;
}

function directionOf(event: Event): "undo" | "redo" | undefined {
  // From the browser's own Edit menu, or a phone's gesture.
  if (event instanceof InputEvent)
    return ({ historyUndo: "undo", historyRedo: "redo" } as const)[event.inputType];
  const { key = "", code = "", ctrlKey, metaKey, altKey, shiftKey } = event as KeyboardEvent;
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // On a keyboard with another alphabet, the key's place counts.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "redo" : "undo";
  return letter === "Y" && ctrlKey ? "redo" : undefined;
}

/** A plain text field keeps its own undo. */
export function listenForUndo(target: EventTarget, model: Model, isActive = () => true): void {
  const listener = (event: Event) => {
    const [direction, focused] = [directionOf(event), event.composedPath()[0] as Element];
    if (!direction || !isActive() || focused.matches("input:not([type=checkbox], [type=file])")) return;
    event.preventDefault();
    model.move(direction, focused.closest(".cm-content")?.ariaLabel ?? undefined);
  };
  for (const type of ["keydown", "beforeinput"]) target.addEventListener(type, listener, { capture: true });
}
