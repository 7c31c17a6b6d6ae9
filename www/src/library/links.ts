// Cases as links and as files. Both outlive releases: add a reader for each new format, and never remove one.
import type { Case } from "../../wasm/full.js";
import { need, TEXT } from "./arguments.js";
import { checkedCase, exactCase } from "./case.js";
import { AvroError } from "./errors.js";
import { damagedLink, pack, unpack } from "./fragment.js";

const FILE_FORMAT = "avro-playground-case";
const NEWEST = 3;

/** The oldest format that holds the case, so that as many pages as can read it rightly do, and no other. */
function formatOf({
  root,
  readerRoot,
  writerName,
  readerName,
  references = [],
  readerReferences = [],
  framing,
  writeFraming,
}: Case): number {
  if ([framing, writeFraming].includes("azure")) return 3;
  const hasMember = [root, readerRoot, writerName, readerName].some((member) => member !== undefined);
  return hasMember || [...references, ...readerReferences].some((file) => typeof file !== "string") ? 2 : 1;
}

function parsed(json: string, damaged: (why: string) => AvroError): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch (error) {
    throw damaged(`it is not valid JSON (${(error as Error).message})`);
  }
}

/** The page's address with the whole case in its fragment, which browsers never send to a server. */
export async function toLink(input: Case, pageUrl: string | URL = ""): Promise<string> {
  const exact = exactCase(input);
  return pack("", formatOf(exact), JSON.stringify(exact), pageUrl);
}

export async function fromLink(link: string | URL): Promise<Case> {
  return checkedCase(parsed(await unpack("", link), damagedLink), damagedLink);
}

export function toCaseFile(input: Case): string {
  const exact = exactCase(input);
  return `${JSON.stringify({ format: FILE_FORMAT, version: formatOf(exact), case: exact }, null, 2)}\n`;
}

/** Which of our files the text is meant as, even if it is damaged. */
export function storedKind(text: string): "case" | "workspace" | undefined {
  const kindIn = (json: string) =>
    /"format"\s*:\s*"avro-playground-(case|workspace)"/.exec(json)?.[1] as "case" | "workspace" | undefined;
  try {
    // Only the outermost `format` counts, since a record can hold anything.
    return kindIn(text) && kindIn(JSON.stringify({ format: JSON.parse(text.trimStart()).format }));
  } catch {
    return kindIn(text);
  }
}

/** Whether the text is meant as a case file, even a damaged one. */
export function isCaseFile(text: string): boolean {
  return storedKind(need("text", text, TEXT)) === "case";
}

export function fromCaseFile(text: string): Case {
  const damaged = (why: string) => new AvroError("link", `This case file is damaged: ${why}.`);
  if (!isCaseFile(text))
    throw new AvroError("link", `This is not a case file: it has no "format": "${FILE_FORMAT}".`);
  const file = parsed(text.trimStart(), damaged);
  if (!Number.isInteger(file.version) || Number(file.version) < 1)
    throw damaged('its "version" must be a number, such as 1');
  if (Number(file.version) > NEWEST) {
    throw new AvroError(
      "link",
      `This case file is in format ${file.version}, from a newer release of Avro Playground. Update to open it.`,
    );
  }
  return exactCase(file.case, damaged);
}
