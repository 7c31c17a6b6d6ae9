// The page: its header, its three views, and the address bar.
import { html, nothing, render } from "lit";
import type { Case } from "../../wasm/full.js";
import { tagOf } from "../library/fragment.js";
import { fromCaseFile, storedKind } from "../library/links.js";
import { tabNamed, tabQuery } from "../message/context.js";
import { MessageView } from "../message/message-view.js";
import { listenForUndo } from "../message/undo-controls.js";
import { newWork } from "../message/undo-history.js";
import { onFilesDropped, readText } from "../ui/browser.js";
import { fetched, parts, reloadOffer } from "../ui/missing-parts.js";
import type { LoadedView, ViewFactory } from "../ui/shell.js";
import { button, filePicker, messageOf, notice, type Tone } from "../ui/widgets.js";
import { pageArrangement } from "./arrangement.js";
import { CaseHistory } from "./case-history.js";
import { type Example, OPENING } from "./examples.js";
import { examplesMenu } from "./examples-menu.js";
import { kindOfFile } from "./file-kind.js";
import { clearingLeftovers } from "./leftovers.js";

const VIEWS = { message: "Message", file: "File", registry: "Registry" };
type ViewName = keyof typeof VIEWS;

const FACTORIES: Record<Exclude<ViewName, "message">, () => Promise<{ createView: ViewFactory }>> = {
  file: () => import("../file/file-view.js"),
  registry: () => import("../registry/registry-view.js"),
};

const part = (id: string) => document.getElementById(id) as HTMLElement;
const queryFor = (name: ViewName) => (name === "message" ? tabQuery(message.tab) : `?view=${name}`);
const cases = new CaseHistory(() => queryFor(view));
const loaded = new Map<ViewName, Promise<LoadedView | undefined>>();
let view: ViewName = "message";
/** False until the address that the page was loaded from has been followed. */
let hasCase = false;

const message: MessageView = new MessageView(part("message").attachShadow({ mode: "open" }), {
  site: new URL(".", location.href).href,
  fills: true,
  arrange: () => pageArrangement(message),
  edited: () => {
    if (model.work === cases.work) return cases.update(model.state);
    // Undo has led to other work. This entry may be the only way back to its own, so it stays.
    cases.push(model.state, queryFor(view));
    announce();
  },
  tabOpened: () => model.work === cases.work && cases.update(model.state),
  clearingLeftovers,
  offerFile,
  findWriter: async (paste) => (await go("registry"))?.findWriter?.(paste),
});
const { model } = message;
const hasDialog = () => Boolean(document.querySelector("dialog[open]"));

function announce(tone?: Tone, text = ""): void {
  render(
    tone ? notice(tone, html`<span>${text}</span>${button("Dismiss", () => announce())}`) : nothing,
    part("banner"),
  );
}

const reporting = (action: () => Promise<unknown>) => () =>
  action().catch((error: unknown) => announce("bad", messageOf(error)));

async function display(name: ViewName): Promise<LoadedView | undefined> {
  view = name;
  for (const other of Object.keys(VIEWS)) part(other).hidden = other !== name;
  drawHeader();
  if (name === "message") return undefined;
  const loading =
    loaded.get(name) ??
    fetched(FACTORIES[name]()).then((factory) =>
      factory?.createView(part(name).attachShadow({ mode: "open" }), { openCase }),
    );
  loaded.set(name, loading);
  const ready = await loading;
  if (!ready) loaded.delete(name);
  ready?.shown?.();
  return ready;
}

function go(name: ViewName): Promise<LoadedView | undefined> {
  if (name !== view) cases.push(model.state, queryFor(name));
  announce();
  return display(name);
}

function openCase(input: Case, example?: Example): void {
  const state = { case: input, work: newWork() };
  message.tab = example?.tab ?? "findings";
  message.context.reveal();
  cases.push(state, queryFor("message"));
  model.open(example ? `Opened the example "${example.title}".` : "Opened another case.", state, !example);
  announce(example && "note", example?.notice);
  void display("message");
}

/** Opens a case file, a container file or a workspace file, wherever it was dropped. */
async function offerFile(file: File): Promise<boolean> {
  const kind = await kindOfFile(file);
  if (kind === "case") openCase(fromCaseFile(await readText(file, file.name)));
  else if (kind) (await go(kind === "container" ? "file" : "registry"))?.takeFiles([file]);
  return kind !== undefined;
}

async function openPicked(file: File): Promise<void> {
  // Reading it as a case file all the same gives the reason why it is not one.
  if (!(await offerFile(file))) fromCaseFile(await readText(file, file.name));
}

/** The text of a case file or a workspace is no schema or record, whichever editor it is pasted in. */
function openPasted(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (hasDialog() || !storedKind(text)) return;
  event.preventDefault();
  event.stopPropagation();
  void reporting(() => offerFile(new File([text], "Pasted")))();
}

async function takeFiles(files: File[]): Promise<void> {
  if (files.length === 1 && (await offerFile(files[0] as File))) return;
  if (view === "message")
    announce(
      "note",
      "Drop a schema, a record or a message on its own editor. A case file or an .avro file can go anywhere.",
    );
  else (await loaded.get(view))?.takeFiles(files);
}

function drawHeader(): void {
  const link = (name: ViewName) => {
    const open = (event: MouseEvent) => {
      // With a modifier, the browser opens the link in a new tab or window.
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      void reporting(() => go(name))();
    };
    return html`<a class="button" href="./${name === "message" ? "" : queryFor(name)}" aria-current=${name === view ? "page" : nothing} @click=${open}>${VIEWS[name]}</a>`;
  };
  const share = reporting(async () => (await fetched(import("./share-dialog.js")))?.openShareDialog(message));
  const embed = reporting(async () => (await fetched(import("./embed-dialog.js")))?.openEmbedDialog(message));
  const open = filePicker("Open case", ([file]) => file && reporting(() => openPicked(file))());
  render(
    html`<nav class="tabs" aria-label="Views">${(Object.keys(VIEWS) as ViewName[]).map(link)}</nav>
      <div class="tools"><span class="privacy">Nothing leaves your browser</span>
        ${examplesMenu((example) => openCase(example.case, example))}<a class="button" href="docs/start.html" target="_blank" rel="noreferrer">Docs</a>
        ${view === "message" ? html`${open}${button("Embed", embed, { kind: "outlined" })}${button("Share", share, { kind: "primary" })}` : nothing}</div>`,
    part("top"),
  );
}

async function followAddress(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const asked = tagOf(location.hash) === "workspace-" ? "registry" : (query.get("view") ?? "");
  const name = Object.hasOwn(VIEWS, asked) ? (asked as ViewName) : "message";
  const [address, isRevisit, work] = [location.href, cases.isVisited, cases.work];
  announce();
  const input = await cases.current().catch((error: unknown) => {
    announce("bad", messageOf(error));
    return model.case;
  });
  if (address !== location.href) return;
  // Another view's entry may be of earlier work, which would take the place of this unseen.
  const keepsCase = input === model.case || (name !== "message" && (isRevisit || !input));
  if (name === "message") message.tab = tabNamed(query.get("tab")) ?? "findings";
  if (!hasCase) model.load(input ?? OPENING, work);
  else if (!keepsCase && work !== model.work)
    model.open("Opened the case at this address.", { case: input ?? OPENING, work });
  else if (name !== "message" && input) cases.update(model.state);
  hasCase = true;
  message.context.reveal();
  message.redraw();
  await display(name);
}

/** Caching the whole site waits until the first view is up, so that it does not slow that down. */
function workOffline(): void {
  if (model.report) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  else setTimeout(workOffline, 1000);
}

addEventListener("popstate", reporting(followAddress));
addEventListener("paste", openPasted, { capture: true });
parts.addEventListener("missing", () => render(reloadOffer(), part("banner")));
listenForUndo(document, model, () => view === "message" && !hasDialog());
onFilesDropped(document, (files) => reporting(() => takeFiles(files))());
void reporting(followAddress)();
setTimeout(workOffline, 2000);
