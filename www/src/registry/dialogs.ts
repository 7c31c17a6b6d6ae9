// Bringing schemas and workspaces in, and sending a workspace out.
import { html, nothing } from "lit";
import type { Action, ImportFile, Level, Mode } from "../../wasm/full.js";
import { storedKind } from "../library/links.js";
import { download, onFilesDropped, readText, siteAddress } from "../ui/browser.js";
import { openDialog } from "../ui/dialog.js";
import { NO_SCHEMAS, pathOf, schemasIn } from "../ui/folders.js";
import { linkOffer } from "../ui/link-offer.js";
import { loopbackWarning } from "../ui/loopback.js";
import { button, checkbox, counted, filePicker, messageOf, notice, select, typedIn } from "../ui/widgets.js";
import type { Model } from "./model.js";
import { LEVELS, MODES } from "./parts.js";

export async function exportWorkspace(model: Model): Promise<void> {
  download("avro-workspace.json", await model.ask("toText"));
}

export async function openShareDialog(model: Model): Promise<void> {
  const link = await model.ask("toLink", siteAddress()).catch(() => undefined);
  const offer = await linkOffer("workspace", link, "every schema, name and log entry");
  const save = html`${button("Download workspace file", () => model.attempt(() => exportWorkspace(model)), { kind: "outlined" })}`;
  const warning = link && loopbackWarning("link", "For anyone else, download the workspace file.");
  openDialog("Share this workspace", () => html`${warning}${offer(save)}`);
}

async function openWorkspace(model: Model, name: string, text: string): Promise<void> {
  await model.add(name.replace(/\.json$/, ""), { text });
  model.say("good", `Opened ${name} as a workspace of its own. Your others are unchanged.`);
}

let lastBatch = 0;

/** A workspace file opens as a workspace of its own. Anything else is returned, for importing. */
export async function openWorkspaceFiles(model: Model, files: File[]): Promise<ImportFile[]> {
  if (files.length === 0) throw new Error(NO_SCHEMAS);
  const rest: ImportFile[] = [];
  // A browser does not say which folder a file is from, but those that are chosen together share one.
  const batch = ++lastBatch;
  for (const file of files) {
    const name = pathOf(file);
    const text = await readText(file, name);
    if (storedKind(text) !== "workspace") rest.push({ name, text, batch });
    else await openWorkspace(model, file.name, text);
  }
  return rest;
}

export function openImportDialog(model: Model, files: ImportFile[]): void {
  const state: {
    files: ImportFile[];
    pasted: string;
    level?: Level;
    mode?: Mode;
    isNew: boolean;
    failure?: string;
  } = { files, pasted: "", isNew: true };
  let takeDropped: (files: File[]) => unknown;
  const dialog = openDialog("Import", (redraw, close) => {
    const change = (changed: Partial<typeof state>) => {
      Object.assign(state, { failure: undefined }, changed);
      redraw();
    };
    const failed = (error: unknown) => change({ failure: messageOf(error) });
    const pick = async (picked: File[]) => {
      const rest = await openWorkspaceFiles(model, picked);
      if (rest.length === 0) close();
      change({ files: [...state.files, ...rest] });
    };
    takeDropped = (dropped) => pick(dropped).catch(failed);
    const all = [
      ...state.files,
      ...(state.pasted.trim() ? [{ name: "The pasted text", text: state.pasted }] : []),
    ];
    const submit = async () => {
      const isWorkspace = storedKind(state.pasted) === "workspace";
      const files = isWorkspace ? state.files : all;
      const action: Action = { type: "import", files, level: state.level, mode: state.mode };
      if (files.length > 0 && state.isNew) {
        const [outcome] = await model.add("Imported", { actions: [[action, model.signature]] });
        if (outcome) model.tell(outcome, "This is a new workspace.");
      } else if (files.length > 0) await model.change(action);
      if (isWorkspace) await openWorkspace(model, "Pasted", state.pasted);
      close();
    };
    return html`<p>Choose <code>.avsc</code>, <code>.avdl</code>, <code>.avpr</code> or <code>.proto</code> files, a workspace file, or your registry's replies to <code>GET /schemas</code>, <code>/config</code> and <code>/mode</code>.</p>
      <div class="cluster">${filePicker("Choose files", (picked) => pick(picked).catch(failed), { kind: "outlined", multiple: true })}
        ${filePicker("Choose a folder", (inside) => pick(schemasIn(inside)).catch(failed), { kind: "outlined", folder: true })}<span>${counted(state.files.length, "file")} chosen</span></div>
      <textarea rows="4" aria-label="Or paste one" placeholder="Or paste one here" @input=${(event: Event) => change({ pasted: typedIn(event) })}></textarea>
      <p>A list of schemas does not say the registry's level or mode. Unless you add those replies, choose them:</p>
      <div class="cluster">${select("Level", { "": "Level…", ...LEVELS }, state.level, (level) => change({ level }))}${select("Mode", { "": "Mode…", ...MODES }, state.mode, (mode) => change({ mode }))}</div>
      <div role="alert">${state.failure ? notice("bad", state.failure) : nothing}</div>
      <div class="cluster">${checkbox("Into a new workspace", state.isNew, (isNew) => change({ isNew }))}${button("Import", () => submit().catch(failed), { kind: "primary", disabled: all.length === 0 })}</div>`;
  });
  if (dialog) onFilesDropped(dialog, (dropped) => takeDropped(dropped));
}
