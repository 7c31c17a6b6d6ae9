import { html, nothing } from "lit";
import "../embed/loader.js";
import type { Case, Summary } from "../../wasm/full.js";
import { PANES, type PaneName } from "../message/context.js";
import { openDialog } from "../ui/dialog.js";
import { loopbackWarning } from "../ui/loopback.js";
import { checkbox, copyButton, select, tabs } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import { withFilesInUse } from "./files-in-use.js";

/** Stands in until the preview has been measured. */
const USUAL_HEIGHT = 1600;
/** Room for a border, and for a line that wraps differently on the host. */
const SPARE_HEIGHT = 30;

/** An iframe cannot size itself, so the snippet takes its height from the preview's content. */
function watchHeight(frame: HTMLIFrameElement, measured: (height: number) => void): void {
  const inner = frame.contentWindow as (Window & typeof globalThis) | null;
  if (!inner) return;
  const { body } = inner.document;
  new inner.ResizeObserver(() => {
    if (body.querySelector("avro-playground")?.shadowRoot?.querySelector(".view"))
      measured(Math.ceil((body.offsetHeight + SPARE_HEIGHT) / 10) * 10);
  }).observe(body);
}

const attribute = (text: string) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

export async function openEmbedDialog(input: Case, report: Summary | undefined): Promise<void> {
  const site = new URL(".", location.href).href;
  const link = await call("toLink", withFilesInUse(input, report), "");
  const state = {
    form: "script" as "script" | "iframe",
    panes: [...PANES] as PaneName[],
    readOnly: false,
    height: USUAL_HEIGHT,
    theme: undefined as "light" | "dark" | undefined,
  };

  openDialog("Embed this case", (redraw) => {
    const change = (changed: Partial<typeof state>) => {
      Object.assign(state, changed);
      redraw();
    };
    const { form, panes, readOnly, theme, height } = state;
    const chosen = panes.length < PANES.length ? panes.join(" ") : undefined;
    const options = Object.entries({ panes: chosen, readonly: readOnly ? "" : undefined, theme }).filter(
      (option): option is [string, string] => option[1] !== undefined,
    );
    const frame = `${site}frame.html${options.length > 0 ? `?${new URLSearchParams(options)}` : ""}${link}`;
    const snippet =
      form === "script"
        ? `<script type="module" src="${attribute(site)}embed.js"></script>\n<avro-playground${options.map(([name, value]) => (value ? ` ${name}="${value}"` : ` ${name}`)).join("")} link="${link}"></avro-playground>`
        : `<iframe src="${attribute(frame)}" title="Avro Playground" width="100%" height="${height}" loading="lazy" allow="clipboard-write"></iframe>`;
    const pane = (name: PaneName) =>
      checkbox(name, panes.includes(name), () =>
        change({ panes: PANES.filter((other) => panes.includes(other) !== (other === name)) }),
      );
    const measure = ({ target }: Event) =>
      watchHeight(target as HTMLIFrameElement, (height) => change({ height }));
    const preview =
      form === "script"
        ? html`<avro-playground playground=${site} link=${link} panes=${chosen ?? nothing} theme=${theme ?? nothing} ?readonly=${readOnly}></avro-playground>`
        : html`<iframe src=${frame} title="Preview" height=${height} @load=${measure}></iframe>`;
    return html`${tabs("Form", { script: "Script tag", iframe: "Iframe" }, form, (form) => change({ form }))}
      <div class="cluster" role="group" aria-label="Panes">${PANES.map(pane)}</div>
      <div class="cluster">${checkbox("Read-only", readOnly, () => change({ readOnly: !readOnly }))}
        ${select("Theme", { "": "Theme follows the host", light: "Light", dark: "Dark" }, theme, (theme) => change({ theme }))}
        <a href="docs/embedding.html" target="_blank" rel="noreferrer">Hosting, MkDocs, VitePress and CSP</a></div>
      ${loopbackWarning("snippet", "To publish it, host a copy of the playground with your docs and use that address.")}
      <textarea readonly rows="3" aria-label="Snippet" .value=${snippet}></textarea>
      <div class="cluster">${copyButton("Copy snippet", () => snippet, "primary")}<span>The snippet contains the data.</span></div>
      <div class="preview">${preview}</div>`;
  });
}
