// Puts users' text into Markdown so that it stays text: no markup, no link, and no mention of anyone.
import { printable } from "./printable.js";

/** A word that Markdown and GitHub leave alone. */
const PLAIN = /^\(?(?!www\.|GH-)[\p{L}\p{N}]+(?:['.,-][\p{L}\p{N}]+)*[).,;:?!]*$|^[().,;:?]*$/iu;

const longestRun = (text: string) =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

export function code(text: string): string {
  const fence = "`".repeat(longestRun(text) + 1);
  const space = fence.length > 1 || text === "" ? " " : "";
  return `${fence}${space}${printable(text)}${space}${fence}`;
}

/** A sentence of the engine's, where backticks mark names. Any other word that could be markup is set as code too. */
export function prose(sentence: string): string {
  const pieces = sentence.split("`").flatMap((part, index) => {
    if (index % 2) return [{ text: part, isCode: true }];
    const words = part.split(/( +)/).flatMap((word) => (PLAIN.test(word) ? word : word.split(/(?=[.,;]$)/)));
    return words.map((text) => ({ text, isCode: !PLAIN.test(text) && !/^ +$/.test(text) }));
  });
  // Two spans that touch would run their backticks together.
  const merged: typeof pieces = [];
  for (const piece of pieces.filter(({ text }) => text)) {
    const last = merged.at(-1);
    if (last?.isCode === piece.isCode) last.text += piece.text;
    else merged.push(piece);
  }
  return merged.map(({ text, isCode }) => (isCode ? code(text) : text)).join("");
}

/** A bar ends a table's cell even inside code, and readers disagree about a backslash before an escaped one. */
export const cell = (markup: string) => markup.replace(/\\(?=\\*\|)/g, "\\u005c").replaceAll("|", "\\|");

export function codeBlock(language: string, lines: string[]): string {
  const text = lines.map(printable).join("\n");
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}
