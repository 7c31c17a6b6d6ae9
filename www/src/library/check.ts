// Whether a new schema may follow the old ones: the decision behind `avro-playground check`.
import * as wasm from "../../wasm/full.js";
import { ANY, COUNT, check as checking, listOf, need, needMembers, optional, TEXT } from "./arguments.js";
import { NOT_RENAMES } from "./case.js";
import { guarded } from "./engine.js";
import { SCHEMA, type Schema } from "./schema.js";

export interface Change {
  /** The versions so far, oldest first. */
  versions: Schema[];
  candidate: Schema;
  /** BACKWARD unless given. */
  level?: wasm.Level;
  /** The ids of rules whose losses are deliberate. */
  allow?: string[];
  notRenames?: [string, string][];
}

export const ALLOW = optional(listOf(TEXT));
const MEMBERS = {
  versions: listOf(SCHEMA),
  candidate: SCHEMA,
  level: ANY,
  allow: ALLOW,
  notRenames: optional(NOT_RENAMES),
};
const VERSIONS = checking(
  "a whole number up to a million",
  (count) => COUNT.holds(count) && Number(count) <= 1e6,
);

export function check(change: Change): wasm.CheckView {
  const {
    versions,
    candidate,
    level = "BACKWARD",
    allow = [],
    notRenames = [],
  } = needMembers("change", change, MEMBERS);
  return guarded(() =>
    wasm.check(
      versions.map(({ handle }) => handle.share()),
      candidate.handle,
      level,
      allow,
      notRenames,
    ),
  );
}

/** The comparisons that a level calls for when there are this many versions already, newest first. */
export function pairings(level: wasm.Level, versions: number): wasm.Pairing[] {
  return guarded(() => wasm.pairings(level, need("versions", versions, VERSIONS)));
}
