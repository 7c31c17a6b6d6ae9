// Cases as links and as files. Both outlive releases: add a reader for each new format, and never remove one.
import type { Case } from "../../wasm/full.js";
import { need, TEXT } from "./arguments.js";
import { checkedCase, exactCase } from "./case.js";
import { AvroError } from "./errors.js";
import { damagedLink, pack, unpack } from "./fragment.js";

const FILE_FORMAT = "avro-playground-case";
const FILE_VERSION = 1;

function parsed(json: string, damaged: (why: string) => AvroError): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch (error) {
    throw damaged(`it is not valid JSON (${(error as Error).message})`);
  }
}

/** The page's address with the whole case in its fragment, which browsers never send to a server. */
export async function toLink(input: Case, pageUrl: string | URL = ""): Promise<string> {
  return pack("", JSON.stringify(exactCase(input)), pageUrl);
}

export async function fromLink(link: string | URL): Promise<Case> {
  return checkedCase(parsed(await unpack("", link), damagedLink), damagedLink);
}

export function toCaseFile(input: Case): string {
  return `${JSON.stringify({ format: FILE_FORMAT, version: FILE_VERSION, case: exactCase(input) }, null, 2)}\n`;
}

/** Whether the text is meant as a case file, even a damaged one. */
export function isCaseFile(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FILE_FORMAT}"`).test(need("text", text, TEXT));
}

export function fromCaseFile(text: string): Case {
  const damaged = (why: string) => new AvroError("link", `This case file is damaged: ${why}.`);
  if (!isCaseFile(text))
    throw new AvroError("link", `This is not a case file: it has no "format": "${FILE_FORMAT}".`);
  const file = parsed(text.trimStart(), damaged);
  if (typeof file.version !== "number" || file.version < FILE_VERSION)
    throw damaged(`its "version" must be a number, such as ${FILE_VERSION}`);
  if (file.version !== FILE_VERSION) {
    throw new AvroError(
      "link",
      `This case file is in format ${file.version}, from a newer release of Avro Playground. Update to open it.`,
    );
  }
  return exactCase(file.case, damaged);
}
