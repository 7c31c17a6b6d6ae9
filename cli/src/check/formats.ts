// How `check` prints its result.
import type { Fix } from "avro-playground";
import { printable } from "../io.js";
import type { Comparison, Item } from "./result.js";

export interface Result {
  ok: boolean;
  summary: string;
  comparisons: Comparison[];
}

const oneLine = (text: string) => printable(text.replace(/\s+/g, " "));
const clipped = (text: string) => (text.length > 300 ? `${text.slice(0, 300)}…` : text);

function fixLines({ title, diff }: Fix): string[] {
  const hunks = diff.flatMap(({ before, removed, added, after }) => [
    `  - ${before}${removed}${after}`,
    `  + ${before}${added}${after}`,
  ]);
  return [`fix: ${printable(title)}`, ...hunks.map((line) => `  ${clipped(oneLine(line).trim())}`)];
}

const details = ({ witness, fixes }: Item) => [
  ...(witness ? [`witness: ${clipped(printable(witness))}`] : []),
  ...(fixes[0] ? fixLines(fixes[0]) : []),
];

function registryLine({ registry }: Comparison): string | undefined {
  if (!registry) return undefined;
  const errors = registry.errors.slice(0, 10).map(({ kind, location }) => `${kind} at ${location}`);
  return registry.accepts
    ? "The registry accepts this."
    : printable(`The registry refuses this: ${registry.exception ?? errors.join(", ")}`);
}

function text({ summary, comparisons }: Result): string[] {
  const shown = comparisons.filter(({ ok, findings }) => !ok || findings.length > 0);
  const section = (comparison: Comparison) => [
    `${printable(comparison.title)}:`,
    ...comparison.findings.flatMap((item) => [
      printable(
        `${item.file}:${item.line}:${item.column}: ${item.severity}${item.allowed ? " (allowed)" : ""} [${item.rule}]: ${item.message}`,
      ),
      ...(item.allowed ? [] : details(item).map((line) => `    ${line}`)),
    ]),
    ...(comparison.ok
      ? []
      : [registryLine(comparison) ?? [], comparison.link ? `Open it: ${comparison.link}` : []].flat()),
    "",
  ];
  return [...shown.flatMap(section), printable(summary)];
}

/** GitHub Actions workflow commands, which show as annotations on a pull request. */
function github({ ok, summary, comparisons }: Result): string[] {
  const data = (text: string) => text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A");
  const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  const annotations = comparisons.flatMap((comparison) => {
    const link = comparison.link ? [`Open it: ${comparison.link}`] : [];
    const items = comparison.findings.map((item) => {
      const body = [
        printable(`${comparison.title}: ${item.message}`),
        ...(item.fails ? [...details(item), ...link] : []),
      ].join("\n");
      const level = item.fails ? "error" : item.allowed ? "warning" : "notice";
      return `::${level} file=${property(item.file)},line=${item.line},col=${item.column},title=${item.rule}::${data(body)}`;
    });
    return comparison.registry?.accepts === false
      ? [
          ...items,
          `::error title=registry::${data(`${printable(comparison.title)}: ${registryLine(comparison)}`)}`,
        ]
      : items;
  });
  return [...annotations, `::${ok ? "notice" : "error"} title=avro-playground::${data(printable(summary))}`];
}

export const FORMATS = { text, github, json: (result: Result) => [JSON.stringify(result, null, 2)] };
