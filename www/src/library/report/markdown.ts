// A report as a comment on a pull request: the verdict, the rollout order, the changes, and then the fixes.
import type { CheckReport, Effect, ReportedChange, ReportedMistake } from "../../../wasm/full.js";
import { cell, code, codeBlock, prose } from "./markup.js";
import {
  clipped,
  eventsOf,
  grouped,
  type Links,
  LONGEST_LINK,
  lineOf,
  listed,
  number,
  optionFor,
  patchLines,
  refusalWithOptions,
  shortener,
  type Told,
  told,
  unexplained,
} from "./parts.js";

const SIGNS = { reads: "✅", loses: "⚠️", breaks: "❌" };
const WEIGHTS = { reads: 0, loses: 1, breaks: 3 };
/** Bytes for each part. Together they stay under GitHub's 65,536 characters for a comment. */
const ROOM = {
  opening: 5000,
  mistakes: 5000,
  changes: 18_000,
  events: 3000,
  fixes: 21_000,
  notes: 3000,
  links: 8500,
};

const sentence = (text: string) => prose(clipped(text, 600));
const name = (text: string) => code(clipped(text, 200));
const at = (place: { file: string; line?: number }) => name(lineOf(place));

/** As many as fit, and then how many did not. */
function within<T>(room: number, items: T[], draw: (item: T) => string, joint: string): string {
  const [drawn, encoder] = [[] as string[], new TextEncoder()];
  for (const item of items) {
    const text = draw(item);
    room -= encoder.encode(text + joint).length;
    if (room < 0)
      return `${drawn.join(joint)}\n\nAnd ${number(items.length - drawn.length)} more, for which there is no room here.`.trim();
    drawn.push(text);
  }
  return drawn.join(joint);
}

function opening(report: CheckReport): string {
  const { subject, ok, tally, remarks, rollout } = report;
  const short = shortener(report);
  const order = rollout.map(({ message, schemas }) =>
    schemas.length > 0
      ? `**Rollout** of ${listed(schemas.map(short).map(name), 4)}: ${sentence(message)}`
      : `**Rollout:** ${sentence(message)}`,
  );
  const paragraphs = [
    `### ${ok ? SIGNS.reads : SIGNS.breaks} ${sentence(subject)}: ${ok ? "passes" : "fails"}`,
    ...(tally ? [tally] : []),
    ...order,
    ...remarks.map((remark) => `**Note:** ${sentence(remark)}`),
  ];
  return within(ROOM.opening, paragraphs, String, "\n\n");
}

function mistakeItems(mistakes: ReportedMistake[]): string[] {
  return grouped(mistakes, ({ group }) => group).flatMap((group) => {
    const { fails, severity } = group[0];
    const label = fails ? SIGNS.breaks : severity === "error" ? "Older error in" : "Warning in";
    const shown = group
      .slice(0, fails ? 10 : 1)
      .map((each) => `- ${label} ${at(each)}: ${sentence(each.message)}`);
    const rest = group.length - shown.length;
    return rest > 0
      ? [...shown.slice(0, -1), `${shown.at(-1)} There are ${number(rest)} more like it.`]
      : shown;
  });
}

function changeTable(report: CheckReport): string {
  const [{ changes, readers }, short] = [report, shortener(report)];
  const weight = ({ effects }: ReportedChange) =>
    effects.reduce((sum, { verdict }) => sum + WEIGHTS[verdict], 0);
  const effect = ({ verdict, words }: Effect) => `${SIGNS[verdict]} ${words}`;
  const alike = grouped(changes, ({ change, effects }) =>
    [change.description, ...effects.map(effect)].join(),
  );
  const groups = alike.flatMap((rows) => (rows.length >= 4 ? [rows] : rows.map((row): typeof rows => [row])));
  const namesakes = grouped(changes, ({ change }) => change.name).filter((all) =>
    all.some(({ file }) => file !== all[0].file),
  );
  const unclear = new Set(namesakes.flat());
  const nameOf = (row: ReportedChange) =>
    `${name(row.change.name)}${unclear.has(row) ? ` in ${name(row.file)}` : ""}`;
  const row = (rows: (typeof groups)[number]) => {
    const [{ change, effects }] = rows;
    const reaches = [...new Set(rows.flatMap(({ reaches }) => reaches))].map(short).map(name);
    const names = listed(rows.map(nameOf));
    const what = `${rows.length > 1 ? `Each of ${names}` : names} ${sentence(change.description)}`;
    const cells = [
      reaches.length > 0 ? `${what}. Reaches ${listed(reaches, 3)}` : what,
      ...effects.map(effect),
    ];
    return `| ${cells.map(cell).join(" | ")} |`;
  };
  groups.sort(([a], [b]) => weight(b) - weight(a));
  return `| Change | ${readers.join(" | ")} |\n| --- | --- | --- |\n${within(ROOM.changes, groups, row, "\n")}`;
}

function failure({ item, pair, change, also }: Told, hasOneTitle: boolean): string {
  const { severity, rule, message, excerpt, fixes, patches } = item;
  const heading = `${SIGNS[severity === "breaks" ? "breaks" : "loses"]} **${name(change?.name ?? item.path)}** in ${at(item)} (${code(rule)})`;
  const titles = hasOneTitle ? "" : `${sentence(listed([pair.title, ...also], 3))}: `;
  const paragraphs = [
    `${heading}: ${titles}${sentence(message)}`,
    excerpt && `Witness: ${code(clipped(excerpt, 600))}`,
    fixes[0] && `Fix: ${sentence(fixes[0].title)}.`,
    patches.length > 0 && codeBlock("diff", patchLines(item)),
    `If it is deliberate: ${code(optionFor(item))}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function noteItem([{ item }, ...rest]: [Told, ...Told[]]): string {
  const others = rest.map(({ item, change }) => name(change?.name ?? item.path));
  const more = rest.length > 0 ? ` The same goes for ${listed(others, 4)}.` : "";
  return `- ${item.allowed ? "Allowed" : "Note"} in ${at(item)} (${code(item.rule)}): ${sentence(item.message)}${more}`;
}

export function asMarkdown(report: CheckReport, links: [label: string, address: string][]): string {
  const causes = told(report);
  const hasOneTitle = new Set(report.comparisons.map(({ title }) => title)).size === 1;
  // Those with a fix come first, so that a long run of one rule does not crowd out the others'.
  const failures = causes
    .filter(({ item }) => item.fails)
    .sort((a, b) => Number(!a.item.excerpt) - Number(!b.item.excerpt));
  const mistakes = (fail: boolean) => mistakeItems(report.mistakes.filter(({ fails }) => fails === fail));
  const lesserMistakes = mistakes(false);
  const refusals = unexplained(report).map(
    (pair) =>
      `- ${SIGNS.breaks} The registry refuses ${name(pair.label)}: ${sentence(refusalWithOptions(pair, (option) => `\`${option}\``))}`,
  );
  const notes = grouped(
    causes.filter(({ item }) => !item.fails),
    ({ group }) => group,
  );
  const events = eventsOf(report, name).map(([heading, phrases]) => `- ${heading}: ${listed(phrases, 10)}`);
  const short = links.filter(([, address]) => address.length <= LONGEST_LINK);
  const linkTo = ([label, address]: [string, string]) =>
    `[Open ${label ? name(label) : "this case"} in Avro Playground](<${address.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
  const parts = [
    opening(report),
    within(ROOM.mistakes, [...mistakes(true), ...refusals], String, "\n"),
    report.changes.length > 0 && changeTable(report),
    within(ROOM.events, events, String, "\n"),
    failures.length > 0 && "#### Fixes",
    within(ROOM.fixes, failures, (cause) => failure(cause, hasOneTitle), "\n\n"),
    notes.length + lesserMistakes.length > 0 && "#### Notes",
    within(ROOM.notes, [...notes.map(noteItem), ...lesserMistakes], String, "\n"),
    within(ROOM.links, short, linkTo, "\n\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Links are told apart by their schemas, or else by their comparisons. */
export function labelled(links: Links, { comparisons }: CheckReport): [string, string][] {
  const hasOneSchema = new Set(comparisons.map(({ label }) => label)).size === 1;
  return [...links].map(([{ label, title }, address]) => [
    comparisons.length === 1 ? "" : hasOneSchema ? title : label,
    address,
  ]);
}
