// Reads a folder's schema files, as they are and as they were at each base, for the engine to judge.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type CheckReport, checkRepository, printable, type RepositoryFile } from "avro-playground";
import { isSchemaName, Refusal } from "../command.js";
import { nameOf, slashed, unreadable } from "../io.js";
import { expanded, importedPaths, namesBeside, schemasUnder } from "../schema-files.js";
import { Commit, listedSchemas, unignoredSchemas } from "./git.js";
import type { Options } from "./sources.js";

/** A folder, or one file in it. The file's bytes have been read already, since it may be standard input. */
export interface Target {
  path: string;
  bytes?: Buffer;
}

type Read = (names: string[]) => Promise<(Buffer | undefined)[]>;

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

const nameFrom = (folder: string, path: string) =>
  slashed(relative(realpathSync(folder), realpathSync(path))) || ".";

/** Git lists a file that has been deleted, and an import can name one that never was. */
function fromDisk(folder: string): Read {
  const read = (path: string) => {
    try {
      return readFileSync(path);
    } catch (error) {
      if (["ENOENT", "ENOTDIR", "EISDIR"].includes(String((error as NodeJS.ErrnoException).code)))
        return undefined;
      throw unreadable(path, error as Error);
    }
  };
  return async (names) => names.map((name) => read(resolve(folder, name)));
}

/** What git does not hold, such as a download or a submodule, has only its present text. */
function fromCommit(commit: Commit, folder: string): Read {
  return async (names) => {
    const old = await commit.read(names);
    const present = await fromDisk(folder)(names.filter((_, index) => !old[index]));
    return old.map((bytes) => bytes ?? present.shift());
  };
}

/** The files of these names, with all that they import. */
async function gather(read: Read, checked: string[], references: string[]): Promise<RepositoryFile[]> {
  const [own, seen, files] = [new Set(checked), new Set([...checked, ...references]), [] as RepositoryFile[]];
  const decoder = new TextDecoder();
  for (let names = [...seen]; names.length > 0; ) {
    const found = (await read(names)).flatMap((bytes, index) => {
      const name = names[index] as string;
      return bytes
        ? { name, text: decoder.decode(bytes), isReference: !own.has(name), isGarbled: !isUtf8(bytes) }
        : [];
    });
    for (const file of found) files.push(file);
    const imported = found.flatMap(({ name, text }) => importedPaths({ path: name, text }));
    names = imported
      .filter((places) => !places.some((name) => own.has(name)))
      .flat()
      .filter((name) => !seen.has(name) && seen.add(name));
  }
  return files;
}

async function schemasIn(folder: string): Promise<string[]> {
  const walked = async () => (await schemasUnder(folder)).map((path) => slashed(relative(folder, path)));
  return (await unignoredSchemas(folder)) ?? walked();
}

function noSchemas(folder: string): Refusal {
  const why =
    "This folder has no .avsc, .avdl, .avpr or .proto files, but for any that git ignores. Give the folder that holds the schemas.";
  return new Refusal(printable(`${folder}: error: ${why}`));
}

class Reader {
  readonly folder: string;
  /** The references for which there is no old text. */
  readonly unversioned = new Set<string>();
  /** The one file that is checked, if not all are. */
  readonly #only: string | undefined;
  readonly #target: Target;
  readonly #options: Options;

  constructor(target: Target, options: Options) {
    [this.#target, this.#options] = [target, options];
    this.folder = target.bytes ? dirname(target.path) : target.path;
    this.#only = target.bytes && basename(nameOf(target.path));
  }

  /** One file is checked with the types of those beside it. */
  #gather(read: Read, names: string[], references: string[]): Promise<RepositoryFile[]> {
    if (!this.#only) return gather(read, names, references);
    const [own, beside] = [
      names.filter((name) => name === this.#only),
      names.filter((name) => !name.includes("/")),
    ];
    return gather(read, own, [...beside, ...references]);
  }

  async #references(folder: string, paths: string[]): Promise<string[]> {
    const files = await expanded(paths);
    for (const path of files)
      if (!existsSync(path)) throw unreadable(path, { code: "ENOENT" } as NodeJS.ErrnoException);
    return files.map((path) => nameFrom(folder, path));
  }

  /** The files of `folder`, but for those in any of the `others` that lies inside it. */
  async #filesOf(folder: string, references: string[], others: string[]): Promise<RepositoryFile[]> {
    const inner = others.map((other) => `${nameFrom(folder, other)}/`);
    const names = (await schemasIn(folder)).filter((name) => !inner.some((start) => name.startsWith(start)));
    const files = await this.#gather(fromDisk(folder), names, await this.#references(folder, references));
    if (files.every(({ isReference }) => isReference) && !this.#only) throw noSchemas(folder);
    return files;
  }

  async present(): Promise<RepositoryFile[]> {
    const { base, ref } = this.#options;
    if (!this.#only) return this.#filesOf(this.folder, ref, base.filter(isFolder));
    const read: Read = async (names) =>
      (await fromDisk(this.folder)(names)).map((bytes, index) =>
        names[index] === this.#only ? this.#target.bytes : bytes,
      );
    return gather(
      read,
      [this.#only],
      [...(await namesBeside(this.#target.path)), ...(await this.#references(this.folder, ref))],
    );
  }

  async atFolder(base: string): Promise<RepositoryFile[]> {
    const { ref, "old-ref": oldRef } = this.#options;
    if (nameFrom(this.folder, base) === ".")
      throw new Refusal(
        printable(
          `error: The base ${base} is the folder that is checked. Give the old files' folder, or a git ref.`,
        ),
      );
    if (!/^\.{0,2}[\\/]/.test(base) && (await new Commit(this.folder, base).exists()))
      throw new Refusal(
        printable(
          `error: ${base} is both a folder and a git ref. Write ./${base} for the folder, or ${base}^0 for the ref.`,
        ),
      );
    // A reference inside the folder has its old text inside the base.
    const outer =
      oldRef.length > 0
        ? oldRef
        : ref.filter((path) => !existsSync(path) || nameFrom(this.folder, path).startsWith(".."));
    if (oldRef.length === 0) for (const path of outer) this.unversioned.add(path);
    return this.#filesOf(base, outer, [this.folder]);
  }

  async atCommit(commit: Commit, present: Promise<RepositoryFile[]>): Promise<RepositoryFile[]> {
    const { folder } = this;
    const names = await commit.schemasIn(".");
    if (!names) throw new Refusal(`error: ${await commit.whyUnreadable()}`);
    const [known, files] = [new Set(names), await present];
    const references = await this.#references(folder, this.#options["old-ref"]);
    for (const path of references.length > 0 ? [] : this.#options.ref) {
      const name = nameFrom(folder, path);
      const [old = [], now] = await Promise.all([commit.schemasIn(name), listedSchemas(folder, name)]);
      const isHeld = old.length > 0 || now?.length;
      if (!isHeld) this.unversioned.add(path);
      references.push(...(isHeld ? old : await this.#references(folder, [path])));
    }
    // A file that seems new may have been moved from another folder.
    for (const name of references) known.add(name);
    if (files.some(({ name }) => !known.has(name)))
      for (const name of await commit.schemasAnywhere())
        if (!existsSync(join(folder, name))) references.push(name);
    return this.#gather(fromCommit(commit, folder), names, references);
  }
}

export async function checkFolder(target: Target, options: Options): Promise<CheckReport> {
  const { base: given, level, allow, brief, cases } = options;
  const reader = new Reader(target, options);
  const file = given.find((base) => existsSync(base) && isSchemaName(base) && !isFolder(base));
  if (file)
    throw new Refusal(
      printable(
        `error: --base takes a git ref or a folder. To compare two files, run \`check ${file} NEW\`.`,
      ),
    );
  const commits = given.map((base) => (isFolder(base) ? undefined : new Commit(reader.folder, base)));
  const present = reader.present();
  const olds = given.map(async (name, index) => {
    const commit = commits[index];
    if (commit) return { name, files: await reader.atCommit(commit, present) };
    return { name, folder: slashed(name), files: await reader.atFolder(name) };
  });
  const [files, isAhead, ...bases] = await Promise.all([present, commits.at(-1)?.isAhead(), ...olds]);
  const [folder, name] = [slashed(reader.folder), nameOf(target.path)];
  const report = checkRepository({ folder, name, files, bases, level, allow, brief, cases });
  if (isAhead && report.changes.length + report.schemas.length + report.mistakes.length > 0)
    report.remarks.push(
      `${given.at(-1)} has commits that this branch lacks, and any change of theirs shows here as undone; merge or rebase first.`,
    );
  if (reader.unversioned.size > 0)
    report.remarks.push(
      `Old and new both use ${[...reader.unversioned].join(", ")}, so no change there is checked; --old-ref gives the old files.`,
    );
  if (report.mistakes.some(({ remedy }) => remedy === "references"))
    report.remarks.push("To take types from another folder, give it with --ref.");
  return report;
}
