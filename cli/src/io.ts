// Files and standard streams, with errors that say which file and where.
import { once } from "node:events";
import { createReadStream, fstatSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { AvroError, printable, type Remedy } from "avro-playground";
import { Refusal } from "./command.js";

export interface Text {
  path: string;
  text: string;
  /** Where the text is really from, if it stands in for the file at `path`. */
  takenFrom?: string;
}

export const nameOf = (path: string) => (path === "-" ? "<stdin>" : path);

export const slashed = (path: string) => path.replaceAll(sep, "/");

export function unreadable(path: string, { code, message }: NodeJS.ErrnoException): Refusal {
  const why =
    code === "ENOENT"
      ? "There is no such file."
      : code === "EISDIR"
        ? "This is a folder, not a file."
        : message;
  return new Refusal(printable(`${nameOf(path)}: ${why}`));
}

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 });
  } catch (error) {
    throw unreadable(path, error as Error);
  }
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw unreadable(path, error as Error);
  }
}

export function decoded(path: string, bytes: Buffer): Text {
  try {
    return { path, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Refusal(`${nameOf(path)}: This file is not UTF-8 text. Save it as UTF-8.`);
  }
}

export const readText = async (path: string) => decoded(path, await readBytes(path));

export const readTexts = (paths: string[]) => Promise.all(paths.map(readText));

/** The option with which the user supplies each kind of thing. */
export type Remedies = Record<Remedy, string>;

export const REMEDIES: Remedies = {
  references: "--ref",
  root: "--root",
  framing: "--framing",
  notation: "--from",
};

export const withAdvice = ({ message, remedy }: { message: string; remedy?: Remedy }, options = REMEDIES) =>
  printable(remedy ? `${message} The option for that is ${options[remedy]}.` : message);

/** Runs `action`, and puts the file and the place before any refusal of the library's. */
export async function inFile<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof AvroError)) throw error;
    const place = error.position?.line ? `:${error.position.line}:${error.position.column}` : "";
    throw new Refusal(`${nameOf(path)}${place}: error: ${withAdvice(error)}`);
  }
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
