// GitHub Actions workflow commands, which show as annotations on a pull request.
import type { CheckReport } from "../../../wasm/full.js";
import {
  clipped,
  grouped,
  type Links,
  number,
  refusalWithOptions,
  summaryOf,
  told,
  unexplained,
} from "./parts.js";
import { printable } from "./printable.js";
import { detailsOf } from "./text.js";

/** The runner cuts a longer command. */
const LONGEST = 4096;
/** GitHub shows fewer still. */
const MOST = 200;

interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  /** Blocks of further lines. */
  details?: string[][];
  place?: { file: string; line?: number; column?: number };
}

const data = (text: string) => printable(text).replaceAll("%", "%25");
const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** A block that does not fit is left out whole, since part of a fix or a link is worse than none. */
function command(
  { level, title, message, details = [], place }: Annotation,
  locate: (file: string) => string,
): string {
  const file = place && `file=${property(clipped(locate(place.file), 600))}`;
  const properties = [file, place?.line && `line=${place.line},col=${place.column}`, `title=${title}`];
  const head = `::${level} ${properties.filter(Boolean).join(",")}::`;
  let text = head + data(message);
  // Escapes make a text longer, by an amount that depends on it.
  for (let most = 2000; text.length >= LONGEST && most > 0; most >>= 1)
    text = head + data(clipped(message, most));
  for (const lines of details) {
    const longer = `${text}%0A${lines.map(data).join("%0A")}`;
    if (longer.length < LONGEST) text = longer;
  }
  return text;
}

export function asAnnotations(report: CheckReport, links: Links, locate: (file: string) => string): string {
  const unlinked = new Map(links);
  const alike = <T>(group: T[]) =>
    group.length > 1 ? [[`${number(group.length - 1)} more are like it.`]] : [];
  const causes = grouped(told(report), ({ group }) => group).flatMap((group) =>
    (group[0].item.fails ? group : group.slice(0, 1)).map((cause): Annotation => {
      const { item, pair } = cause;
      const link = item.fails && unlinked.get(pair);
      if (link) unlinked.delete(pair);
      return {
        level: item.fails ? "error" : item.allowed ? "warning" : "notice",
        title: item.rule,
        place: item,
        message: `${pair.title}: ${item.message}`,
        details: [...(item.fails ? detailsOf(cause) : alike(group)), ...(link ? [[`Open it: ${link}`]] : [])],
      };
    }),
  );
  const mistakes = grouped(report.mistakes, ({ group }) => group).flatMap((group) =>
    (group[0].fails ? group : group.slice(0, 1)).map(
      (mistake): Annotation => ({
        level: mistake.fails ? "error" : "warning",
        title: "mistake",
        place: mistake,
        message: mistake.message,
        details: mistake.fails ? [] : alike(group),
      }),
    ),
  );
  const refusals = unexplained(report).map(
    (pair): Annotation => ({
      level: "error",
      title: "registry",
      place: pair,
      message: `${pair.title}: The registry refuses this: ${refusalWithOptions(pair)}`,
    }),
  );
  const all = [...mistakes, ...causes, ...refusals].sort(
    (a, b) => Number(b.level === "error") - Number(a.level === "error"),
  );
  const summary: Annotation = {
    level: report.ok ? "notice" : "error",
    title: "avro-playground",
    message: `${summaryOf(report)} ${report.tally}`.trim(),
    details: all.length > MOST ? [[`Only ${MOST} of ${number(all.length)} annotations are given.`]] : [],
  };
  return [...all.slice(0, MOST), summary].map((annotation) => `${command(annotation, locate)}\n`).join("");
}
