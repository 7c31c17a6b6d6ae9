// The commands that print something about one schema.
import { command } from "../command.js";
import { write } from "../io.js";
import { ref, root } from "../options.js";
import { loadSchema } from "../references.js";

export const avsc = command({
  summary: "Print Avro IDL, a protocol, or a schema in several files as one self-contained .avsc.",
  usage: ["[FILE] [--root TYPE]"],
  operands: [0, 1],
  options: { ref, root },
  async run([path = "-"], options) {
    await write(`${(await loadSchema(path, options, { lenient: false })).toAvsc()}\n`);
    return 0;
  },
});

export const fingerprint = command({
  summary: "Print a schema's fingerprint, or its canonical form.",
  usage: ["[SCHEMA] [--algorithm A]"],
  operands: [0, 1],
  options: {
    algorithm: {
      value: "A",
      choices: ["crc64", "md5", "sha256", "canonical"],
      help: "crc64, in wire order, unless given.",
    },
    ref,
    root,
  },
  async run([path = "-"], { algorithm, ...options }) {
    const schema = await loadSchema(path, options);
    await write(`${algorithm === "canonical" ? schema.canonicalForm() : schema.fingerprint(algorithm)}\n`);
    return 0;
  },
});
