// Options that several commands share.
import type { Framing } from "avro-playground";

export const ref = {
  value: "PATH ...",
  multiple: true,
  takesFiles: true,
  help: "Files, or folders of them, that define named types.",
} as const;
export const root = {
  value: "TYPE",
  help: "The type that is the schema, in a file that has several.",
} as const;
export const forReader = {
  "reader-ref": { ...ref, help: "The reader's own references, in place of those of --ref." },
  "reader-root": { value: "TYPE", help: "The reader's root; the same as --root unless given." },
} as const;
export const reader = { value: "SCHEMA", help: "Read the data with this schema." } as const;
export const outputDialect = {
  value: "D",
  choices: ["plain", "avro"],
  help: "The JSON to print; plain unless given.",
} as const;
export const site = {
  value: "URL",
  help: "The address of your playground, for links. AVRO_PLAYGROUND_SITE sets it too.",
} as const;
export const workspace = { value: "FILE", help: "The workspace file." } as const;

export const FRAMINGS = [
  "bare",
  "single-object",
  "confluent",
  "confluent-guid",
  "apicurio",
  "apicurio-long",
  "glue",
  "glue-zlib",
  "azure",
] as const satisfies Framing[];

export const DEFAULT_PORT = 4747;

/** Where links point. With no site, that is the page that `serve` gives on this machine. */
export function siteAddress(given: string | undefined): { address: string; isLocal: boolean } {
  const address = given ?? process.env.AVRO_PLAYGROUND_SITE;
  return { address: address || `http://127.0.0.1:${DEFAULT_PORT}/`, isLocal: !address };
}

export const HOW_TO_OPEN =
  "Run `avro-playground serve` to open the link on this machine, or give your site's address with --site.";
