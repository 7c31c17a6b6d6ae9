// Schema files on disk: those that an option names, those beside a schema, and those that any of them import.
import { existsSync, statSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { importPlaces } from "avro-playground";
import { isSchemaName, Refusal } from "./command.js";
import { readText, type Text, unreadable } from "./io.js";

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();
const statOf = (path: string) => stat(path).catch(() => undefined);

export async function schemasUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: Error) => {
    throw unreadable(folder, error);
  });
  const wanted = entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  const inside = wanted.map((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? schemasUnder(path) : isSchemaName(path) ? [path] : [];
  });
  return (await Promise.all(inside)).flat().sort();
}

/** A folder stands for the schema files in it, at any depth. */
export async function expanded(paths: string[]): Promise<string[]> {
  const files = paths.map(async (path) => {
    if (!(await statOf(path))?.isDirectory()) return [path];
    const inside = await schemasUnder(path);
    if (inside.length === 0)
      throw new Refusal(`${path}: This folder has no .avsc, .avdl, .avpr or .proto files.`);
    return inside;
  });
  return (await Promise.all(files)).flat();
}

/** One at a time, since a folder may have more files than can be open at once. */
export async function readAll(paths: string[]): Promise<Text[]> {
  const files: Text[] = [];
  for (const path of await expanded(paths)) files.push(await readText(path));
  return files;
}

export async function namesBeside(path: string): Promise<string[]> {
  const names = path === "-" ? [] : await readdir(dirname(path)).catch(() => []);
  return names.filter(isSchemaName).sort();
}

/** The schema files in a schema's folder, and why any others there cannot be read. */
export async function filesBeside({ path }: Text): Promise<{ files: Text[]; failures: string[] }> {
  const [files, failures]: [Text[], string[]] = [[], []];
  for (const name of await namesBeside(path))
    await readText(join(dirname(path), name)).then(
      (file) => files.push(file),
      (error: Error) => failures.push(error.message),
    );
  return { files, failures };
}

/** For each import, the paths at which its file could be. */
export const importedPaths = ({ path, text }: Text) =>
  text.includes("import") ? importPlaces({ name: path, text }) : [];

/** What `files` import, directly or not, beyond themselves. One that is missing is for the engine to report. */
export async function importedBy(files: Text[], standIn = (file: Text) => file): Promise<Text[]> {
  const [all, seen] = [[...files], new Set(files.map(({ path }) => resolve(path)))];
  for (const file of all) {
    for (const places of importedPaths(file)) {
      const path = places.find((place) => seen.has(resolve(place)) || isFile(place));
      if (path === undefined || seen.has(resolve(path))) continue;
      seen.add(resolve(path));
      all.push(standIn(await readText(path)));
    }
  }
  return all.slice(files.length);
}
