import { relative } from "node:path";
import { type CheckReport, formatReport, fromCaseFile, fromLink, isCaseFile, LEVELS } from "avro-playground";
import { checkFolder, isFolder } from "../check/folder.js";
import { checkAgainstWorkspace, checkOneCase, checkVersions, type Options } from "../check/sources.js";
import { command, Refusal } from "../command.js";
import { decoded, inFile, readBytes, slashed, write } from "../io.js";
import { ref, root, site, siteAddress, workspace } from "../options.js";

/** One operand is a folder, a link, a case file or a schema. */
async function checkOne(path: string, options: Options): Promise<CheckReport> {
  if (isFolder(path)) {
    if (options.root || options["old-root"])
      throw new Refusal(
        "A folder has no one root: each schema in it is checked. Leave out --root and --old-root.",
      );
    return checkFolder({ path }, options);
  }
  if (/#v\d+(:|%3A)/i.test(path) || /^https?:/.test(path)) return checkOneCase(await fromLink(path), options);
  const bytes = await readBytes(path);
  if (!isCaseFile(bytes.toString())) return checkFolder({ path, bytes }, options);
  return checkOneCase(await inFile(path, () => fromCaseFile(decoded(path, bytes).text)), options);
}

/** An annotation's path starts at the repository's root, wherever the step runs. */
function fromWorkspace(file: string): string {
  return slashed(relative(process.env.GITHUB_WORKSPACE || ".", file));
}

export const check = command({
  summary:
    "Check a schema change, and exit 1 if it breaks a reader, loses data, or would be refused by the registry.",
  usage: [
    "FOLDER --base GIT-REF",
    "FOLDER --base OTHER-FOLDER",
    "FOLDER",
    "SCHEMA",
    "OLD NEW",
    "--level LEVEL V1 V2 ... CANDIDATE",
    "--workspace FILE --subject S CANDIDATE",
    "LINK",
    "CASE-FILE",
  ],
  operands: [1, Infinity],
  schemas: ({ workspace, base }) => (workspace || (base as string[]).length > 0 ? 1 : 2),
  options: {
    base: {
      value: "REF",
      multiple: true,
      help: "The git ref or the folder with the old files. A transitive level takes several, oldest first.",
    },
    level: { value: "LEVEL", choices: LEVELS, help: "BACKWARD unless given." },
    allow: {
      value: "RULE:PATH",
      multiple: true,
      help: "Accept one finding, in the words that its failure prints. RULE alone accepts every such loss.",
    },
    format: { value: "F", choices: ["text", "json", "github", "markdown"], help: "text unless given." },
    ref: { ...ref, help: `${ref.help} With a workspace, SUBJECT@VERSION also works.` },
    "old-ref": {
      ...ref,
      help: "The same for the older versions, which otherwise look in their own folders.",
    },
    root,
    "old-root": { ...root, help: "The older versions' root, if it has another name." },
    workspace,
    subject: { value: "S", help: "The subject in the workspace. Its level, mode and consumers are checked." },
    site,
  },
  async run(paths, given) {
    const { level, workspace, subject, base, format } = given;
    const [first = ""] = paths;
    const { address, isLocal } = siteAddress(given.site);
    const allow = given.allow.flatMap((words) => words.split(","));
    const options = { ...given, allow, brief: format !== "json", cases: !isLocal };
    if ((workspace || subject) && (!workspace || !subject || paths.length > 1 || level || base.length > 0)) {
      throw new Refusal(
        "Give --workspace and --subject together, with one schema and no --level or --base: the workspace has those.",
      );
    }
    if (paths.length > 1 && (base.length > 0 || paths.some(isFolder)))
      throw new Refusal(
        "Give one folder that holds all the schemas, and the old ones with --base: `check NEW --base OLD`.",
      );
    const report = await (workspace && subject
      ? checkAgainstWorkspace(workspace, subject, first, options)
      : paths.length === 1
        ? checkOne(first, options)
        : checkVersions(paths, options));
    // Set now, so that a closed pipe cannot turn a failure into a pass.
    process.exitCode = report.ok ? 0 : 1;
    await write(
      await formatReport(report, { format, site: isLocal ? undefined : address, locate: fromWorkspace }),
    );
    return report.ok ? 0 : 1;
  },
});
