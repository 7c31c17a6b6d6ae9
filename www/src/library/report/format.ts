// A check's report, written out for a person, a script or a CI system.
import type { CheckReport } from "../../../wasm/full.js";
import { ADDRESS, check, need, needMembers, OBJECT, oneOf, optional } from "../arguments.js";
import { toLink } from "../links.js";
import { asAnnotations } from "./github.js";
import { asMarkdown, labelled } from "./markdown.js";
import { type Links, summaryOf } from "./parts.js";
import { printable } from "./printable.js";
import { asText } from "./text.js";

export type ReportFormat = "text" | "json" | "github" | "markdown";

export interface FormatOptions {
  /** `text` unless given. */
  format?: ReportFormat;
  /** The address of a playground. With it, each comparison that has a case gets a link. */
  site?: string | URL;
  /** For `github`: turns one of the report's paths into one from the repository's root. */
  locate?: (file: string) => string;
}

const MEMBERS = {
  format: optional(oneOf<ReportFormat>({ text: 1, json: 1, github: 1, markdown: 1 })),
  site: optional(ADDRESS),
  locate: optional(check("a function", (value) => typeof value === "function")),
};

function asJson(report: CheckReport, links: Links): string {
  const comparisons = report.comparisons.map((pair) => ({ ...pair, case: undefined, link: links.get(pair) }));
  const { ok, ...rest } = report;
  const lines = JSON.stringify({ ok, summary: summaryOf(report), ...rest, comparisons }, null, 2).split("\n");
  return `${lines.map(printable).join("\n")}\n`;
}

export async function formatReport(report: CheckReport, options: FormatOptions = {}): Promise<string> {
  const { format = "text", site, locate = String } = needMembers("options", options, MEMBERS);
  const links: Links = new Map();
  for (const pair of need("report", report, OBJECT).comparisons) {
    // A case past the limit of a link goes without.
    const link = site && pair.case && (await toLink(pair.case, site).catch(() => undefined));
    if (link) links.set(pair, link);
  }
  if (format === "markdown") return asMarkdown(report, labelled(links, report));
  return { text: asText, json: asJson, github: asAnnotations }[format](report, links, locate);
}
