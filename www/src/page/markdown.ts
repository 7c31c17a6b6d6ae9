// A report for a bug tracker or a pull request. Whatever came from the user stays inside a code block.
import type { Summary } from "../../wasm/full.js";
import { adviceSentences, verdictLines } from "../message/verdict.js";

function codeBlock(lines: string[]): string {
  const text = lines.map((line) => line.replace(/[\r\n]+/g, " ")).join("\n");
  const fence = "`".repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3),
  );
  return `${fence}text\n${text}\n${fence}`;
}

export function markdownReport(report: Summary, link: string | undefined): string {
  const [headline = "No verdict", ...rest] = verdictLines(report).map(({ text }) => text);
  const { advice, problems, findings, findingCount } = report;
  const lines = [
    ...problems.map(({ severity, message }) => `${severity}: ${message}`),
    ...findings.map(({ severity, rule, message }) => `${severity} [${rule}]: ${message}`),
    ...(findingCount > findings.length ? [`and ${findingCount - findings.length} more findings`] : []),
  ];
  const parts = [
    [`**${headline}.**`, ...rest.map((text) => `${text}.`)].join(" "),
    adviceSentences(advice)
      .map((sentence) => `- ${sentence}`)
      .join("\n"),
    lines.length > 0 && codeBlock(lines),
    link && `[Open this case in Avro Playground](<${link}>)`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
