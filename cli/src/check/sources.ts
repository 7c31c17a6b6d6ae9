// The three things that `check` can be given. Each is read here, and judged by the engine.
import { dirname, join } from "node:path";
import {
  type Case,
  type CheckView,
  check,
  evaluate,
  fromCaseFile,
  fromLink,
  type Level,
  type Report,
  type Side,
  versionOrder,
} from "avro-playground";
import { Refusal } from "../command.js";
import { inFile, nameOf, printable, REMEDIES, readText, readTexts, type Text } from "../io.js";
import { folderOf, shareOut, standInsFor, withReferences, withTypes } from "../references.js";
import { readAll } from "../schema-files.js";
import { parseSchema, type Source, sidesAsCase } from "../source.js";
import { draftAndSource, openWorkspace } from "../workspace-file.js";
import type { Pair } from "./result.js";

export interface Job {
  ok: boolean;
  pairs: Pair[];
  /** What was checked, to follow "passes" or "fails". */
  subject: string;
  remarks: (string | false | undefined)[];
}

export interface Options {
  level?: Level;
  allow: string[];
  ref: string[];
  "old-ref": string[];
  root?: string;
  "old-root"?: string;
}

function pairsOf(
  { comparisons }: CheckView,
  versions: Source[],
  candidate: Source,
  rest: Partial<Case> = {},
): Pair[] {
  return comparisons.map((view) => {
    const old = versions[view.version ?? 0] as Source;
    const [writer, reader] = view.direction === "backward" ? [old, candidate] : [candidate, old];
    const newer: Side = view.direction === "backward" ? "reader" : "writer";
    const title = `${nameOf(reader.paths[0] ?? "")} reading what ${nameOf(writer.paths[0] ?? "")} wrote`;
    return {
      title,
      view,
      edited: candidate,
      case: () => ({ ...sidesAsCase(writer, reader), newer, ...rest }),
    };
  });
}

export async function historyJob(given: string[], options: Options): Promise<Job> {
  const { level = "BACKWARD", allow, root } = options;
  const { order, remark } = versionOrder(given);
  const compared = await readTexts(order.map((index) => given[index] as string));
  const [references, oldReferences] = [await readAll(options.ref), await readAll(options["old-ref"])];
  const [older, newest] = [compared.slice(0, -1), compared.at(-1) as Text];
  const source = { ...(await withReferences(newest, references, compared)), root };
  // Old versions are as they are, mistakes and all. The new one must be right.
  const candidate = parseSchema(source, { lenient: false });
  const sources: Source[] = [];
  for (const old of older) {
    const { named, fallback } = shareOut(oldReferences, old, older);
    fallback.push(...references.filter((file) => [folderOf(newest), folderOf(file)].includes(folderOf(old))));
    const remedies = { ...REMEDIES, references: "--old-ref", root: "--old-root" };
    const search = { named, fallback, compared, remedies, standIn: standInsFor(old, named, source) };
    sources.push({ ...(await withTypes(old, search)), root: options["old-root"], preferredRoot: root });
  }
  const versions = sources.map((old) => parseSchema(old, { quiet: true }));
  const result = check({ versions, candidate, level, allow });
  const shared = source.paths.slice(1).filter((path) => sources.some(({ paths }) => paths.includes(path)));
  const sharing = `Old and new both use ${shared.join(", ")}, so no change there is checked; --old-ref gives the old text.`;
  const unchecked = candidate.typesLeftOut;
  const leftOut = `Only ${candidate.root ?? "its schema"} is checked, and that does not use ${unchecked.slice(0, 8).join(", ")}${unchecked.length > 8 ? " and others" : ""}; --root chooses another type.`;
  return {
    ok: result.ok,
    pairs: pairsOf(result, sources, source),
    subject: `${nameOf(newest.path)} under ${level}`,
    remarks: [result.refusal, remark, shared.length > 0 && sharing, unchecked.length > 0 && leftOut],
  };
}

/** A side of a case, with only the references that it uses: a list that both share may suit just one. */
function sideOf(input: Case, report: Report, side: Side): Source {
  const { contents, name: root } = report[side] ?? report.writer;
  const hasOwnText = side === "reader" && input.reader?.trim();
  const all = (side === "reader" ? input.readerReferences : undefined) ?? input.references ?? [];
  const used = [...all.entries()].filter(([index]) => contents.files[index + 1]?.isUsed);
  return {
    text: hasOwnText ? (input.reader as string) : input.writer,
    name: hasOwnText ? input.readerName : input.writerName,
    references: used.map(([, file]) => file),
    root: root === contents.defaultRoot ? undefined : root,
    paths: [side, ...used.map(([index]) => `${side} reference ${index + 1}`)],
  };
}

/** With no level, a case asks only whether its reader reads its writer's data. */
export async function caseJob(address: string, { level, allow }: Options): Promise<Job> {
  const isLink = /#v\d+(:|%3A)/i.test(address) || /^https?:/.test(address);
  const input = isLink
    ? await fromLink(address)
    : await inFile(address, async () => fromCaseFile((await readText(address)).text));
  const report = evaluate(input);
  const errors = report.problems.filter(
    ({ severity, kind, tolerated }) => severity === "error" && kind !== "resolution" && !tolerated,
  );
  const lines = errors.map(({ range, message }) => {
    const text =
      range?.reference === undefined ? range?.pane : `${range.pane} reference ${range.reference + 1}`;
    return `${range ? `${text}:${range.line}:${range.column}` : "bytes"}: error: ${printable(message)}`;
  });
  if (lines.length > 0) throw new Refusal(lines.join("\n"));
  const { newer, notRenames } = input;
  if (level && !newer)
    throw new Refusal("This case does not say which schema is the newer, so --level has no meaning for it.");
  const [writer, reader] = [sideOf(input, report, "writer"), sideOf(input, report, "reader")];
  const [old, candidate] = newer === "writer" ? [reader, writer] : [writer, reader];
  const parsed = (source: Source) => parseSchema(source, { quiet: source === reader && !input.reader });
  const asked = level ?? (newer === "writer" ? "FORWARD" : "BACKWARD");
  const result = check({
    versions: [parsed(old)],
    candidate: parsed(candidate),
    level: asked,
    allow,
    notRenames,
  });
  return {
    ok: result.ok,
    pairs: pairsOf(result, [old], candidate, { notRenames, ...(!newer && { newer }) }),
    subject: level ? `The case under ${level}` : "The case",
    remarks: [result.refusal],
  };
}

export async function workspaceJob(
  path: string,
  subject: string,
  candidate: string,
  options: Options,
): Promise<Job> {
  const workspace = await openWorkspace(path);
  const [draft, source] = await draftAndSource(candidate, options, true);
  // A misspelt subject would have no versions and no consumers, and so pass.
  const { versions } = await inFile(path, () => workspace.subject(subject));
  if (versions.every(({ deleted }) => deleted))
    throw new Refusal(
      printable(
        `${path}: error: \`${subject}\` has no versions, so there is nothing to check against. If the name is right, import or propose its first version.`,
      ),
    );
  const { ok, review, comparisons } = await inFile(candidate, () =>
    workspace.check(subject, draft, options.allow),
  );
  const pairs = [...review.versions, ...review.consumers].map(({ title, case: input }, index): Pair => {
    const references = (input.newer === "reader" && input.readerReferences) || input.references || [];
    const named = references.map((file, index) => {
      if (typeof file !== "string") return join(dirname(candidate), file.name);
      return source.paths.slice(1)[source.references.indexOf(file)] ?? `${candidate} reference ${index + 1}`;
    });
    return {
      title,
      view: comparisons[index] as Pair["view"],
      edited: { paths: [candidate, ...named] },
      case: () => input,
    };
  });
  return {
    ok,
    pairs,
    subject: `${nameOf(candidate)} for ${subject} under ${review.inForce.level}`,
    remarks: [review.judgement === "acceptable" ? review.registry.message : review.summary],
  };
}
