// Where each of several schemas finds its named types. One must never borrow another's, or a change to a
// shared type would be on both sides, and go unseen.
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { AvroError, type NearbyFile, neededFiles, Schema } from "avro-playground";
import { Refusal } from "./command.js";
import { nameOf, printable, readText, readTexts, type SchemaFiles, type Text, textsOf } from "./io.js";

export const folderOf = ({ path }: Text) => (path === "-" ? undefined : resolve(dirname(path)));

const isSameFile = (first: Text, second: Text) => resolve(first.path) === resolve(second.path);

function isUsable([schema, ...references]: SchemaFiles): boolean {
  try {
    Schema.parse(schema.text, { references: textsOf(references), lenient: true })[Symbol.dispose]();
    return true;
  } catch {
    return false;
  }
}

/** A file that cannot be read defines nothing, and the type that it should have is then reported as unknown. */
async function schemasBeside(schema: Text): Promise<Text[]> {
  const folder = dirname(schema.path);
  const names = folderOf(schema) ? await readdir(folder).catch(() => []) : [];
  const found: Text[] = [];
  for (const name of names.filter((name) => /\.avsc$/i.test(name)).sort())
    await readText(join(folder, name)).then(
      (file) => found.push(file),
      () => {},
    );
  return found;
}

interface Search {
  /** Used whatever the folder has. */
  named: Text[];
  /** Used for a type that the folder lacks, and to choose between two of the folder's files. */
  fallback: Text[];
  /** The schemas that are being compared, which are no source of types for each other. */
  compared: Text[];
  /** The option with which to say which file is meant. */
  option: string;
}

/** The schema, with the files that define its types. */
export async function withTypes(
  schema: Text,
  { named, fallback, compared, option }: Search,
): Promise<SchemaFiles> {
  const given: SchemaFiles = [schema, ...named];
  if (isUsable(given)) return given;
  const beside = (await schemasBeside(schema)).filter(
    (file) => !compared.some((other) => isSameFile(file, other)),
  );
  const at =
    (distance: number) =>
    ({ path, text }: Text): NearbyFile => ({ name: path, text, distance });
  const files = [
    ...fallback.filter((file) => folderOf(file) === folderOf(schema)).map(at(0)),
    ...beside.map(at(1)),
    ...fallback.map(at(2)),
  ];
  try {
    const needed = neededFiles(schema.text, { files, references: textsOf(named) });
    return [...given, ...needed.map(({ name, text }) => ({ path: name, text }))];
  } catch (error) {
    if (!(error instanceof AvroError)) throw error;
    throw new Refusal(
      `${nameOf(schema.path)}: error: ${printable(error.message)} Name the one to use with ${option}.`,
    );
  }
}

/** Of the `--ref` files, one that lies beside another of the `compared` schemas is that one's before it is this one's. */
export function withReferences(schema: Text, references: Text[], compared: Text[]): Promise<SchemaFiles> {
  const isOthers = (file: Text) =>
    folderOf(file) !== folderOf(schema) && compared.some((other) => folderOf(other) === folderOf(file));
  const named = references.filter((file) => !isOthers(file));
  return withTypes(schema, { named, fallback: references.filter(isOthers), compared, option: "--ref" });
}

export type Sides = [writer: SchemaFiles, reader?: SchemaFiles];

/** A writer and perhaps a reader, each with its own types. */
export async function readSides(schemas: Text[], referencePaths: string[]): Promise<Sides> {
  const references = await readTexts(referencePaths);
  return Promise.all(schemas.map((schema) => withReferences(schema, references, schemas))) as Promise<Sides>;
}

/** The schemas' part of a case. */
export function sidesAsCase([writer, ...references]: SchemaFiles, reader?: SchemaFiles) {
  const [own, theirs] = [textsOf(references), textsOf(reader?.slice(1) ?? references)];
  return {
    writer: writer.text,
    reader: reader?.[0].text,
    references: own.length > 0 ? own : undefined,
    readerReferences: JSON.stringify(own) === JSON.stringify(theirs) ? undefined : theirs,
  };
}
