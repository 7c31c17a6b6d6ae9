// A report for a terminal or a CI log: the summary, then what fails, then what changed.
import type { CheckReport, ReportedChange, ReportedMistake } from "../../../wasm/full.js";
import {
  clipped,
  eventsOf,
  grouped,
  type Links,
  LONGEST_LINK,
  labelOf,
  lineOf,
  listed,
  number,
  optionFor,
  patchLines,
  placeOf,
  refusalOf,
  refusalOptions,
  shortener,
  summaryOf,
  type Told,
  told,
  unexplained,
} from "./parts.js";
import { printable } from "./printable.js";

/** Lines of one list, past which the rest are counted. */
const LISTED = 200;
/** From this many, changes that are alike share a line. */
const ALIKE = 4;

const indented = (lines: string[], depth = 4) => lines.map((line) => " ".repeat(depth) + line);

function bounded(lines: string[]): string[] {
  const rest = lines.length - LISTED;
  return rest > 0
    ? [...lines.slice(0, LISTED), `And ${number(rest)} more, which --format json lists.`]
    : lines;
}

/** What follows a finding's own sentence, in blocks of lines. */
export function detailsOf({ item, pair, change, reaches, also }: Told): string[][] {
  const { excerpt, fixes, fails, allowed } = item;
  const details = [
    change && change.kind !== "none" && [`change: ${change.name} ${change.description}.`],
    reaches.length > 0 && [`reaches: ${listed([pair.label, ...reaches])}`],
    also.length > 0 && [`also in: ${listed(also, 4)}`],
    !allowed && excerpt && [`witness: ${excerpt}`],
    !allowed && fixes[0] && [`fix: ${fixes[0].title}`, ...indented(patchLines(item), 2)],
    fails && [`accept: ${optionFor(item)}`],
  ];
  return details.filter((block) => Array.isArray(block));
}

const sentenceOf = ({ item }: Told) => `${placeOf(item)}: ${labelOf(item)}: ${clipped(item.message, 1000)}`;

/** Only the first few of a group have a witness and a fix. */
const isExplained = ({ item }: Told, index: number) => index === 0 || item.excerpt || item.fixes.length > 0;

function groupLines(group: [Told, ...Told[]]): string[] {
  const { fails, rule } = group[0].item;
  const full = fails ? group.filter(isExplained) : group.slice(0, group.length < ALIKE ? ALIKE : 1);
  const rest = group.filter((cause) => !full.includes(cause));
  const nameOf = ({ change, item }: Told) => change?.name ?? (item.path || item.file);
  const brief = (cause: Told) =>
    `${placeOf(cause.item)}: ${nameOf(cause)} ${cause.change?.description}. Accept: ${optionFor(cause.item)}`;
  const more = `${number(rest.length)} more of ${rule}:`;
  const others = fails
    ? [more, ...indented(bounded(rest.map(brief)))]
    : [`${more} ${listed(rest.map(nameOf), 20)}`];
  return [
    ...full.flatMap((cause) => [sentenceOf(cause), ...indented(detailsOf(cause).flat())]),
    ...(rest.length > 0 ? others : []),
  ];
}

function comparisonSections(report: CheckReport, links: Links): string[][] {
  const short = shortener(report);
  const causes = grouped(told(report), ({ pair }) => pair.title);
  const titles = new Set([
    ...causes.map(([{ pair }]) => pair.title),
    ...unexplained(report).map(({ title }) => title),
  ]);
  return [...titles].map((title) => {
    const own = causes.find(([{ pair }]) => pair.title === title) ?? [];
    const pairs = report.comparisons.filter((pair) => pair.title === title);
    const failing = pairs.filter(({ ok }) => !ok);
    const nameOf = ({ label }: (typeof pairs)[number]) => (pairs.length > 1 ? short(label) : "this");
    const [refused, accepted] = [false, true].map((answer) =>
      failing.filter(({ registry }) => registry?.accepts === answer),
    );
    const options = unexplained(report)
      .filter((pair) => pair.title === title)
      .flatMap((pair) => {
        const words = refusalOptions(pair).slice(0, 8).join(" ");
        return words
          ? `  ${pairs.length > 1 ? `${nameOf(pair)}: ${refusalOf(pair)}. ` : ""}If it is deliberate: ${words}`
          : [];
      });
    const why = refused?.length === 1 && refused[0] ? `: ${refusalOf(refused[0])}` : ".";
    return [
      `${title}:`,
      ...grouped(own, ({ group }) => group).flatMap(groupLines),
      ...(refused?.length ? [`The registry refuses ${listed(refused.map(nameOf))}${why}`] : []),
      ...options,
      ...(accepted?.length
        ? [`The registry accepts ${listed(accepted.map(nameOf))}, as it does not look for this.`]
        : []),
      ...failing.flatMap((pair) => {
        const link = links.get(pair);
        return link && link.length <= LONGEST_LINK
          ? `Open ${pairs.length > 1 ? nameOf(pair) : "it"}: ${link}`
          : [];
      }),
    ];
  });
}

function mistakeLines(group: [ReportedMistake, ...ReportedMistake[]]): string[] {
  const [{ fails, severity }] = group;
  const label = severity === "error" && !fails ? "older error" : severity;
  const shown = fails ? 20 : group.length < ALIKE ? ALIKE : 1;
  const rest = group.slice(shown).map(lineOf);
  return [
    ...group
      .slice(0, shown)
      .map((mistake) => `${placeOf(mistake)}: ${label}: ${clipped(mistake.message, 1000)}`),
    ...(rest.length > 0 ? indented([`${number(rest.length)} more like it: ${listed(rest, 4)}`]) : []),
  ];
}

function changeLines(report: CheckReport): string[] {
  const [{ changes, readers }, short] = [report, shortener(report)];
  const effectsOf = ({ effects }: ReportedChange) => {
    const harms = effects.map(({ verdict, words }) => (verdict === "reads" ? "" : words));
    if (harms[0] && harms[0] === harms[1]) return ` In both directions: ${harms[0]}.`;
    return harms.map((words, side) => words && ` ${readers[side]}: ${words}.`).join("");
  };
  const sentence = (row: ReportedChange) => `${row.change.description}.${effectsOf(row)}`;
  const many = grouped(changes, sentence).filter((group) => group.length >= ALIKE);
  const gathered = new Set(many.flat());
  const line = (row: ReportedChange) =>
    `${row.change.name} ${sentence(row)}${row.reaches.length > 0 ? ` Reaches ${listed(row.reaches.map(short), 3)}.` : ""}`;
  const single = grouped(
    changes.filter((row) => !gathered.has(row)),
    ({ file }) => file,
  );
  return bounded([
    ...single.flatMap((rows) => [`  ${rows[0].file}`, ...indented(rows.map(line))]),
    ...many.flatMap((rows) => [
      `  Each of these ${number(rows.length)} ${sentence(rows[0])}`,
      `    ${listed(
        rows.map(({ change }) => change.name),
        20,
      )}`,
    ]),
  ]);
}

export function asText(report: CheckReport, links: Links): string {
  const { tally, rollout, changes, mistakes } = report;
  const short = shortener(report);
  const order = rollout.map(({ message, schemas }) =>
    schemas.length > 0 ? `${listed(schemas.map(short), 4)}: ${message}` : message,
  );
  const mistakesThat = (fail: boolean) =>
    grouped(
      mistakes.filter(({ fails }) => fails === fail),
      ({ group }) => group,
    ).flatMap(mistakeLines);
  const sections = [
    [summaryOf(report), tally, ...order].filter(Boolean),
    mistakesThat(true),
    ...comparisonSections(report, links),
    changes.length > 0 ? ["Changes:", ...changeLines(report)] : [],
    ...eventsOf(report).map(([heading, phrases]) => [`${heading}:`, ...indented(bounded(phrases), 2)]),
    mistakesThat(false),
  ];
  const written = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"));
  return `${written.join("\n\n")}\n`;
}
