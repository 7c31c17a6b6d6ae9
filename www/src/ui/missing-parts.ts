// Parts of the page are fetched when first needed, and a browser tries each only once until it reloads.
import { html, type TemplateResult } from "lit";
import { button, notice } from "./widgets.js";

/** Fires `missing` each time that a part fails to come. */
export const parts = new EventTarget();

export const reportMissingPart = () => parts.dispatchEvent(new Event("missing"));

/** Takes an `import()`. Gives `undefined` if it could not be fetched, which is then said in one place. */
export function fetched<Part>(part: Promise<Part>): Promise<Part | undefined> {
  return part.catch((error: unknown) => {
    if (!(error instanceof TypeError)) throw error;
    return void reportMissingPart();
  });
}

export function reloadOffer(
  why = "A part of the playground could not be fetched. Check your connection, then reload.",
): TemplateResult {
  const reload = button("Reload", () => location.reload(), { kind: "outlined" });
  return notice("bad", html`<span>${why}</span> ${reload}`);
}
