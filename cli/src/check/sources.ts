// The things other than a folder that `check` can be given. Each is read here, and judged by the engine.
import {
  type Case,
  type CheckReport,
  check,
  checkCase,
  evaluate,
  type FileNames,
  type Level,
  printable,
  versionOrder,
} from "avro-playground";
import { Refusal } from "../command.js";
import { inFile, nameOf, REMEDIES, readTexts, type Text } from "../io.js";
import { folderOf, shareOut, standInsFor, withReferences, withTypes } from "../references.js";
import { readAll } from "../schema-files.js";
import { parseSchema, type Source } from "../source.js";
import { draftAndSource, openWorkspace } from "../workspace-file.js";

export interface Options {
  level?: Level;
  allow: string[];
  brief: boolean;
  cases: boolean;
  base: string[];
  ref: string[];
  "old-ref": string[];
  root?: string;
  "old-root"?: string;
}

/** With no root, a `.proto` is checked whole. Avro has no such root, and so takes its default. */
const WHOLE_FILE = "*";

function namesOf({ paths: [candidate = "", ...paths], references }: Source): FileNames {
  const texts = references.map((file) => (typeof file === "string" ? file : file.text));
  return {
    candidate: nameOf(candidate),
    references: texts.map((text, index) => ({ name: paths[index] ?? "", text })),
  };
}

export async function checkVersions(given: string[], options: Options): Promise<CheckReport> {
  const { level, allow, brief, cases, root } = options;
  const { order, remark } = versionOrder(given);
  const compared = await readTexts(order.map((index) => given[index] as string));
  const [references, oldReferences] = [await readAll(options.ref), await readAll(options["old-ref"])];
  const [older, newest] = [compared.slice(0, -1), compared.at(-1) as Text];
  const source = { ...(await withReferences(newest, references, compared)), root, preferredRoot: WHOLE_FILE };
  // Old versions are as they are, mistakes and all. The new one must be right.
  const candidate = parseSchema(source, { lenient: false, quiet: true });
  const sources: Source[] = [];
  for (const old of older) {
    const { named, fallback } = shareOut(oldReferences, old, older);
    fallback.push(...references.filter((file) => [folderOf(newest), folderOf(file)].includes(folderOf(old))));
    const remedies = { ...REMEDIES, references: "--old-ref", root: "--old-root" };
    const search = { named, fallback, compared, remedies, standIn: standInsFor(old, named, source) };
    sources.push({
      ...(await withTypes(old, search)),
      root: options["old-root"],
      preferredRoot: root ?? WHOLE_FILE,
    });
  }
  const versions = sources.map((old) => parseSchema(old, { quiet: true }));
  const names = { ...namesOf(source), versions: older.map(({ path }) => nameOf(path)) };
  const report = check({ versions, candidate, level, names, allow, brief, cases });
  const shared = source.paths.slice(1).filter((path) => sources.some(({ paths }) => paths.includes(path)));
  const sharing = `Old and new both use ${shared.join(", ")}, so no change there is checked; --old-ref gives the old text.`;
  const unchecked = candidate.typesLeftOut;
  const leftOut = `Only ${candidate.root ?? "its schema"} is checked, and that does not use ${unchecked.slice(0, 8).join(", ")}${unchecked.length > 8 ? " and others" : ""}; --root chooses another type.`;
  const remarks = [remark, shared.length > 0 && sharing, unchecked.length > 0 && leftOut];
  return { ...report, remarks: [...remarks.filter((each) => typeof each === "string"), ...report.remarks] };
}

export function checkOneCase(input: Case, { level, allow, brief, cases, base }: Options): CheckReport {
  if (base.length > 0) throw new Refusal("A case holds both its schemas, so it takes no --base.");
  const errors = evaluate(input).problems.filter(
    ({ severity, kind, tolerated }) => severity === "error" && kind !== "resolution" && !tolerated,
  );
  const lines = errors.map(({ range, message }) => {
    const text =
      range?.reference === undefined ? range?.pane : `${range.pane} reference ${range.reference + 1}`;
    return `${range ? `${text}:${range.line}:${range.column}` : "bytes"}: error: ${printable(message)}`;
  });
  if (lines.length > 0) throw new Refusal(lines.join("\n"));
  return checkCase(input, { level, allow, brief, cases });
}

export async function checkAgainstWorkspace(
  path: string,
  subject: string,
  candidate: string,
  options: Options,
): Promise<CheckReport> {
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
  const { allow, brief, cases } = options;
  const settings = { names: namesOf(source), allow, brief, cases };
  return (await inFile(candidate, () => workspace.check(subject, draft, settings))).report;
}
