// What the page asks about files that were dropped, before they become part of a case.
import { evaluate } from "../library/evaluate.js";
import { entryFiles, type NamedText, neededFiles } from "../library/files.js";
import { Schema } from "../library/schema.js";
import { fullEngine } from "./engines.js";

/** The names of those that could be the schema of the whole set. */
export async function entryNames(files: NamedText[]): Promise<string[]> {
  await fullEngine();
  return entryFiles(files).map(({ name }) => name);
}

/** Whether `schema` draws on any of `files`, none of which is another version of it. */
export async function supplies(
  files: NamedText[],
  schema: NamedText,
  references: NamedText[],
): Promise<boolean> {
  await fullEngine();
  const typesOf = (writer: string) => evaluate({ writer }).writer.contents.types;
  const own = new Set(typesOf(schema.text));
  const isNeeded = neededFiles(schema, [...references, ...files]).some((file) => files.includes(file));
  return isNeeded && !files.some(({ text }) => typesOf(text).some((name) => own.has(name)));
}

export async function joinedAvsc({ name, text }: NamedText, references: NamedText[]): Promise<string> {
  await fullEngine();
  return Schema.parse(text, { name, references }).toAvsc();
}
