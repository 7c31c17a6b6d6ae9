// A schema with the files that it draws on: parsing it, with its mistakes by file and line, and making a case of it.
import {
  AvroError,
  type Case,
  evaluate,
  type Problem,
  printable,
  type Range,
  Schema,
  type SchemaText,
} from "avro-playground";
import { Refusal } from "./command.js";
import { nameOf, type Remedies, withAdvice } from "./io.js";

export interface Source {
  text: string;
  name?: string;
  references: SchemaText[];
  root?: string;
  preferredRoot?: string;
  /** What to call the schema's file, then each reference. */
  paths: string[];
  remedies?: Remedies;
}

const pathAt = ({ paths }: Pick<Source, "paths">, range?: Range) =>
  nameOf(paths[(range?.reference ?? -1) + 1] ?? "");

function problemLine(source: Source, problem: Problem): string {
  const { range, severity } = problem;
  const place = range ? `:${range.line}:${range.column}` : "";
  return `${pathAt(source, range)}${place}: ${severity}: ${withAdvice(problem, source.remedies)}`;
}

/** The schema, or why there is none. */
export function attempt({ text, name, references, root, preferredRoot }: Source): Schema | AvroError {
  try {
    return Schema.parse(text, { name, references, root, preferredRoot, lenient: true });
  } catch (error) {
    if (error instanceof AvroError) return error;
    throw error;
  }
}

export function lacksRoot(source: Source): boolean {
  const schema = attempt(source);
  return schema instanceof AvroError && schema.remedy === "root";
}

/**
 * Refuses with every mistake at once. A lenient parse prints the mistakes that it lets pass, and a strict one
 * lets pass only those that change nothing.
 */
export function parseSchema(source: Source, { lenient = true, quiet = false } = {}): Schema {
  const refusal = (problems: Problem[]) =>
    new Refusal(problems.map((problem) => problemLine(source, problem)).join("\n"));
  const schema = attempt(source);
  if (schema instanceof AvroError) throw refusal(evaluate(sidesAsCase(source)).problems);
  const problems = lenient && quiet ? [] : schema.problems;
  if (!lenient && problems.some(({ severity, tolerated }) => severity === "error" && !tolerated))
    throw refusal(problems);
  if (schema.unwrapped) console.error(`${pathAt(source)}: note: ${printable(schema.unwrapped)}`);
  for (const problem of quiet ? [] : problems)
    console.error(problemLine(source, { ...problem, severity: "warning" }));
  return schema;
}

/** The schemas' part of a case. */
export function sidesAsCase(writer: Source, reader?: Source): Case {
  const [own, theirs] = [writer.references, reader?.references ?? writer.references];
  const root = writer.root ?? (writer.preferredRoot && rootOf(writer));
  return {
    writer: writer.text,
    writerName: writer.name,
    reader: reader?.text,
    readerName: reader?.name,
    references: own.length > 0 ? own : undefined,
    readerReferences: JSON.stringify(own) === JSON.stringify(theirs) ? undefined : theirs,
    root,
    readerRoot: reader && (reader.root ?? (reader.preferredRoot === root ? undefined : rootOf(reader))),
  };
}

function rootOf(source: Source): string | undefined {
  const schema = attempt(source);
  return schema instanceof Schema ? (schema.root ?? "") : undefined;
}
