// Finds what an example has left in a case. Only text that is an example's to the letter counts.
import type { Case } from "../../wasm/full.js";
import { EXAMPLES } from "./examples.js";

const EXAMPLE_TEXTS = new Set<unknown>(
  EXAMPLES.flatMap(({ case: { writer, reader, record, bytes, references = [], readerReferences = [] } }) =>
    [writer, reader, record, bytes, ...references, ...readerReferences].filter(Boolean),
  ),
);

/** The change that clears every pane but the writer's of an example's text. Empty if there is none. */
export function clearingLeftovers(input: Case): Partial<Case> {
  const change: Partial<Case> = {};
  for (const pane of ["reader", "record", "bytes"] as const) {
    if (EXAMPLE_TEXTS.has(input[pane])) change[pane] = "";
  }
  for (const list of ["references", "readerReferences"] as const) {
    const own = input[list]?.filter((text) => !EXAMPLE_TEXTS.has(text));
    if (own && own.length !== input[list]?.length) change[list] = own.length > 0 ? own : undefined;
  }
  // Which schema is newer was said of the example's pair.
  if ("reader" in change) change.newer = undefined;
  return change;
}
