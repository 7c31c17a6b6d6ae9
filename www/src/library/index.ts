/// <reference lib="esnext.disposable" preserve="true" />
// The package's entry. `docs/library.md` is its manual.
import type { InitInput } from "../../wasm/full.js";
import { check as checking, need, optional } from "./arguments.js";
import { loadEngine } from "./engine.js";

export type {
  Action,
  Advice,
  Case,
  CheckReport,
  ContainerHeader,
  Decoded,
  Dialect,
  Draft,
  ErrorKind,
  FileNames,
  Fingerprints,
  Fix,
  FormatSize,
  Framing,
  InputDialect,
  Level,
  LogEntry,
  Mode,
  Notation,
  Outcome,
  PairView,
  Position,
  Problem,
  Range,
  RegistryAnswer,
  Remedy,
  ReportOptions,
  Repository,
  RepositoryFile,
  Review,
  RoundTrip,
  SchemaChange,
  SchemaText,
  Severity,
  Side,
} from "../../wasm/full.js";
export { caseInUse } from "./case.js";
export { type Change, check, checkRepository, diffSchemas, pairings } from "./check.js";
export { type Compatibility, checkCompatibility, type Finding, rules } from "./compatibility.js";
export { type ContainerEvent, readContainer, writeContainer } from "./container.js";
export { AvroError } from "./errors.js";
export {
  checkCase,
  decodeMessages,
  evaluate,
  messageInFile,
  otherFormats,
  type Report,
  roundTrip,
} from "./evaluate.js";
export {
  entryFiles,
  importPlaces,
  importsOf,
  type NamedText,
  type NearbyFile,
  neededFiles,
  versionOrder,
} from "./files.js";
export { fromCaseFile, fromLink, isCaseFile, toCaseFile, toLink } from "./links.js";
export { type FormatOptions, formatReport, type ReportFormat } from "./report/format.js";
export { printable } from "./report/printable.js";
export { Resolver, Schema } from "./schema.js";
export { LEVELS, MODES } from "./settings.js";
export { Workspace } from "./workspace.js";

/** Loads the engine, once. It finds its own WebAssembly file unless given a URL, bytes or a module. */
export async function init(wasm?: InitInput): Promise<void> {
  need(
    "wasm",
    wasm,
    optional(
      checking("a URL, bytes or a module", (value) => typeof value === "string" || typeof value === "object"),
    ),
  );
  const own = new URL("./engine.wasm", import.meta.url);
  // Asking for the module by name, rather than importing it, keeps bundlers from trying to include it.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const isFile = !wasm && files && own.protocol === "file:";
  return isFile ? loadEngine(() => files.readFile(own), true) : loadEngine(() => wasm ?? own);
}
