// The changes to a case that adding, editing and removing one side's files make.
import type { Case, SchemaText, Side } from "../../wasm/full.js";
import { nameOf } from "../library/case.js";
import type { NamedText } from "../library/files.js";
import { NAME, referencesOf } from "./sides.js";

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Whether there is a reader, and it draws on the writer's files. */
export const isShared = ({ reader, readerReferences }: Case) => !readerReferences && Boolean(reader?.trim());

/** With `parting`, a reader that shares the writer's files keeps them as they were. */
export function withReferences(
  input: Case,
  side: Side,
  references: SchemaText[],
  parting: boolean,
): Partial<Case> {
  if (side === "reader") return { readerReferences: references };
  return { references, ...(parting && isShared(input) && { readerReferences: input.references ?? [] }) };
}

/** A file takes the place of one with its name, which for the other side is a change and so parts the two. */
export function adding(input: Case, side: Side, files: NamedText[]): Partial<Case> {
  const [old, names] = [referencesOf(input, side), new Set(files.map(({ name }) => name))];
  const kept = old.filter((file) => !names.has(nameOf(file)));
  return withReferences(input, side, [...kept, ...files], kept.length < old.length);
}

/** The files under the names of those that they are new versions of, if each has exactly one such namesake. */
export function asNewVersions(files: NamedText[], names: string[]): NamedText[] | undefined {
  const endsWith = (path: string, ending: string) => `/${path}`.endsWith(`/${ending}`);
  const renamed = files.flatMap(({ name, text }) => {
    const [only, ...others] = names.filter((own) => own && (endsWith(own, name) || endsWith(name, own)));
    return only && others.length === 0 ? [{ name: only, text }] : [];
  });
  return new Set(renamed.map(({ name }) => name)).size === files.length ? renamed : undefined;
}

/** `main` becomes the side's schema, and the rest of `files` its references. */
export function withFiles(input: Case, side: Side, main: NamedText, files: SchemaText[]): Partial<Case> {
  const references = files.filter((file) => file !== main);
  const sides = withReferences(input, side, references, Boolean(input.references?.length));
  return { ...sides, [side]: main.text, [NAME[side]]: main.name || undefined };
}

/** The folder that was dropped says nothing about the files inside it, and may be private. */
export function withoutTopFolder(files: NamedText[]): NamedText[] {
  const top = /^[^/]+\//.exec(files[0]?.name ?? "")?.[0];
  const isAround = top && files.every(({ name }) => name.startsWith(top));
  return isAround ? files.map(({ name, text }) => ({ name: name.slice(top.length), text })) : files;
}
