import { html, render, type TemplateResult } from "lit";
import { button } from "./widgets.js";

/** Shows a modal dialog. `content` is drawn again whenever it calls `redraw`. There is only ever one. */
export function openDialog(
  title: string,
  content: (redraw: () => void, close: () => void) => TemplateResult,
): HTMLDialogElement | undefined {
  if (document.querySelector("dialog[open]")) return undefined;
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: title });
  const redraw = () =>
    render(
      html`<div><div class="cluster"><h2>${title}</h2><span class="gap"></span>${button("Close", () => dialog.close())}</div>${content(redraw, () => dialog.close())}</div>`,
      dialog,
    );
  dialog.addEventListener("close", () => dialog.remove());
  redraw();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
