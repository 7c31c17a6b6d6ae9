// Plumbing that every view needs from the browser.
import { fetched } from "./missing-parts.js";

export function download(name: string, ...parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Has the browser ask before a reload or a close, whenever that would lose something. */
export function warnBeforeLeaving(wouldLose: () => boolean): void {
  addEventListener("beforeunload", (event) => wouldLose() && event.preventDefault());
}

/** Unlike `blob.text()`, refuses what is not UTF-8 instead of replacing it. */
export async function readText(blob: Blob, name: string): Promise<string> {
  const bytes = await blob.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

const sheets = new Map<string, CSSStyleSheet>();

/** Constructed sheets need no `unsafe-inline`, and are shared by every embed on a page. */
export function adoptStyles(root: ShadowRoot | Document, ...styles: string[]): void {
  for (const css of styles) {
    const sheet = sheets.get(css) ?? new CSSStyleSheet();
    if (!sheets.has(css)) sheet.replaceSync(css);
    sheets.set(css, sheet);
    if (!root.adoptedStyleSheets.includes(sheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}

/** A folder gives the schema files inside it, which may be none. */
export function onFilesDropped(target: EventTarget, take: (files: File[]) => unknown): void {
  const filesOf = (event: Event) =>
    (event as DragEvent).dataTransfer?.types.includes("Files") ? (event as DragEvent).dataTransfer : null;
  target.addEventListener("dragover", (event) => filesOf(event) && event.preventDefault());
  target.addEventListener("drop", async (event) => {
    const dropped = filesOf(event);
    if (!dropped?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const entries = Array.from(dropped.items, (item) => item.webkitGetAsEntry() ?? []).flat();
    const hasFolder = entries.some((entry) => entry.isDirectory);
    if (!hasFolder) return take([...dropped.files]);
    const folders = await fetched(import("./folders.js"));
    return folders && take(await folders.schemasAmong(entries).catch(() => []));
  });
}

export function onlyFile([file, another]: File[]): File {
  if (!file || another) throw new Error("Drop just one file here.");
  return file;
}

export const toHex = (bytes: Uint8Array, separator = "") =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(separator);

export const toBase64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** The page's address, with no view and no case. */
export const siteAddress = () => location.origin + location.pathname;
