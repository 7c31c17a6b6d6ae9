// Whether new schemas may follow the old ones: the decisions behind `avro-playground check`.
import * as wasm from "../../wasm/full.js";
import {
  ANY,
  COUNT,
  check as checking,
  FLAG,
  listOf,
  NAMED_TEXT,
  need,
  needMembers,
  OBJECT,
  optional,
  TEXT,
} from "./arguments.js";
import { NOT_RENAMES } from "./case.js";
import { guarded } from "./engine.js";
import { SCHEMA, type Schema } from "./schema.js";

export interface Change extends wasm.ReportOptions {
  /** The versions so far, oldest first. */
  versions: Schema[];
  candidate: Schema;
  /** BACKWARD unless given. */
  level?: wasm.Level;
  notRenames?: [string, string][];
  /** What the report calls the files. */
  names?: wasm.FileNames;
}

export const REPORT_OPTIONS = { allow: optional(listOf(TEXT)), brief: optional(FLAG), cases: optional(FLAG) };
const NAMES = {
  candidate: optional(TEXT),
  references: optional(listOf(NAMED_TEXT)),
  versions: optional(listOf(TEXT)),
};
const CHANGE = {
  versions: listOf(SCHEMA),
  candidate: SCHEMA,
  level: ANY,
  notRenames: optional(NOT_RENAMES),
  names: optional(OBJECT),
  ...REPORT_OPTIONS,
};
const FILES = listOf(OBJECT);
const REPOSITORY = {
  files: FILES,
  bases: optional(listOf(OBJECT)),
  level: ANY,
  folder: optional(TEXT),
  name: optional(TEXT),
  ...REPORT_OPTIONS,
};
const FILE = { name: TEXT, text: TEXT, isReference: optional(FLAG), isGarbled: optional(FLAG) };
const VERSIONS = checking(
  "a whole number up to a million",
  (count) => COUNT.holds(count) && Number(count) <= 1e6,
);

/** To the engine, a member that is `undefined` is not the same as one left out. */
export const reportOptions = ({ allow = [], brief = false, cases = false }: wasm.ReportOptions) => ({
  allow,
  brief,
  cases,
});

export function fileNames(names: wasm.FileNames = {}): wasm.FileNames {
  const { candidate, references = [], versions = [] } = needMembers("names", names, NAMES);
  return { candidate, references, versions };
}

export function check(change: Change): wasm.CheckReport {
  const {
    versions,
    candidate,
    level = "BACKWARD",
    notRenames = [],
    names,
  } = needMembers("change", change, CHANGE);
  return guarded(() =>
    wasm.check(
      versions.map(({ handle }) => handle.share()),
      candidate.handle,
      level,
      notRenames,
      fileNames(names),
      reportOptions(change),
    ),
  );
}

/** Checks every file of a folder, against the same folder as it was at each base. */
export function checkRepository(repository: wasm.Repository & wasm.ReportOptions): wasm.CheckReport {
  const {
    bases = [],
    level = "BACKWARD",
    folder = "",
    name,
  } = needMembers("repository", repository, REPOSITORY);
  let size = 0;
  const filesOf = ({ files }: Pick<wasm.Repository, "files">) =>
    files.map((file) => {
      const { name, text, isReference = false, isGarbled = false } = needMembers("file", file, FILE);
      size += text.length;
      return { name, text, isReference, isGarbled };
    });
  const olds = bases.map((base) => {
    const { name, folder } = needMembers("base", base, { name: TEXT, folder: optional(TEXT), files: FILES });
    return { name, folder, files: filesOf(base) };
  });
  const given = { folder, name, level, files: filesOf(repository), bases: olds };
  return guarded(() => wasm.checkRepository(given, Math.min(size, 2 ** 31), reportOptions(repository)));
}

/** Every difference between two versions of a schema, in reading order. */
export function diffSchemas(versions: { before: Schema; after: Schema }): wasm.SchemaChange[] {
  const { before, after } = needMembers("versions", versions, { before: SCHEMA, after: SCHEMA });
  return guarded(() => wasm.diffSchemas(before.handle, after.handle));
}

/** The comparisons that a level calls for when there are this many versions already, newest first. */
export function pairings(level: wasm.Level, versions: number): wasm.Pairing[] {
  return guarded(() => wasm.pairings(level, need("versions", versions, VERSIONS)));
}
