// How tall an embed is. It is settled before anything is fetched, so that the host's text never moves.
import type { Case } from "../../wasm/full.js";

const [SHORTEST, TALLEST] = [250, 560];
/** A line of input, and room for its share of the results. */
const PER_LINE = 30;
/** Of a schema's column in a docs page. */
const CHARACTERS_PER_LINE = 46;
/** A link to a one-line case is about this long, and each further line adds about that much. */
const LINK = { shortest: 130, perLine: 8 };

const heightOf = (lines: number) =>
  Math.min(TALLEST, SHORTEST + PER_LINE * Math.max(0, Math.round(lines) - 1));

export const inputLines = ({ writer, reader, record, bytes }: Partial<Case>) =>
  [writer, reader, record, bytes].map((text = "") => String(text).slice(0, 5000).split("\n"));

export function heightOfCase(input: Partial<Case>): number {
  const wrapped = (lines: string[]) =>
    lines.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / CHARACTERS_PER_LINE)), 0);
  const hasFileMenu = input.references?.length || input.readerReferences?.length || input.root;
  return heightOf(Math.max(...inputLines(input).map(wrapped)) + (hasFileMenu ? 2 : 0));
}

/** `known` is the part of the case that needs no fetching. A file could be of any length. */
export function reservedHeight(host: HTMLElement, known: Partial<Case>): number {
  if (host.getAttributeNames().some((name) => name.endsWith("src"))) return TALLEST;
  const packed = host.getAttribute("link")?.split("#").at(-1)?.length ?? 0;
  return Math.max(heightOfCase(known), heightOf(1 + (packed - LINK.shortest) / LINK.perLine));
}
