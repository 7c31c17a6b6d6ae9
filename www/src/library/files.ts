// Decisions about schema files, for a caller that reads them.
import * as wasm from "../../wasm/full.js";
import { COUNT, listOf, NAMED_TEXT, need, needMembers, OBJECT, optional, TEXT } from "./arguments.js";
import { guarded } from "./engine.js";

export interface NamedText {
  name: string;
  text: string;
}

export interface NearbyFile extends NamedText {
  /** A type is taken from a file of the lowest rank that has it, and only then from the nearest. */
  rank?: number;
}

/** The files that `schema` imports or takes its types from, directly or through each other. */
export function neededFiles<File extends NearbyFile>(schema: NamedText, files: File[]): File[] {
  const { name, text } = need("schema", schema, NAMED_TEXT);
  for (const file of need("files", files, listOf(OBJECT)))
    needMembers("file", file, { name: TEXT, text: TEXT, rank: optional(COUNT) });
  const texts = files.map(({ name, text }) => ({ name, text }));
  const ranks = Uint32Array.from(files, ({ rank = 0 }) => rank);
  return Array.from(
    guarded(() => wasm.neededFiles(name, text, texts, ranks)),
    (index) => files[index] as File,
  );
}

/** The files that no other imports or takes a type from. If there is one, it is the schema of the set. */
export function entryFiles(files: NamedText[]): NamedText[] {
  const entries = guarded(() => wasm.entryFiles(need("files", files, listOf(NAMED_TEXT))));
  return Array.from(entries, (index) => files[index] as NamedText);
}

/** The paths that an IDL file imports, from the same folder as its own name. */
export const importsOf = (file: NamedText): string[] => importPlaces(file).flatMap(([first]) => first ?? []);

/** For each import of IDL or of a `.proto`, the paths at which its file could be, the likeliest first. */
export function importPlaces(file: NamedText): string[][] {
  const { name, text } = need("file", file, NAMED_TEXT);
  return guarded(() => wasm.importPlaces(name, text));
}

/** The order of a schema's versions: as given, unless a shell has put `v10` before `v9`. */
export function versionOrder(names: string[]): wasm.VersionOrder {
  return guarded(() => wasm.versionOrder(need("names", names, listOf(TEXT))));
}
