import { printable, readContainer } from "avro-playground";
import { command } from "../command.js";
import { chunksOf, inFile, nameOf, write } from "../io.js";
import { forReader, outputDialect, reader, ref, root } from "../options.js";
import { loadSchema } from "../references.js";

const LISTED = 20;

export const cat = command({
  summary: "Print the records of a container file as JSON Lines.",
  usage: ["[FILE] [--reader SCHEMA] [--dialect D]"],
  operands: [0, 1],
  schemas: () => 0,
  options: {
    reader,
    dialect: outputDialect,
    ref: { ...ref, help: "Files, or folders of them, that define the reader's named types." },
    root: { ...root, help: "The type that is the reader schema, in a file that has several." },
    "reader-ref": {
      ...forReader["reader-ref"],
      help: "The same as --ref, since the file has its own schema.",
    },
    "reader-root": { ...forReader["reader-root"], help: "The same as --root." },
    header: { help: "Print the file's schema, codec and metadata instead, as JSON." },
  },
  async run([path = "-"], options) {
    const own = {
      ref: [...options.ref, ...options["reader-ref"]],
      root: options["reader-root"] ?? options.root,
    };
    const reader = options.reader ? await loadSchema(options.reader, own) : undefined;
    let [records, unreadable, damaged] = [0, 0, false];
    const complain = (message: string) => console.error(`${nameOf(path)}: error: ${printable(message)}`);
    await inFile(path, async () => {
      for await (const event of readContainer(chunksOf(path), { reader, dialect: options.dialect })) {
        if (event.type === "header" && options.header) {
          const { schema, codec, metadata, fingerprints } = event;
          return write(
            `${JSON.stringify({ schema, codec, crc64: fingerprints.crc64, metadata }, null, 2)}\n`,
          );
        } else if (event.type === "records") {
          records += event.count;
          await write(event.jsonLines);
        } else if (event.type === "unreadable") {
          records++;
          if (++unreadable <= LISTED) complain(`Record ${records} was skipped. ${event.message}`);
        } else if (event.type === "damage") {
          damaged = true;
          complain(event.message);
        }
      }
    });
    if (unreadable > LISTED) complain(`The reader schema cannot read ${unreadable} records in all.`);
    return damaged ? 2 : unreadable > 0 ? 1 : 0;
  },
});
