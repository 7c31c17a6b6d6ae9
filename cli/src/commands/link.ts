import { type Case, caseInUse, fromCaseFile, isCaseFile, toLink } from "avro-playground";
import { command } from "../command.js";
import { inFile, readText, readTexts, write } from "../io.js";
import { forReader, HOW_TO_OPEN, ref, root, site, siteAddress } from "../options.js";
import { sidesOf } from "../references.js";
import { sidesAsCase } from "../source.js";

export const link = command({
  summary: "Make a link that opens a case in the playground. The link contains the data.",
  usage: ["WRITER [READER [RECORD]] [--site URL]", "CASE-FILE [--site URL]"],
  operands: [1, 3],
  schemas: () => 2,
  options: {
    record: { value: "FILE", help: "A JSON record, when there is no reader." },
    bytes: { value: "FILE", help: "A message as hex, base64 or another notation." },
    newer: { value: "SIDE", choices: ["writer", "reader"], help: "Which schema is the newer." },
    ref,
    root,
    ...forReader,
    site,
  },
  async run([first = "", readerPath, recordPath], options) {
    const optional = async (path: string | undefined) => (path ? (await readText(path)).text : undefined);
    const schemas = await readTexts(readerPath ? [first, readerPath] : [first]);
    const [record, bytes] = await Promise.all([recordPath ?? options.record, options.bytes].map(optional));
    const text = schemas[0]?.text ?? "";
    const input: Case = isCaseFile(text)
      ? await inFile(first, () => fromCaseFile(text))
      : { ...sidesAsCase(...(await sidesOf(schemas, options))), record, bytes, newer: options.newer };
    const { address, isLocal } = siteAddress(options.site);
    await write(`${await toLink(caseInUse(input), address)}\n`);
    if (isLocal) console.error(HOW_TO_OPEN);
    return 0;
  },
});
