// Files and standard streams, with errors that say which file and where.
import { once } from "node:events";
import { createReadStream, fstatSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { AvroError, evaluate, type Problem, Schema } from "avro-playground";
import { Refusal } from "./command.js";

export interface Text {
  path: string;
  text: string;
}

/** A schema's file, then those of its references. */
export type SchemaFiles = [Text, ...Text[]];

export const nameOf = (path: string) => (path === "-" ? "<stdin>" : path);

/** Users' text must not steer the terminal, or start a line of its own in a CI log. */
export const printable = (text: string) =>
  text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      `${nameOf(path)}: ${code === "ENOENT" ? "There is no such file." : code === "EISDIR" ? "This is a folder, not a file." : message}`,
    );
  }
}

export const readBytes = (path: string) => buffer(chunksOf(path));

export async function readText(path: string): Promise<Text> {
  const bytes = await readBytes(path);
  try {
    return { path, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Refusal(`${nameOf(path)}: This file is not UTF-8 text. Save it as UTF-8.`);
  }
}

export const readTexts = (paths: string[]) => Promise.all(paths.map(readText));

export const textsOf = (files: Text[]) => files.map(({ text }) => text);

/** Runs `action`, and puts the file and the place before any refusal of the library's. */
export async function inFile<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof AvroError)) throw error;
    const place = error.position?.line ? `:${error.position.line}:${error.position.column}` : "";
    throw new Refusal(`${nameOf(path)}${place}: error: ${printable(error.message)}`);
  }
}

export function problemLine(files: Text[], { range, severity, message }: Problem): string {
  const path = nameOf(files[(range?.reference ?? -1) + 1]?.path ?? "");
  return `${path}${range ? `:${range.line}:${range.column}` : ""}: ${severity}: ${printable(message)}`;
}

/**
 * Refuses with every mistake at once. A lenient parse prints the mistakes that it lets pass, and a strict one
 * lets pass only those that change nothing. `option` is where this schema's references are given.
 */
export function parseSchema(
  files: SchemaFiles,
  { lenient = true, quiet = false, option = "--ref" } = {},
): Schema {
  const [writer = "", ...references] = textsOf(files);
  const refusal = (problems: Problem[]) =>
    new Refusal(
      problems
        .map((problem) => problemLine(files, problem))
        .join("\n")
        .replaceAll("under references", `with ${option}`),
    );
  let schema: Schema;
  try {
    schema = Schema.parse(writer, { references, lenient: true });
  } catch (error) {
    throw error instanceof AvroError ? refusal(evaluate({ writer, references }).problems) : error;
  }
  const problems = lenient && quiet ? [] : schema.problems;
  if (!lenient && problems.some(({ severity, tolerated }) => severity === "error" && !tolerated))
    throw refusal(problems);
  for (const problem of quiet ? [] : problems)
    console.error(problemLine(files, { ...problem, severity: "warning" }));
  return schema;
}

export async function loadSchema(path: string, references: string[]): Promise<Schema> {
  return parseSchema([await readText(path), ...(await readTexts(references))]);
}

/** Runs `action`, which writes `what`, and turns the system's error into a refusal. */
export async function refusingFailure<T>(what: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw new Refusal(`${what} could not be written: ${(error as Error).message}`);
  }
}

const isOutputAFile = fstatSync(process.stdout.fd).isFile();

export async function write(data: string | Uint8Array): Promise<void> {
  // Node's own stream for a file takes a short write, as on a full disk, for a whole one.
  if (isOutputAFile) await refusingFailure("The output", () => writeFileSync(process.stdout.fd, data));
  else if (!process.stdout.write(data)) await once(process.stdout, "drain");
}
