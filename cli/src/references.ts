// Where each of several schemas finds its named types. One must never borrow another's, or a change to a
// shared type would be on both sides, and go unseen.
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { AvroError, type NearbyFile, neededFiles, Schema } from "avro-playground";
import { Refusal } from "./command.js";
import { nameOf, printable, readText, readTexts, type SchemaFiles, type Text, textsOf } from "./io.js";

export const folderOf = ({ path }: Text) => (path === "-" ? undefined : resolve(dirname(path)));

const isSameFile = (first: Text, second: Text) => resolve(first.path) === resolve(second.path);

/** Why the files give no schema, if they do not. */
function faultOf([schema, ...references]: SchemaFiles): AvroError | undefined {
  try {
    Schema.parse(schema.text, { references: textsOf(references), lenient: true })[Symbol.dispose]();
    return undefined;
  } catch (error) {
    if (error instanceof AvroError) return error;
    throw error;
  }
}

/** The `.avsc` files in a schema's folder, and why any others there cannot be read. */
async function schemasBeside(schema: Text): Promise<{ files: Text[]; failures: string[] }> {
  const folder = dirname(schema.path);
  const names = folderOf(schema) ? await readdir(folder).catch(() => []) : [];
  const [files, failures]: [Text[], string[]] = [[], []];
  for (const name of names.filter((name) => /\.avsc$/i.test(name)).sort())
    await readText(join(folder, name)).then(
      (file) => files.push(file),
      (error: Error) => failures.push(error.message),
    );
  return { files, failures };
}

/** A type that is not found may be in a file that is broken. */
function warnOfBroken(files: Text[], failures: string[]): void {
  const broken = files.flatMap((file) => {
    const fault = faultOf([file]);
    return fault?.kind === "syntax" ? [`${file.path}:${fault.position?.line}: ${fault.message}`] : [];
  });
  for (const why of [...failures, ...broken])
    console.error(printable(`warning: No types were taken from ${why}`));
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
  if (!faultOf(given)) return given;
  const { files: all, failures } = await schemasBeside(schema);
  const beside = all.filter((file) => !compared.some((other) => isSameFile(file, other)));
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
    const found: SchemaFiles = [...given, ...needed.map(({ name, text }) => ({ path: name, text }))];
    if (faultOf(found)) warnOfBroken(beside, failures);
    return found;
  } catch (error) {
    if (!(error instanceof AvroError)) throw error;
    throw new Refusal(
      `${nameOf(schema.path)}: error: ${printable(error.message)} Name the one to use with ${option}.`,
    );
  }
}

/** Of the files given with an option, one that lies beside another of the `owners` comes after this one's own folder. */
export function shareOut(given: Text[], schema: Text, owners: Text[]): Pick<Search, "named" | "fallback"> {
  const isOthers = (file: Text) =>
    folderOf(file) !== folderOf(schema) && owners.some((other) => folderOf(other) === folderOf(file));
  return { named: given.filter((file) => !isOthers(file)), fallback: given.filter(isOthers) };
}

export function withReferences(schema: Text, references: Text[], compared: Text[]): Promise<SchemaFiles> {
  return withTypes(schema, { ...shareOut(references, schema, compared), compared, option: "--ref" });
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
