// Tells, by its content, a file that is for the page as a whole from one that is for an editor.
import { storedKind } from "../library/links.js";

/** The first bytes of a container file and of gzip, read as text. */
const CONTAINER_STARTS = ["Obj\x01", "\x1f\ufffd\b"];
/** As the engine's limit for a workspace. */
const LARGEST_STORED = 256 * 2 ** 20;

export async function kindOfFile(file: File): Promise<"container" | "case" | "workspace" | undefined> {
  const start = await file.slice(0, 1000).text();
  if (CONTAINER_STARTS.some((magic) => start.startsWith(magic))) return "container";
  // Sorting the keys puts `format` after the contents, so it may be anywhere.
  const isObject = start.trimStart().startsWith("{") && file.size <= LARGEST_STORED;
  return storedKind(isObject ? await file.text() : start);
}
