// Text to and from a URL fragment: `#` tag `v` version `:` then base64url of zlib. `docs/links.md` is the format's manual.
import { ADDRESS, need } from "./arguments.js";
import { AvroError } from "./errors.js";

const INFLATED_LIMIT = 16 * 2 ** 20;
/** Firefox refuses an address that is not much longer, and Chromium one of twice that. */
const LONGEST_FRAGMENT = 1_000_000;

export type Tag = "" | "workspace-";

/** The newest format of each kind. A workspace file has a version of its own inside. */
const NEWEST: Record<Tag, number> = { "": 3, "workspace-": 1 };

const tooLarge = () => new AvroError("limit", "This link holds more than the limit of 16 MiB.");

export const damagedLink = (why: string) => new AvroError("link", `This link is damaged: ${why}.`);

export async function pack(tag: Tag, version: number, text: string, pageUrl: string | URL): Promise<string> {
  need("pageUrl", pageUrl, ADDRESS);
  const blob = new Blob([text]);
  if (blob.size > INFLATED_LIMIT) throw tooLarge();
  const deflated = await new Response(
    blob.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (payload.length > LONGEST_FRAGMENT)
    throw new AvroError("limit", "This link would be longer than browsers open. Use a file instead.");
  return `${String(pageUrl).split("#")[0]}#${tag}v${version}:${payload}`;
}

/** What kind of thing a link holds, if it is one of ours. */
export function tagOf(link: string | URL): Tag | undefined {
  return parts(link)?.tag;
}

function parts(link: string | URL): { tag: Tag; version: number; payload: string } | undefined {
  const text = String(link);
  // Mail wraps long lines and escapes the colon, and chat tools take in the punctuation after a link.
  const fragment = text.slice(text.indexOf("#") + 1).replace(/\s|%0[AD]|%20/gi, "");
  const [, tag = "", version, payload = ""] = /^(workspace-)?v(\d+)(?::|%3A|$)([\w-]*)/i.exec(fragment) ?? [];
  return version ? { tag: tag as Tag, version: Number(version), payload } : undefined;
}

export async function unpack(tag: Tag, link: string | URL): Promise<string> {
  const found = parts(need("link", link, ADDRESS));
  if (found?.tag !== tag) {
    throw new AvroError(
      "link",
      `This link holds no ${tag ? "workspace" : "case"}: nothing like #${tag}v1:… follows its address.`,
    );
  }
  if (found.version > NEWEST[tag]) {
    throw new AvroError(
      "link",
      `This link is in format ${found.version}, from a newer release of Avro Playground. Update to open it.`,
    );
  }
  if (found.payload.length > 2 * INFLATED_LIMIT) throw tooLarge();
  try {
    return await inflate(
      Uint8Array.from(atob(found.payload.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
        byte.charCodeAt(0),
      ),
    );
  } catch (error) {
    throw error instanceof AvroError
      ? error
      : damagedLink("it was cut short or changed on its way. Ask for it again, or for a file");
  }
}

async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<string> {
  // Small pieces keep what one of them can inflate to well under the limit.
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= deflated.length) controller.close();
      else controller.enqueue(deflated.subarray(offset, offset + 4096));
      offset += 4096;
    },
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > INFLATED_LIMIT) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(
    pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).arrayBuffer();
  if (size > INFLATED_LIMIT) throw tooLarge();
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
