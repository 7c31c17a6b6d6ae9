// The engine's comparisons as `check` prints them: each with its files, and a link to the failing case.
import {
  type Case,
  type Fix,
  type PairView,
  type RegistryAnswer,
  type Severity,
  toLink,
} from "avro-playground";
import { pathAt, type Source } from "../source.js";

export interface Pair {
  title: string;
  view: PairView;
  /** The newer schema's files, since that is the one being edited. */
  edited: Pick<Source, "paths">;
  case: () => Case;
}

export interface Item {
  rule: string;
  severity: Severity;
  fails: boolean;
  allowed: boolean;
  path: string;
  message: string;
  file: string;
  line: number;
  column: number;
  witness?: string;
  fixes: Fix[];
}

export interface Comparison {
  title: string;
  ok: boolean;
  compatible: boolean;
  registry?: RegistryAnswer;
  findings: Item[];
  /** Opens the failing case. */
  link?: string;
}

export async function comparisonOf(
  { title, view, edited, case: input }: Pair,
  site: string,
): Promise<Comparison> {
  const { ok, compatible, registry, direction } = view;
  const findings = view.findings.map(({ finding, fails, allowed, witness, fixes }): Item => {
    const { rule, severity, path, message } = finding;
    const range = direction === "forward" ? finding.writerRange : finding.readerRange;
    const place = { file: pathAt(edited, range), line: range.line, column: range.column };
    return { rule, severity, fails, allowed, path, message, ...place, witness, fixes };
  });
  const record = findings.find(({ fails }) => fails)?.witness;
  const link = ok
    ? undefined
    : await toLink({ ...input(), record, input: record ? "avro" : undefined }, site).catch(() => undefined);
  return { title, ok, compatible, registry, findings, link };
}
