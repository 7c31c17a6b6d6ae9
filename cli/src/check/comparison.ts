// One schema reading another's data, with everything that `check` prints about it.
import {
  type Case,
  checkCompatibility,
  type Finding,
  type Fix,
  type RegistryAnswer,
  type Severity,
  type Side,
  toLink,
} from "avro-playground";
import { nameOf, parseSchema, type SchemaFiles } from "../io.js";
import { sidesAsCase } from "../references.js";

/** A witness and a fix cost a pass over the schemas each, so a flood of findings gets them only at its start. */
const EXPLAINED = 50;

export interface Pair {
  title: string;
  writer: SchemaFiles;
  reader: SchemaFiles;
  newer: Side | undefined;
  notRenames?: Case["notRenames"];
  /** Whether the registry makes this comparison too. It knows nothing of consumers. */
  isRegistrys: boolean;
  /** Leaves out findings that are no news, such as a consumer's loss that was accepted earlier. */
  counts?: (finding: Finding) => boolean;
}

export interface Item {
  rule: string;
  severity: Severity;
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

export const fails = ({ severity, allowed }: Item) => severity !== "note" && !allowed;

function caseOf({ writer, reader, newer, notRenames }: Pair, record: string | undefined): Case {
  return { ...sidesAsCase(writer, reader), record, input: record ? "avro" : undefined, newer, notRenames };
}

export async function compare(pair: Pair, allow: string[], site: string): Promise<Comparison> {
  const { title, newer, notRenames, counts = () => true } = pair;
  const result = checkCompatibility({
    writer: parseSchema(pair.writer, { quiet: true }),
    reader: parseSchema(pair.reader, { quiet: true }),
    newer,
    notRenames,
  });
  const findings = result.findings.filter(counts).map((finding, index): Item => {
    const { rule, severity, path, message } = finding;
    // The newer schema is the one being edited.
    const [files, range] =
      newer === "writer" ? [pair.writer, finding.writerRange] : [pair.reader, finding.readerRange];
    const place = {
      file: nameOf(files[(range.reference ?? -1) + 1]?.path ?? ""),
      line: range.line,
      column: range.column,
    };
    const isExplained = (severity !== "note" || finding.rename) && index < EXPLAINED;
    const explanation = isExplained ? { witness: finding.witness, fixes: finding.fixes } : { fixes: [] };
    return {
      rule,
      severity,
      allowed: severity === "loses" && allow.includes(rule),
      path,
      message,
      ...place,
      ...explanation,
    };
  });
  const registry = pair.isRegistrys ? result.registry : undefined;
  const ok = !findings.some(fails) && registry?.accepts !== false;
  const link = ok
    ? undefined
    : await toLink(caseOf(pair, findings.find(fails)?.witness), site).catch(() => undefined);
  return { title, ok, compatible: result.compatible, registry, findings, link };
}
