import { writeContainer } from "avro-playground";
import { command, Refusal } from "../command.js";
import { chunksOf, inFile, readBytes, write } from "../io.js";
import { FRAMINGS, ref, root } from "../options.js";
import { loadSchema } from "../references.js";

export const encode = command({
  summary: "Encode a JSON record as a message, or many as a container file.",
  usage: [
    "SCHEMA [RECORD] [--framing F] [--id ID] [--to T]",
    "SCHEMA [RECORDS] --container [--codec C] > FILE.avro",
  ],
  operands: [1, 2],
  options: {
    dialect: { value: "D", choices: ["auto", "plain", "avro"], help: "The JSON to read; auto unless given." },
    framing: { value: "F", choices: FRAMINGS, help: "The header to write; none unless given." },
    id: { value: "ID", help: "The schema id or UUID for the header." },
    to: {
      value: "T",
      choices: ["binary", "hex", "base64"],
      help: "How to print the bytes; hex on a terminal and otherwise binary.",
    },
    container: { help: "Read JSON Lines or an array of records, and write a container file." },
    codec: {
      value: "C",
      choices: ["null", "deflate", "snappy"],
      help: "The container's compression; null unless given.",
    },
    ref,
    root,
  },
  async run([schemaPath = "", path = "-"], { dialect, framing, id, to, container, codec, ...options }) {
    const schema = await loadSchema(schemaPath, options, { lenient: !container && !codec });
    if (id && !framing) throw new Refusal("--id goes in a header, so it needs --framing.");
    if (container || codec) {
      if (framing || to) throw new Refusal("A container file takes neither --framing nor --to.");
      if (process.stdout.isTTY)
        throw new Refusal("A container file is binary. Send it to a file with `> FILE.avro`.");
      await inFile(path, async () => {
        const file = writeContainer(schema, chunksOf(path), { codec, dialect });
        let next = await file.next();
        for (; !next.done; next = await file.next()) await write(next.value);
        console.error(`Wrote ${next.value} record${next.value === 1 ? "" : "s"}.`);
      });
      return 0;
    }
    const record = await inFile(path, async () => schema.encode(await readBytes(path), { dialect }));
    const message = Buffer.from(framing ? schema.frame(record, { framing, id }) : record);
    const form = to ?? (process.stdout.isTTY ? "hex" : "binary");
    await write(form === "binary" ? message : `${message.toString(form)}\n`);
    return 0;
  },
});
