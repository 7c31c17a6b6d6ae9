// A folder that was dropped may hold much that has nothing to do with the case, and that nobody means to share.
import type { Case, SchemaSummary, SchemaText, Summary } from "../../wasm/full.js";
import { nameOf } from "../library/case.js";

/** Keeps every file while a schema has an error, since the one at fault may be any of them. */
export function withFilesInUse(input: Case, report: Summary | undefined): Case {
  const { writer, reader } = report ?? {};
  if (!writer?.name || (reader && !reader.name)) return input;
  const used = (files: SchemaText[] | undefined, ...users: (SchemaSummary | undefined)[]) =>
    files?.filter(
      (file, index) => !nameOf(file) || users.some((user) => user?.contents.files[index + 1]?.isUsed),
    );
  const { references, readerReferences } = input;
  return {
    ...input,
    references: used(references, writer, readerReferences ? undefined : reader),
    readerReferences: used(readerReferences, reader ?? writer),
  };
}
