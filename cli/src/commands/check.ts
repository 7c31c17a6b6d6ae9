import { LEVELS, rules } from "avro-playground";
import { type Comparison, compare, fails } from "../check/comparison.js";
import { FORMATS } from "../check/formats.js";
import { caseJob, historyJob, type Job, workspaceJob } from "../check/sources.js";
import { command, Refusal } from "../command.js";
import { write } from "../io.js";
import { HOW_TO_OPEN, site, siteAddress, workspace } from "../options.js";

function checkAllowed(allow: string[]): void {
  const losses = rules()
    .filter(({ severity }) => severity === "loses")
    .map(({ id }) => id);
  const wrong = allow.find((id) => !losses.includes(id));
  if (wrong)
    throw new Refusal(
      `--allow accepts a deliberate loss, and "${wrong}" is not one. Those are: ${losses.join(", ")}.`,
    );
}

function summarise({ subject, refusal, remark }: Job, comparisons: Comparison[], ok: boolean): string {
  const failing = comparisons.flatMap(({ findings }) => findings.filter(fails));
  const losses = [
    ...new Set(failing.filter(({ severity }) => severity === "loses").map(({ rule }) => `--allow ${rule}`)),
  ];
  const advice =
    losses.length > 0 ? `If a loss is deliberate, accept it with ${losses.join(" ")}.` : undefined;
  return [`${subject}: ${ok ? "passes" : "fails"}.`, refusal, remark, advice].filter(Boolean).join(" ");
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
  options: {
    level: { value: "LEVEL", choices: LEVELS, help: "BACKWARD unless given." },
    allow: { value: "RULE", multiple: true, help: "Accept a deliberate loss. Repeat it for each rule." },
    format: { value: "F", choices: ["text", "json", "github"], help: "text unless given." },
    ref: {
      value: "FILE",
      multiple: true,
      help: "A schema that defines a named type. With a workspace, SUBJECT@VERSION also works.",
    },
    "old-ref": {
      value: "FILE",
      multiple: true,
      help: "A schema that defines a named type for the older versions, which otherwise look in their own folders.",
    },
    workspace,
    subject: { value: "S", help: "The subject in the workspace. Its level, mode and consumers are checked." },
    site,
  },
  async run(paths, options) {
    const { level, workspace, subject, ref } = options;
    const [first = ""] = paths;
    const allow = options.allow.flatMap((rule) => rule.split(","));
    checkAllowed(allow);
    if ((workspace || subject) && (!workspace || !subject || paths.length > 1 || level)) {
      throw new Refusal(
        "Give --workspace and --subject together, with one schema and no --level: the workspace has the level.",
      );
    }
    const job = await (workspace && subject
      ? workspaceJob(workspace, subject, first, ref)
      : paths.length === 1
        ? caseJob(first, level)
        : historyJob(paths, level ?? "BACKWARD", ref, options["old-ref"]));
    const { address, isLocal } = siteAddress(options.site);
    const comparisons = await Promise.all(job.pairs.map((pair) => compare(pair, allow, address)));
    const ok = !job.refusal && comparisons.every((comparison) => comparison.ok);
    // Set now, so that a closed pipe cannot turn a failure into a pass.
    process.exitCode = ok ? 0 : 1;
    await write(
      `${FORMATS[options.format ?? "text"]({ ok, summary: summarise(job, comparisons, ok), comparisons }).join("\n")}\n`,
    );
    if (isLocal && comparisons.some(({ link }) => link)) console.error(HOW_TO_OPEN);
    return ok ? 0 : 1;
  },
});
