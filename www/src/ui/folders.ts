// The schema files in folders that were dropped or picked, with their paths.
import type { NamedText } from "../library/files.js";
import { readText } from "./browser.js";

/** As the engine's own limit, so that a drop of the wrong folder is refused before it is read. */
const TOTAL_SIZE = 64 * 2 ** 20;

const isSkipped = (name: string) => name.startsWith(".") || name === "node_modules";
const isSchema = (name: string) => /\.(avsc|avdl|avpr|proto)$/i.test(name);

export const pathOf = (file: File) => file.webkitRelativePath || file.name;

export const NO_SCHEMAS = "That folder has no .avsc, .avdl, .avpr or .proto files that can be read.";

/** Of the files of a folder that was picked, in an order that does not depend on the browser. */
export function schemasIn(files: File[]): File[] {
  return files
    .filter((file) => isSchema(file.name) && !pathOf(file).split("/").slice(1).some(isSkipped))
    .sort((a, b) => pathOf(a).localeCompare(pathOf(b), "en", { numeric: true }));
}

async function filesAt(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    // A file that was picked with its folder has this, and one that was dropped with it does not.
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const [reader, inside] = [(entry as FileSystemDirectoryEntry).createReader(), [] as FileSystemEntry[]];
  const more = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await more(); batch.length > 0; batch = await more()) inside.push(...batch);
  const wanted = inside.filter(({ name, isFile }) => !isSkipped(name) && (!isFile || isSchema(name)));
  return (await Promise.all(wanted.map(filesAt))).flat();
}

export async function schemasAmong(entries: FileSystemEntry[]): Promise<File[]> {
  return schemasIn((await Promise.all(entries.map(filesAt))).flat());
}

export function readSchemas(files: File[]): Promise<NamedText[]> {
  if (files.length === 0) throw new Error(NO_SCHEMAS);
  if (files.reduce((sum, { size }) => sum + size, 0) > TOTAL_SIZE)
    throw new Error("These files are together larger than the limit of 64 MiB.");
  return Promise.all(
    files.map(async (file) => ({ name: pathOf(file), text: await readText(file, pathOf(file)) })),
  );
}
