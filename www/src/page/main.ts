// The page: its header, its three views, and the address bar.
import { html, nothing, render } from "lit";
import type { Case } from "../../wasm/full.js";
import { tagOf } from "../library/fragment.js";
import { fromCaseFile, isCaseFile } from "../library/links.js";
import { MessageView } from "../message/message-view.js";
import { onFilesDropped, readText } from "../ui/browser.js";
import type { LoadedView, ViewFactory } from "../ui/shell.js";
import { button, messageOf, notice, type Tone } from "../ui/widgets.js";
import { CaseHistory, shared } from "./case-history.js";
import { type Example, OPENING } from "./examples.js";
import { examplesMenu } from "./examples-menu.js";
import { clearingLeftovers } from "./leftovers.js";

const VIEWS = { message: "Message", file: "File", registry: "Registry" };
type ViewName = keyof typeof VIEWS;

const FACTORIES: Record<Exclude<ViewName, "message">, () => Promise<{ createView: ViewFactory }>> = {
  file: () => import("../file/file-view.js"),
  registry: () => import("../registry/registry-view.js"),
};

/** The first bytes of a container file and of gzip, read as text. */
const CONTAINER_STARTS = ["Obj\x01", "\x1f\ufffd\b"];

const part = (id: string) => document.getElementById(id) as HTMLElement;
const searchFor = (view: ViewName) => (view === "message" ? "" : `?view=${view}`);
const cases = new CaseHistory();
const loaded = new Map<ViewName, Promise<LoadedView>>();
let view: ViewName = "message";
/** False until the address that the page was loaded from has been followed. */
let hasCase = false;

const message = new MessageView(part("message").attachShadow({ mode: "open" }), {
  site: new URL(".", location.href).href,
  fills: true,
  edited: (input) => cases.update(input),
  clearingLeftovers,
  offerFile,
  findWriter: async (paste) => (await go("registry"))?.findWriter?.(paste),
});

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
    FACTORIES[name]().then(({ createView }) =>
      createView(part(name).attachShadow({ mode: "open" }), { openCase }),
    );
  loaded.set(name, loading);
  (await loading).shown?.();
  return loading;
}

function go(name: ViewName): Promise<LoadedView | undefined> {
  if (name !== view) cases.push(message.case, searchFor(name));
  announce();
  return display(name);
}

function openCase(input: Case, example?: Example): void {
  cases.push(input, "");
  message.show(input, example?.tab);
  announce(example && "note", example?.notice);
  void display("message");
}

/** Opens a case file, a container file or a workspace file, wherever it was dropped. */
async function offerFile(file: File): Promise<boolean> {
  const start = await file.slice(0, 1000).text();
  if (isCaseFile(start)) openCase(fromCaseFile(await readText(file, file.name)));
  else if (CONTAINER_STARTS.some((magic) => start.startsWith(magic))) (await go("file"))?.takeFiles([file]);
  else if (start.includes('"avro-playground-workspace"')) (await go("registry"))?.takeFiles([file]);
  else return false;
  return true;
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
    return html`<a class="button" href="./${searchFor(name)}" aria-current=${name === view ? "page" : nothing} @click=${open}>${VIEWS[name]}</a>`;
  };
  const share = reporting(async () =>
    (await import("./share-dialog.js")).openShareDialog(shared(message.case), message.currentReport, (link) =>
      message.markdownReport(link),
    ),
  );
  const embed = reporting(async () =>
    (await import("./embed-dialog.js")).openEmbedDialog(shared(message.case), message.currentReport),
  );
  render(
    html`<nav class="tabs" aria-label="Views">${(Object.keys(VIEWS) as ViewName[]).map(link)}</nav>
      <div class="tools"><span class="privacy">Nothing leaves your browser</span>
        ${examplesMenu((example) => openCase(example.case, example))}<a class="button" href="docs/page.html" target="_blank" rel="noreferrer">Docs</a>
        ${view === "message" ? html`${button("Embed", embed, { kind: "outlined" })}${button("Share", share, { kind: "primary" })}` : nothing}</div>`,
    part("top"),
  );
}

async function followAddress(): Promise<void> {
  const asked =
    tagOf(location.hash) === "workspace-"
      ? "registry"
      : (new URLSearchParams(location.search).get("view") ?? "");
  announce();
  const name = Object.hasOwn(VIEWS, asked) ? (asked as ViewName) : "message";
  const address = location.href;
  const isRevisit = cases.isVisited;
  const input = await cases.current().catch((error: unknown) => {
    announce("bad", messageOf(error));
    return message.case;
  });
  if (address !== location.href) return;
  // Another view's entry has the case as it was back then, and showing that would bury later work.
  const keepsCase = hasCase && name !== "message" && (isRevisit || !input);
  if (!keepsCase) message.show(input ?? OPENING);
  else if (input) cases.update(message.case);
  hasCase = true;
  await display(name);
}

/** Caching the whole site waits until the first view is up, so that it does not slow that down. */
function workOffline(): void {
  if (message.report) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  else setTimeout(workOffline, 1000);
}

addEventListener("popstate", reporting(followAddress));
onFilesDropped(document, (files) => reporting(() => takeFiles(files))());
void reporting(followAddress)();
setTimeout(workOffline, 2000);
