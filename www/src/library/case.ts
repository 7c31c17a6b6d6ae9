// A Case as data: checking one that comes from outside, and readying one for the engine or for sharing.
import type { Case, Fix, SchemaText, Source } from "../../wasm/full.js";
import { type Check, COUNT, check, listOf, oneOf, SCHEMA_TEXTS, TEXT } from "./arguments.js";
import { AvroError } from "./errors.js";

const TEXTS = listOf(TEXT);
export const NOT_RENAMES = listOf(
  check("two fields", (pair) => TEXTS.holds(pair) && (pair as string[]).length === 2),
);
const FRAMING = oneOf<Case["framing"]>({
  bare: 1,
  "single-object": 1,
  confluent: 1,
  "confluent-guid": 1,
  apicurio: 1,
  "apicurio-long": 1,
  glue: 1,
  "glue-zlib": 1,
  azure: 1,
});

const MEMBERS: Record<keyof Case, Check> = {
  writer: TEXT,
  reader: TEXT,
  writerName: TEXT,
  readerName: TEXT,
  references: SCHEMA_TEXTS,
  readerReferences: SCHEMA_TEXTS,
  root: TEXT,
  readerRoot: TEXT,
  record: TEXT,
  bytes: TEXT,
  source: oneOf<Case["source"]>({ record: 1, bytes: 1 }),
  input: oneOf<Case["input"]>({ auto: 1, avro: 1, plain: 1 }),
  output: oneOf<Case["output"]>({ avro: 1, plain: 1 }),
  newer: oneOf<Case["newer"]>({ writer: 1, reader: 1 }),
  notRenames: NOT_RENAMES,
  notation: oneOf<Case["notation"]>({ hex: 1, hexdump: 1, base64: 1, escapes: 1, array: 1, buffer: 1 }),
  framing: FRAMING,
  message: COUNT,
  writeFraming: FRAMING,
  schemaId: TEXT,
};

/** The members that a Case has, without any that are unset. Throws the result of `refuse` if one is wrong. */
export function checkedCase(value: unknown, refuse: (why: string) => Error): Case {
  const given: Record<string, unknown> = { ...(value as object) };
  const members = Object.entries(MEMBERS).filter(
    ([name]) => name === "writer" || (given[name] ?? undefined) !== undefined,
  );
  const wrong = members.find(([name, { holds }]) => !holds(given[name]));
  if (wrong) throw refuse(`its \`${wrong[0]}\` is missing or not valid`);
  return Object.fromEntries(members.map(([name]) => [name, given[name]])) as unknown as Case;
}

/** Also refuses a member that a case does not have: a misspelt `reader` would have the writer compared with itself. */
export function exactCase(value: unknown, refuse = notACase): Case {
  const input = checkedCase(value, refuse);
  const isUnknown = ([name, member]: [string, unknown]) =>
    (member ?? undefined) !== undefined && !Object.hasOwn(input, name);
  const [unknown] = Object.entries(value as object).find(isUnknown) ?? [];
  if (unknown !== undefined) throw refuse(`a case has no member \`${unknown}\``);
  return input;
}

function notACase(why: string): Error {
  return new AvroError("usage", `This is not a case: ${why}.`);
}

export const textOf = (file: SchemaText) => (typeof file === "string" ? file : file.text);
export const nameOf = (file: SchemaText) => (typeof file === "string" ? "" : file.name);

export const sourceOf = ({ source, bytes }: Case): Source => source ?? (bytes?.trim() ? "bytes" : "record");

/** The pairs that are not left over from other schemas, whose names they would give away. */
export function notRenamesInUse({
  notRenames,
  writer,
  reader,
  references = [],
  readerReferences = [],
}: Case): Case["notRenames"] {
  if (!notRenames) return undefined;
  const wordsOf = (texts: (string | undefined)[]) => texts.join().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const words = new Set(wordsOf([writer, reader, ...[...references, ...readerReferences].map(textOf)]));
  const pairs = notRenames.filter((pair) => wordsOf(pair).every((word) => words.has(word)));
  return pairs.length > 0 ? pairs : undefined;
}

/** The case without the record or the bytes that it does not use, which nobody means to share. */
export function caseInUse(input: Case): Case {
  const { record, writeFraming, schemaId, bytes, notation, framing, message, ...rest } = exactCase(input);
  return exactCase({
    ...rest,
    notRenames: notRenamesInUse(input),
    ...(sourceOf(input) === "bytes"
      ? { bytes, notation, framing, message }
      : { record, writeFraming, schemaId }),
  });
}

/** Half a surrogate pair would silently become U+FFFD in UTF-8. As a NUL, the engine reports it. */
export function wellFormed(json: string): string {
  return json.isWellFormed() ? json : json.replace(/\p{Surrogate}/gu, "\0");
}

export function forEngine(input: Case): Case {
  // A fix's texts go over a case by spreading, which brings its other members along.
  const { title, side, diff, ...given } = { ...input } as Case & Partial<Fix>;
  const checked = exactCase(given);
  return { ...checked, record: wellFormed(checked.record ?? "") };
}
