import * as wasm from "../../wasm/full.js";
import { ANY, needMembers, optional } from "./arguments.js";
import { NOT_RENAMES } from "./case.js";
import { guarded } from "./engine.js";
import { SCHEMA, type Schema } from "./schema.js";

export interface Finding extends wasm.FindingView {
  /** A record, in Avro JSON, that fails or changes at this place. Worked out when first read. */
  readonly witness: string | undefined;
  /** Edits that remove this finding, best first. Worked out when first read. */
  readonly fixes: wasm.Fix[];
}

export interface Compatibility {
  /** Whether the reader can read everything that the writer can write, by the specification. */
  readonly compatible: boolean;
  readonly findings: Finding[];
  /** What Avro Java's checker, and so Confluent's registry, would answer. Worked out when first read. */
  readonly registry: wasm.RegistryAnswer;
}

export interface SchemaPair {
  writer: Schema;
  reader: Schema;
  /** Puts fixes to the newer schema first, and is the one that the registry parses strictly. */
  newer?: wasm.Side;
  /** Pairs of fields that are unrelated, each as a finding's `rename` has it. */
  notRenames?: [string, string][];
}

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: guarded(compute) };
    return result.value;
  };
}

export function checkCompatibility(pair: SchemaPair): Compatibility {
  const members = { writer: SCHEMA, reader: SCHEMA, newer: ANY, notRenames: optional(NOT_RENAMES) };
  const { writer, reader, newer, notRenames = [] } = needMembers("pair", pair, members);
  const comparison = guarded(() => new wasm.Comparison(writer.handle, reader.handle, newer, notRenames));
  const registry = once(() => comparison.registry());
  const findings = once(() =>
    comparison.findings().map((view, index): Finding => {
      const witness = once(() => comparison.witness(index));
      const fixes = once(() => comparison.fixes(index));
      return {
        ...view,
        get witness() {
          return witness();
        },
        get fixes() {
          return fixes();
        },
      };
    }),
  );
  return {
    compatible: comparison.compatible(),
    get findings() {
      return findings();
    },
    get registry() {
      return registry();
    },
  };
}

/** Every rule that a finding can have. */
export function rules(): wasm.RuleInfo[] {
  return guarded(wasm.rules);
}
