// A workspace on disk, and a schema for it.
import { existsSync } from "node:fs";
import { type Draft, Workspace } from "avro-playground";
import { inFile, readText } from "./io.js";
import { sourceAmong, withTypes } from "./references.js";
import { readAll } from "./schema-files.js";

export async function openWorkspace(path: string): Promise<Workspace> {
  return inFile(path, async () => new Workspace((await readText(path)).text));
}

/**
 * A reference is a file, a folder or `SUBJECT@VERSION`. With `looksBeside`, the files beside the schema are
 * what it is built with, whatever the workspace has under their names.
 */
export async function draftOf(
  path: string,
  { ref, root }: { ref: string[]; root?: string },
  { looksBeside = false } = {},
): Promise<Draft> {
  const pinned = (reference: string) =>
    existsSync(reference) ? null : /^(.+)@(\d+|latest)$/.exec(reference);
  const references = ref
    .map(pinned)
    .filter((match) => match !== null)
    .map(([, subject = "", version]) => ({
      name: subject,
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
  return {
    schema: schema.text,
    name: source.name,
    root,
    references,
    referenceTexts: source.references.toReversed(),
  };
}
