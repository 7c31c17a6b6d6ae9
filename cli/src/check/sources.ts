// The three things that `check` can be given, each as pairs of schemas to compare.
import {
  type Case,
  type Draft,
  evaluate,
  type Finding,
  fromCaseFile,
  fromLink,
  type Level,
  pairings,
  type Schema,
  versionOrder,
} from "avro-playground";
import { Refusal } from "../command.js";
import {
  inFile,
  nameOf,
  parseSchema,
  printable,
  readText,
  readTexts,
  type SchemaFiles,
  type Text,
  textsOf,
} from "../io.js";
import { folderOf, shareOut, withReferences, withTypes } from "../references.js";
import { draftOf, openWorkspace } from "../workspace-file.js";
import type { Pair } from "./comparison.js";

export interface Job {
  pairs: Pair[];
  /** What was checked, to follow "passes" or "fails". */
  subject: string;
  /** A reason to fail that no comparison shows. */
  refusal?: string;
  remark?: string;
}

function pairsFor(level: Level, versions: SchemaFiles[], candidate: SchemaFiles): Pair[] {
  return pairings(level, versions.length).map(({ index, direction }) => {
    const old = versions[index] as SchemaFiles;
    const [writer, reader] = direction === "backward" ? [old, candidate] : [candidate, old];
    const newer = direction === "backward" ? "reader" : "writer";
    return {
      title: `${nameOf(reader[0].path)} reading what ${nameOf(writer[0].path)} wrote`,
      writer,
      reader,
      newer,
      isRegistrys: true,
    };
  });
}

/** A reason to fail even where the level compares nothing. */
function refusalOf(candidate: Schema): string | undefined {
  const problem = candidate.problems.find(({ refusedByRegistry }) => refusedByRegistry);
  return problem && `The registry refuses the schema itself. ${problem.message}`;
}

export async function historyJob(
  given: string[],
  level: Level,
  referencePaths: string[],
  oldReferencePaths: string[],
): Promise<Job> {
  const { order, remark } = versionOrder(given);
  const compared = await readTexts(order.map((index) => given[index] as string));
  const [references, oldReferences] = [await readTexts(referencePaths), await readTexts(oldReferencePaths)];
  const older = compared.slice(0, -1);
  const newest = compared.at(-1) as Text;
  const candidate = await withReferences(newest, references, compared);
  // Old versions are as they are, mistakes and all. The new one must be right.
  const refusal = refusalOf(parseSchema(candidate, { lenient: false }));
  const versions: SchemaFiles[] = [];
  for (const old of older) {
    const { named, fallback } = shareOut(oldReferences, old, older);
    fallback.push(...references.filter((file) => [folderOf(newest), folderOf(file)].includes(folderOf(old))));
    const version = await withTypes(old, { named, fallback, compared, option: "--old-ref" });
    parseSchema(version, { quiet: true, option: "--old-ref" });
    versions.push(version);
  }
  const shared = candidate
    .slice(1)
    .filter(({ path }) => versions.some((files) => files.some((file) => file.path === path)));
  const remarks = [
    remark,
    shared.length > 0 &&
      `Old and new both use ${shared.map(({ path }) => path).join(", ")}, so no change there is checked; --old-ref gives the old text.`,
  ];
  return {
    pairs: pairsFor(level, versions, candidate),
    subject: `${nameOf(newest.path)} under ${level}`,
    refusal,
    remark: remarks.filter(Boolean).join(" "),
  };
}

function sides(input: Case, [writerName, readerName]: [string, string]): [SchemaFiles, SchemaFiles] {
  const files = (path: string, text: string, references: string[] = []): SchemaFiles => [
    { path, text },
    ...references.map((text, index) => ({ path: `${path} reference ${index + 1}`, text })),
  ];
  return [
    files(writerName, input.writer, input.references),
    files(
      readerName,
      input.reader?.trim() ? input.reader : input.writer,
      input.readerReferences ?? input.references,
    ),
  ];
}

/** With no level, a case asks only whether its reader reads its writer's data. */
export async function caseJob(source: string, level: Level | undefined): Promise<Job> {
  const isLink = /#v\d+(:|%3A)/i.test(source) || /^https?:/.test(source);
  const input = isLink
    ? await fromLink(source)
    : await inFile(source, async () => fromCaseFile((await readText(source)).text));
  const [writer, reader] = sides(input, ["writer", "reader"]);
  for (const schema of [writer, reader])
    parseSchema(schema, { lenient: false, quiet: schema === reader && !input.reader });
  const errors = evaluate(input).problems.filter(
    ({ severity, kind, tolerated }) => severity === "error" && kind !== "resolution" && !tolerated,
  );
  if (errors.length > 0)
    throw new Refusal(
      errors
        .map(
          ({ range, message }) =>
            `${range ? `${range.pane}:${range.line}:${range.column}` : "bytes"}: error: ${printable(message)}`,
        )
        .join("\n"),
    );
  if (level && !input.newer)
    throw new Refusal("This case does not say which schema is the newer, so --level has no meaning for it.");
  const [old, candidate] = input.newer === "writer" && level ? [reader, writer] : [writer, reader];
  const pairs = pairsFor(level ?? "BACKWARD", [old], candidate).map((pair) => ({
    ...pair,
    newer: level ? pair.newer : input.newer,
    notRenames: input.notRenames,
  }));
  const refusal = refusalOf(parseSchema(input.newer === "writer" ? writer : reader, { quiet: true }));
  return { pairs, subject: level ? `The case under ${level}` : "The case", refusal };
}

/** The files beside a candidate are what it is built with, whatever the workspace has under their names. */
async function withOwnFolder(draft: Draft, path: string): Promise<Draft> {
  if (draft.references?.length) return draft;
  const schema = { path, text: draft.schema };
  const named = (draft.referenceTexts ?? []).map((text) => ({ path, text }));
  const [, ...files] = await withTypes(schema, { named, fallback: [], compared: [schema], option: "--ref" });
  // The first reference to a type wins, so a file goes before those that need it.
  return { ...draft, referenceTexts: textsOf(files).reverse() };
}

export async function workspaceJob(
  path: string,
  subject: string,
  candidate: string,
  references: string[],
): Promise<Job> {
  const workspace = await openWorkspace(path);
  const draft = await withOwnFolder(await draftOf(candidate, references), candidate);
  // A misspelt subject would have no versions and no consumers, and so pass.
  const { versions } = await inFile(path, () => workspace.subject(subject));
  if (versions.every(({ deleted }) => deleted))
    throw new Refusal(
      printable(
        `${path}: error: \`${subject}\` has no versions, so there is nothing to check against. If the name is right, import or propose its first version.`,
      ),
    );
  const review = await inFile(candidate, () => workspace.review(subject, draft));
  const pairs = [...review.versions, ...review.consumers].map(
    ({ title, case: input, version, consumer, registry, findings }): Pair => {
      const other = version ? `${subject} version ${version}` : `${consumer}'s schema`;
      const [writer, reader] = sides(
        input,
        input.newer === "writer" ? [candidate, other] : [other, candidate],
      );
      const counts = (finding: Finding) =>
        findings.some(({ rule, path }) => rule === finding.rule && path === finding.path);
      return { title, writer, reader, newer: input.newer, isRegistrys: Boolean(registry), counts };
    },
  );
  const job = { pairs, subject: `${nameOf(candidate)} for ${subject} under ${review.inForce.level}` };
  return review.judgement === "refused"
    ? { ...job, refusal: review.summary }
    : { ...job, remark: review.judgement === "acceptable" ? review.registry.message : review.summary };
}
