// The members of a case that belong to its writer or its reader, and the changes that touch several at once.
import type { Case, SchemaSummary, SchemaText, Side, Summary } from "../../wasm/full.js";

export const NAME = { writer: "writerName", reader: "readerName" } as const;
export const ROOT = { writer: "root", reader: "readerRoot" } as const;

export const referencesOf = ({ references = [], readerReferences }: Case, side: Side): SchemaText[] =>
  side === "reader" ? (readerReferences ?? references) : references;

/** The root that a side has by choice, its own or the writer's. */
export function chosenRoot(schema: SchemaSummary | undefined): string | undefined {
  return schema?.name === schema?.contents.defaultRoot ? undefined : schema?.name;
}

/** Another text takes a side's place. The root was chosen for the old one, and would hide the new one's own. */
export function replacing(input: Case, side: Side, text: string): Partial<Case> {
  const root = input[ROOT[side]];
  const kept = root && side === "writer" && input.reader?.trim() && { readerRoot: input.readerRoot ?? root };
  return { [side]: text, [ROOT[side]]: undefined, ...kept };
}

/** The roots that a pasted message's header has chosen, which must be kept when a record takes its place. */
export function headerRoots(input: Case, report: Summary | undefined): Partial<Case> {
  const [root, readers] = [chosenRoot(report?.writer), report?.reader?.name];
  if (input.root || !root) return {};
  return { root, ...(readers && readers !== root && { readerRoot: readers }) };
}

export function swapped(input: Case, report: Summary | undefined): Partial<Case> {
  const {
    writer,
    reader = "",
    writerName,
    readerName,
    references,
    readerReferences,
    root,
    readerRoot,
    newer,
  } = input;
  const roots = { root: chosenRoot(report?.reader) ?? readerRoot, readerRoot: root ?? "" };
  return {
    ...(reader.trim() && { writer: reader, reader: writer, writerName: readerName, readerName: writerName }),
    ...(readerReferences && { references: readerReferences, readerReferences: references ?? [] }),
    ...((root || readerRoot) && roots),
    newer: newer && (newer === "writer" ? "reader" : "writer"),
  };
}
