// A workspace on disk, and a schema for it.
import { existsSync } from "node:fs";
import { type Draft, Workspace } from "avro-playground";
import { inFile, readText } from "./io.js";
import { sourceAmong, withTypes } from "./references.js";
import { readAll } from "./schema-files.js";
import type { Source } from "./source.js";

export async function openWorkspace(path: string): Promise<Workspace> {
  return inFile(path, async () => new Workspace((await readText(path)).text));
}

interface DraftOptions {
  ref: string[];
  root?: string;
}

/**
 * A reference is a file, a folder or `SUBJECT@VERSION`, after `PATH=` if an import has another name.
 * With `looksBeside`, the files beside the schema are
 * what it is built with, whatever the workspace has under their names.
 */
export async function draftAndSource(
  path: string,
  { ref, root }: DraftOptions,
  looksBeside: boolean,
): Promise<[Draft, Source]> {
  const pinned = (reference: string) =>
    existsSync(reference) ? null : /^(?:(.+\.proto)=)?(.+)@(\d+|latest)$/.exec(reference);
  const references = ref
    .map(pinned)
    .filter((match) => match !== null)
    .map(([, path, subject = "", version]) => ({
      name: path ?? subject,
      subject,
      version: version === "latest" ? -1 : Number(version),
    }));
  const [schema, named] = [
    await readText(path),
    await readAll(ref.filter((reference) => !pinned(reference))),
  ];
  const search = { named, fallback: [], compared: [schema] };
  const source = await (looksBeside && references.length === 0
    ? withTypes(schema, search)
    : sourceAmong(schema, [named], search));
  // The first reference to a type wins, so a file goes before those that need it.
  const referenceTexts = source.references.toReversed();
  return [{ schema: schema.text, name: source.name, root, references, referenceTexts }, source];
}

export const draftOf = async (path: string, options: DraftOptions) =>
  (await draftAndSource(path, options, false))[0];
