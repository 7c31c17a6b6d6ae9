// A workspace on disk, and a schema for it.
import { existsSync } from "node:fs";
import { type Draft, Workspace } from "avro-playground";
import { inFile, readText, readTexts, textsOf } from "./io.js";

export async function openWorkspace(path: string): Promise<Workspace> {
  return inFile(path, async () => new Workspace((await readText(path)).text));
}

/** A reference is a file, or `SUBJECT@VERSION`. */
export async function draftOf(path: string, references: string[]): Promise<Draft> {
  const pinned = (reference: string) =>
    existsSync(reference) ? null : /^(.+)@(\d+|latest)$/.exec(reference);
  const named = references.map(pinned).filter((match) => match !== null);
  return {
    schema: (await readText(path)).text,
    references: named.map(([, subject = "", version]) => ({
      name: subject,
      subject,
      version: version === "latest" ? -1 : Number(version),
    })),
    referenceTexts: textsOf(await readTexts(references.filter((reference) => !pinned(reference)))),
  };
}
