import { printable, readContainer } from "avro-playground";
import { command } from "../command.js";
import { chunksOf, inFile, nameOf, write } from "../io.js";
import { forReader, outputDialect, reader, ref, root } from "../options.js";
import { loadSchema } from "../references.js";

const LISTED = 20;

export const cat = command({
  summary: "Print the records of a container file as JSON Lines.",
  usage: ["[FILE] [--reader SCHEMA] [--dialect D] [--readable]"],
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
    readable: {
      help: "Print bytes as text or hex, and Iceberg's bounds and counts by column. It is not exact.",
    },
    header: { help: "Print the file's schema, codec and metadata instead, as JSON." },
  },
  async run([path = "-"], options) {
    const own = {
      ref: [...options.ref, ...options["reader-ref"]],
      root: options["reader-root"] ?? options.root,
    };
    const reader = options.reader ? await loadSchema(options.reader, own) : undefined;
    const skipped = { invalid: 0, unresolved: 0 };
    let isDamaged = false;
    const say = (severity: string, message: string) =>
      console.error(`${nameOf(path)}: ${severity}: ${printable(message)}`);
    await inFile(path, async () => {
      const { dialect, readable } = options;
      for await (const event of readContainer(chunksOf(path), { reader, dialect, readable })) {
        if (event.type === "header" && options.header) {
          const { schema, codec, metadata, fingerprints } = event;
          return write(
            `${JSON.stringify({ schema, codec, crc64: fingerprints.crc64, metadata }, null, 2)}\n`,
          );
        } else if (event.type === "header") {
          if (event.note) say("note", event.note);
        } else if (event.type === "records") {
          await write(event.jsonLines);
        } else if (event.type === "unreadable") {
          if (++skipped[event.kind === "resolution" ? "unresolved" : "invalid"] <= LISTED)
            say("error", `Record ${event.row} was skipped. ${event.message}`);
        } else {
          isDamaged = true;
          say("error", event.message);
        }
      }
    });
    const { invalid, unresolved } = skipped;
    if (invalid > LISTED) say("error", `${invalid} records in all have an invalid value.`);
    if (unresolved > LISTED) say("error", `The reader schema cannot read ${unresolved} records in all.`);
    return isDamaged || invalid > 0 ? 2 : unresolved > 0 ? 1 : 0;
  },
});
