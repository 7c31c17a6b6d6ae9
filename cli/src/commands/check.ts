import { LEVELS } from "avro-playground";
import { FORMATS } from "../check/formats.js";
import { type Comparison, comparisonOf } from "../check/result.js";
import { caseJob, historyJob, type Job, workspaceJob } from "../check/sources.js";
import { command, Refusal } from "../command.js";
import { write } from "../io.js";
import { HOW_TO_OPEN, ref, root, site, siteAddress, workspace } from "../options.js";

function summarise({ ok, subject, remarks }: Job, comparisons: Comparison[]): string {
  const losses = comparisons
    .flatMap(({ findings }) => findings)
    .filter(({ fails, severity }) => fails && severity === "loses");
  const options = [...new Set(losses.map(({ rule }) => `--allow ${rule}`))];
  const advice = options.length > 0 && `If a loss is deliberate, accept it with ${options.join(" ")}.`;
  return [`${subject}: ${ok ? "passes" : "fails"}.`, ...remarks, advice].filter(Boolean).join(" ");
}

export const check = command({
  summary:
    "Check a schema change, and exit 1 if it breaks a reader, loses data, or would be refused by the registry.",
  usage: [
    "OLD NEW",
    "--level LEVEL V1 V2 ... CANDIDATE",
    "--workspace FILE --subject S CANDIDATE",
    "LINK",
    "CASE-FILE",
  ],
  operands: [1, Infinity],
  schemas: ({ workspace }) => (workspace ? 1 : 2),
  options: {
    level: { value: "LEVEL", choices: LEVELS, help: "BACKWARD unless given." },
    allow: { value: "RULE", multiple: true, help: "Accept a deliberate loss. Repeat it for each rule." },
    format: { value: "F", choices: ["text", "json", "github"], help: "text unless given." },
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
  async run(paths, options) {
    const { level, workspace, subject } = options;
    const [first = ""] = paths;
    const settings = { ...options, allow: options.allow.flatMap((rule) => rule.split(",")) };
    if ((workspace || subject) && (!workspace || !subject || paths.length > 1 || level)) {
      throw new Refusal(
        "Give --workspace and --subject together, with one schema and no --level: the workspace has the level.",
      );
    }
    const job = await (workspace && subject
      ? workspaceJob(workspace, subject, first, settings)
      : paths.length === 1
        ? caseJob(first, settings)
        : historyJob(paths, settings));
    const { address, isLocal } = siteAddress(options.site);
    const comparisons = await Promise.all(job.pairs.map((pair) => comparisonOf(pair, address)));
    const { ok } = job;
    // Set now, so that a closed pipe cannot turn a failure into a pass.
    process.exitCode = ok ? 0 : 1;
    await write(
      `${FORMATS[options.format ?? "text"]({ ok, summary: summarise(job, comparisons), comparisons }).join("\n")}\n`,
    );
    if (isLocal && comparisons.some(({ link }) => link)) console.error(HOW_TO_OPEN);
    return ok ? 0 : 1;
  },
});
