// What the formats for people share: the report's parts gathered into groups, and their words.
import type { Cause, CheckedFinding, CheckReport, PairView, SchemaEvent } from "../../../wasm/full.js";

/** A link for each comparison that has one. */
export type Links = Map<PairView, string>;

/** Longer than this, a link drowns what is around it. */
export const LONGEST_LINK = 8000;

export interface Told extends Cause {
  pair: PairView;
  item: CheckedFinding;
}

/** `toLocaleString` takes longer to start than a whole check. */
export const number = (value: number) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

export const clipped = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

export function grouped<T>(items: T[], key: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const own = key(item);
    groups.get(own)?.push(item) ?? groups.set(own, [item]);
  }
  return [...groups.values()];
}

export function listed(names: string[], most = 8): string {
  const shown =
    names.length > most + 1 ? [...names.slice(0, most), `${number(names.length - most)} more`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function told({ causes, comparisons }: CheckReport): Told[] {
  return causes.map((cause) => {
    const pair = comparisons[cause.comparison] as PairView;
    return { ...cause, pair, item: pair.findings[cause.finding] as CheckedFinding };
  });
}

/** Gives a schema's label without its namespace or its folder, where no other's is then the same. */
export function shortener({ comparisons }: CheckReport): (label: string) => string {
  const labels = new Map(
    comparisons.map(({ label, type }) => [label, label.split(label === type ? "." : "/").at(-1)]),
  );
  const unique = new Map(
    grouped([...labels], ([, short]) => short).flatMap((all) => (all.length === 1 ? all : [])),
  );
  return (label) => unique.get(label) ?? label;
}

const verdictOf = ({ subject, ok }: CheckReport) => `${subject}: ${ok ? "passes" : "fails"}.`;

export const summaryOf = (report: CheckReport) => [verdictOf(report), ...report.remarks].join(" ");

export const placeOf = ({ file, line, column }: { file: string; line?: number; column?: number }) =>
  line ? `${file}:${line}:${column}` : file;

export const lineOf = ({ file, line }: { file: string; line?: number }) => (line ? `${file}:${line}` : file);

export const labelOf = ({ severity, allowed, rule }: CheckedFinding) =>
  `${severity}${allowed ? " (allowed)" : ""} [${rule}]`;

/** As it is typed in a shell. */
export function optionFor({ allowance = "" }: { allowance?: string }): string {
  return `--allow ${/^[\w.:/-]+$/.test(allowance) ? allowance : `'${allowance.replaceAll("'", "'\\''")}'`}`;
}

/** The options that would accept the refusals of Protobuf that no allowance covers yet. */
export const refusalOptions = ({ registry }: PairView) => [
  ...new Set(registry?.errors.filter(({ allowance }) => allowance).map(optionFor)),
];

/** The refusal, then the first few options that would accept it. `mark` sets off an option. */
export function refusalWithOptions(pair: PairView, mark = (option: string) => option): string {
  const options = refusalOptions(pair).slice(0, 3);
  return [refusalOf(pair), ...options.map((option) => `${mark(option)} accepts that`)].join(". ");
}

export function refusalOf({ registry }: PairView): string | undefined {
  if (!registry || registry.accepts) return undefined;
  const errors = new Set(registry.errors.map(({ kind, location }) => `${kind} at ${location}`));
  return registry.exception ?? listed([...errors], 3);
}

/** The comparisons that fail with no finding to say why. */
export const unexplained = ({ comparisons }: CheckReport) =>
  comparisons.filter(({ ok, findings }) => !ok && !findings.some(({ fails }) => fails));

const EVENTS: Record<SchemaEvent["kind"], string> = {
  added: "Added",
  removed: "Removed",
  moved: "Moved",
  continued: "Compared as the next version",
  repaired: "Repaired, and not compared since the old version is invalid",
};

/** For each kind of event, its heading and a phrase for each file. `mark` sets off a name. */
export function eventsOf({ schemas }: CheckReport, mark = (name: string) => name): [string, string[]][] {
  const phrase = (events: [SchemaEvent, ...SchemaEvent[]]) => {
    const [{ file, from }] = events;
    const types = [...new Set(events.flatMap(({ type }) => type ?? []))].map(mark);
    const where = from
      ? `from ${mark(from)} to ${mark(file)}`
      : `${types.length > 0 ? "in " : ""}${mark(file)}`;
    return `${listed(types)} ${where}`.trim();
  };
  return grouped(schemas, ({ kind }) => kind).map((events) => [
    EVENTS[events[0].kind],
    grouped(events, ({ file, from }) => `${file}\0${from}`).map(phrase),
  ]);
}

/** The lines that a finding's first fix takes out and puts in. */
export function patchLines({ patches, file }: CheckedFinding): string[] {
  return patches.flatMap((patch) => [
    `@ ${patch.file === file ? "line " : `${patch.file}:`}${patch.line}`,
    ...patch.removed.map((line) => `- ${line}`),
    ...patch.added.map((line) => `+ ${line}`),
  ]);
}
