// Where each of several schemas finds its named types. One must never borrow another's, or a change to a
// shared type would be on both sides, and go unseen.
import { basename, dirname, relative, resolve, sep } from "node:path";
import { AvroError, evaluate, type NamedText, neededFiles, printable, type Schema } from "avro-playground";
import { Refusal } from "./command.js";
import { nameOf, REMEDIES, type Remedies, readText, slashed, type Text, withAdvice } from "./io.js";
import { filesBeside, importedBy, importedPaths, readAll } from "./schema-files.js";
import { attempt, parseSchema, type Source } from "./source.js";

export const folderOf = ({ path }: Text) => (path === "-" ? undefined : resolve(dirname(path)));

export interface Search {
  /** Used whatever the folder has. */
  named: Text[];
  /** Used for a type that the folder lacks, and to choose between two of the folder's files. */
  fallback: Text[];
  /** The schemas that are being compared, which are no source of types for each other. */
  compared: Text[];
  /** Gives what to take in a file's place. */
  standIn?: (file: Text) => Text;
  remedies?: Remedies;
}

/** `ranks` are groups of files, each of which is looked in only for what those before it lack. */
export async function sourceAmong(
  schema: Text,
  ranks: Text[][],
  { compared, standIn = (file) => file, remedies }: Search,
): Promise<Source> {
  const named = ({ path, text }: Text): NamedText => ({
    name: slashed(relative(dirname(schema.path), path)),
    text,
  });
  const seen = new Set([schema, ...compared].map(({ path }) => resolve(path)));
  const given = ranks.map((files) =>
    files.filter(({ path }) => !seen.has(resolve(path)) && seen.add(resolve(path))).map(standIn),
  );
  const all = [...given, await importedBy([schema, ...given.flat()], standIn)];
  const files = new Map(
    all.flatMap((files, rank) => files.map((file) => [{ ...named(file), rank }, file] as const)),
  );
  const name = basename(schema.path);
  let needed: Text[];
  try {
    needed =
      files.size > 0
        ? neededFiles({ name, text: schema.text }, [...files.keys()]).map((file) => files.get(file) as Text)
        : [];
  } catch (error) {
    throw error instanceof AvroError
      ? new Refusal(`${nameOf(schema.path)}: error: ${withAdvice(error, remedies)}`)
      : error;
  }
  const common = {
    text: schema.text,
    paths: [schema, ...needed].map(({ path, takenFrom }) => takenFrom ?? path),
    remedies,
  };
  // Where names change nothing they are left out, so that a link does not give them away.
  const bare = { ...common, references: needed.map(({ text }) => text) };
  const hasImports = [schema, ...needed].some((file) => importedPaths(file).length > 0);
  const needsNames = hasImports || (needed.length > 0 && (namesItsFiles(schema) || lacksTypes(bare)));
  return needsNames ? { ...common, name, references: needed.map(named) } : bare;
}

const syntaxes = new WeakMap<Text, string | undefined>();

/** Each answer costs an evaluation, and one search asks several times. */
function namesItsFiles(file: Text): boolean {
  if (!syntaxes.has(file))
    syntaxes.set(file, evaluate({ writer: file.text }).writer.contents.files[0]?.syntax);
  return ["idl", "proto"].includes(syntaxes.get(file) ?? "");
}

function lacksTypes(source: Source): boolean {
  const result = attempt(source);
  return result instanceof AvroError && result.remedy !== "root";
}

/**
 * The schema, with the files that define its types. Its own folder is read only if it needs more, and
 * never for IDL or a `.proto`, which name the files that they need.
 */
export async function withTypes(schema: Text, search: Search): Promise<Source> {
  const { named, fallback } = search;
  const given = await sourceAmong(schema, [named], search);
  if (!lacksTypes(given)) return given;
  const { files, failures } = namesItsFiles(schema) ? { files: [], failures: [] } : await filesBeside(schema);
  const near = fallback.filter((file) => folderOf(file) === folderOf(schema));
  const found = await sourceAmong(schema, [named, near, files, fallback], search);
  const result = attempt(found);
  for (const why of result instanceof AvroError && result.remedy === "references" ? failures : [])
    console.error(printable(`warning: No types were taken from ${why}`));
  return found;
}

const sharedLength = (first: string[], second: string[]) =>
  [...first, sep].findIndex((part, index) => part !== second[index]);

/** How many folders, from the top, two files have in common. */
function sharedDepth(first: Text, second: Text): number {
  const [own = [], theirs = []] = [first, second].map((file) => folderOf(file)?.split(sep));
  return sharedLength(own, theirs);
}

/** Of the files given with an option, one that is nearer to another of the `owners` comes after this one's own folder. */
export function shareOut(given: Text[], schema: Text, owners: Text[]): Pick<Search, "named" | "fallback"> {
  const isOthers = (file: Text) =>
    owners.some((other) => sharedDepth(other, file) > sharedDepth(schema, file));
  return { named: given.filter((file) => !isOthers(file)), fallback: given.filter(isOthers) };
}

/**
 * An old version's imports can lead to the new one's own files. Then the file among `given` whose path ends most
 * like such a file's stands in for it.
 */
export function standInsFor(old: Text, given: Text[], newer: Source): Search["standIn"] {
  if (given.length === 0 || !namesItsFiles(old)) return undefined;
  const taken = new Set(newer.paths.map((path) => resolve(path)));
  const backwards = ({ path }: Text) => resolve(path).split(sep).reverse();
  return (file) => {
    if (!taken.has(resolve(file.path))) return file;
    const likeness = (other: Text) => sharedLength(backwards(file), backwards(other));
    const most = Math.max(1, ...given.map(likeness));
    const [first, ...rest] = given.filter((other) => likeness(other) === most);
    const rival = rest.find(({ text }) => text !== first?.text);
    if (rival)
      throw new Refusal(
        `error: Both ${first?.path} and ${rival.path} could be the old ${file.path}. Give only one.`,
      );
    return first ? { path: file.path, text: first.text, takenFrom: first.path } : file;
  };
}

export function withReferences(schema: Text, references: Text[], compared: Text[]): Promise<Source> {
  return withTypes(schema, { ...shareOut(references, schema, compared), compared });
}

interface SchemaOptions {
  ref: string[];
  root?: string;
}

interface ReaderOptions {
  "reader-ref": string[];
  "reader-root"?: string;
}

export async function readSource(path: string, { ref, root }: SchemaOptions): Promise<Source> {
  const schema = await readText(path);
  return { ...(await withReferences(schema, await readAll(ref), [schema])), root };
}

export async function loadSchema(
  path: string,
  options: SchemaOptions,
  { lenient = true } = {},
): Promise<Schema> {
  return parseSchema(await readSource(path, options), { lenient });
}

/** A writer and perhaps a reader, each with its own types. */
export async function sidesOf(
  compared: Text[],
  options: SchemaOptions & ReaderOptions,
): Promise<[writer: Source, reader?: Source]> {
  const { ref, root, "reader-ref": readerRef, "reader-root": readerRoot } = options;
  const references = await readAll(ref);
  const [written, read] = compared as [Text, Text?];
  if (!read && (readerRef.length > 0 || readerRoot))
    throw new Refusal("--reader-ref and --reader-root need a reader schema.");
  const writer = { ...(await withReferences(written, references, compared)), root };
  if (!read) return [writer];
  const search =
    readerRef.length > 0
      ? { named: await readAll(readerRef), fallback: [] }
      : shareOut(references, read, compared);
  const remedies = { ...REMEDIES, references: "--reader-ref", root: "--reader-root" };
  return [
    writer,
    { ...(await withTypes(read, { ...search, compared, remedies })), root: readerRoot, preferredRoot: root },
  ];
}
