// The commands that change a workspace file, and `log`. A script can propose, and a person decide.
import { type Action, LEVELS, MODES, type Outcome, printable } from "avro-playground";
import { command, Refusal, type Values } from "../command.js";
import { write } from "../io.js";
import { root, workspace } from "../options.js";
import { importedBy, readAll } from "../schema-files.js";
import { draftOf, openWorkspace } from "../workspace-file.js";

const format = { value: "F", choices: ["text", "json"], help: "text unless given." } as const;
const subject = { value: "S", help: "The subject." } as const;
const ref = {
  value: "REF",
  multiple: true,
  takesFiles: true,
  help: "A reference, as SUBJECT@VERSION, a file or a folder. Others are found by name, at their latest version.",
} as const;
const level = { value: "LEVEL", choices: LEVELS, help: "The compatibility level." } as const;
const mode = { value: "MODE", choices: MODES, help: "The mode." } as const;
const SIGNED = {
  workspace,
  by: { value: "NAME", help: "Who does this, for the log. Names are typed, not authenticated." },
  reason: { value: "TEXT", help: "Why, for the log." },
  format,
} as const;

function required(value: string | undefined, option: string): string {
  if (!value) throw new Refusal(`--${option} is required.`);
  return value;
}

function wholeNumber(text: string | undefined, what: string): number {
  if (!/^\d{1,9}$/.test(text ?? "")) throw new Refusal(`${what} must be a whole number.`);
  return Number(text);
}

function describe({ message, notes, review }: Outcome): string[] {
  const checks = [...(review?.versions ?? []), ...(review?.consumers ?? [])];
  const findings = checks.flatMap(({ title, findings }) =>
    findings.map(({ severity, rule, message }) => `  ${title}: ${severity} [${rule}]: ${message}`),
  );
  return [message, ...findings, ...notes].map(printable);
}

async function perform(
  options: Values<typeof SIGNED>,
  actions: Action[],
  { create = false } = {},
): Promise<number> {
  const signature = { who: required(options.by, "by"), why: options.reason };
  const { changeWorkspace } = await import("../workspace-change.js");
  const outcomes = await changeWorkspace(
    required(options.workspace, "workspace"),
    (opened) => actions.map((action) => opened.apply(action, signature)),
    { create },
  );
  await write(
    `${outcomes.flatMap((outcome) => (options.format === "json" ? JSON.stringify(outcome) : describe(outcome))).join("\n")}\n`,
  );
  return outcomes.some(({ skipped }) => skipped > 0) ? 2 : outcomes.some(({ refused }) => refused) ? 1 : 0;
}

export const propose = command({
  summary: "Propose a new version of a subject. It exits 1 if the checks refuse it.",
  usage: ["--workspace FILE --subject S --by NAME --reason TEXT SCHEMA"],
  operands: [1, 1],
  options: { ...SIGNED, subject, ref, root },
  run: async ([path = ""], options) =>
    perform(options, [
      {
        type: "propose",
        subject: required(options.subject, "subject"),
        draft: await draftOf(path, options),
      },
    ]),
});

export const approve = command({
  summary: "Approve a proposal in the owner's name. The checks run again.",
  usage: ["--workspace FILE --by NAME PROPOSAL"],
  operands: [1, 1],
  options: { ...SIGNED, "accept-loss": { help: "Accept that a consumer loses data." } },
  run: ([id], options) =>
    perform(options, [
      { type: "approve", proposal: wholeNumber(id, "The proposal"), acceptLoss: options["accept-loss"] },
    ]),
});

export const reject = command({
  summary: "Reject a proposal in the owner's name.",
  usage: ["--workspace FILE --by NAME [--reason TEXT] PROPOSAL"],
  operands: [1, 1],
  options: SIGNED,
  run: ([id], options) => perform(options, [{ type: "reject", proposal: wholeNumber(id, "The proposal") }]),
});

export const importCommand = command({
  summary:
    "Add schema files, folders of them, or a registry's replies, to a workspace, making it if need be.",
  usage: [
    "--workspace FILE --by NAME OLDEST.avsc ... NEWEST.avsc",
    "--workspace FILE --by NAME schemas.json config.json mode.json",
  ],
  operands: [1, Infinity],
  options: { ...SIGNED, level, mode },
  async run(paths, options) {
    const given = await readAll(paths);
    const files = [...given, ...(await importedBy(given))].map(({ path, text }) => ({ name: path, text }));
    return perform(options, [{ type: "import", files, level: options.level, mode: options.mode }], {
      create: true,
    });
  },
});

export const consumer = command({
  summary: "Name a consumer of a subject, so that no change may stop it.",
  usage: [
    "--workspace FILE --subject S --by NAME CONSUMER (--version N | --schema FILE | --latest | --remove)",
  ],
  operands: [1, 1],
  options: {
    ...SIGNED,
    subject,
    version: { value: "N", help: "It reads with this version." },
    schema: { value: "FILE", help: "It reads with a schema of its own." },
    latest: { help: "It sets use.latest.version." },
    remove: { help: "It no longer reads the subject." },
    ref,
    root,
  },
  async run([name = ""], options) {
    const { version, schema, latest, remove } = options;
    const subject = required(options.subject, "subject");
    if ([version, schema, latest, remove].filter(Boolean).length !== 1)
      throw new Refusal("Give one of --version, --schema, --latest and --remove.");
    const reads = {
      version: version ? wholeNumber(version, "--version") : undefined,
      draft: schema ? await draftOf(schema, options) : undefined,
    };
    return perform(options, [
      remove ? { type: "remove-consumer", subject, name } : { type: "set-consumer", subject, name, ...reads },
    ]);
  },
});

export const set = command({
  summary: "Set the level, mode or owner of a subject, or the level or mode of a context or the registry.",
  usage: ["--workspace FILE --by NAME [--subject S] [--level LEVEL] [--mode MODE] [--owner NAME]"],
  operands: [0, 0],
  options: {
    ...SIGNED,
    subject: { value: "S", help: "A subject, or a context such as :.staging:. The registry unless given." },
    level,
    mode,
    owner: { value: "NAME", help: "Who decides proposals." },
  },
  run(_, options) {
    const { subject: scope, level, mode, owner } = options;
    const actions: Action[] = level ? [{ type: "set-level", scope, level }] : [];
    // READONLY refuses a change of level, so it is lifted first and set last.
    if (mode) actions[mode === "READWRITE" ? "unshift" : "push"]({ type: "set-mode", scope, mode });
    if (owner !== undefined) actions.push({ type: "set-owner", subject: required(scope, "subject"), owner });
    if (actions.length === 0) throw new Refusal("Give --level, --mode or --owner.");
    return perform(options, actions, { create: true });
  },
});

export const log = command({
  summary: "Print a workspace's log, or when a field appeared and who allowed it.",
  usage: ["--workspace FILE [--subject S [--field NAME]]"],
  operands: [0, 0],
  options: { workspace, subject, field: { value: "NAME", help: "A field's name or path." }, format },
  async run(_, options) {
    const opened = await openWorkspace(required(options.workspace, "workspace"));
    if (options.subject) opened.subject(options.subject);
    const entries = options.field
      ? opened.fieldHistory(required(options.subject, "subject"), options.field)
      : opened.log(options.subject);
    const line = (entry: (typeof entries)[number]) =>
      "summary" in entry
        ? entry.summary
        : `${entry.when}  ${entry.who}  ${entry.action}  ${entry.what}${entry.why ? `  Reason: ${entry.why}` : ""}`;
    await write(
      options.format === "json"
        ? `${JSON.stringify(entries, null, 2)}\n`
        : entries.map((entry) => `${printable(line(entry))}\n`).join(""),
    );
    return 0;
  },
});
