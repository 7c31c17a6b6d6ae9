// Decisions about schema files, for a caller that reads them.
import * as wasm from "../../wasm/full.js";
import { ANY, COUNT, listOf, need, needMembers, needOptions, optional, TEXT } from "./arguments.js";
import { guarded } from "./engine.js";

export interface NearbyFile {
  name: string;
  text: string;
  /** A type is taken from the file with the least. */
  distance: number;
}

/** The files that define the types which `text` needs beyond its `references`, directly or through each other. */
export function neededFiles(
  text: string,
  options: { files: NearbyFile[]; references?: string[] },
): NearbyFile[] {
  const members = { files: listOf(ANY), references: optional(listOf(TEXT)) };
  const { files, references = [] } = needOptions(options, members);
  for (const file of files) needMembers("file", file, { name: TEXT, text: TEXT, distance: COUNT });
  const names = files.map((file) => file.name);
  const texts = files.map((file) => file.text);
  const distances = Uint32Array.from(files, (file) => file.distance);
  const needed = guarded(() =>
    wasm.neededFiles(need("text", text, TEXT), references, names, texts, distances),
  );
  return Array.from(needed, (index) => files[index] as NearbyFile);
}

/** The order of a schema's versions: as given, unless a shell has put `v10` before `v9`. */
export function versionOrder(names: string[]): wasm.VersionOrder {
  return guarded(() => wasm.versionOrder(need("names", names, listOf(TEXT))));
}
