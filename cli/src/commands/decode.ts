import {
  AvroError,
  type Case,
  type Decoded,
  decodeMessages,
  evaluate,
  messageInFile,
  printable,
} from "avro-playground";
import { command, Refusal } from "../command.js";
import { nameOf, readBytes, readTexts, withAdvice, write } from "../io.js";
import { FRAMINGS, forReader, outputDialect, reader, ref, root } from "../options.js";
import { sidesOf } from "../references.js";
import { lacksRoot, parseSchema, sidesAsCase } from "../source.js";

const NOTATIONS = ["binary", "hex", "hexdump", "base64", "escapes", "array", "buffer"] as const;

function messageIn(input: Case, file: Buffer, place: string): Pick<Case, "bytes" | "notation"> {
  try {
    const { warning, ...message } = messageInFile(input, file);
    if (warning) console.error(`${place}: warning: ${warning} --from chooses.`);
    return message;
  } catch (error) {
    if (!(error instanceof AvroError) || error.kind === "limit") throw error;
    const advice =
      error.kind === "ambiguous" ? "Choose with --from." : "If it is raw bytes, give --from binary.";
    throw new Refusal(`${place}: error: ${error.message} ${advice}`);
  }
}

/** Prints one message's records and problems, and returns the exit status. */
async function print({ line, member, resolved, problems }: Decoded, name: string): Promise<number> {
  const place = [line ? `${name}:${line}` : name, ...(member ? [printable(member)] : [])].join(": ");
  for (const problem of problems) console.error(`${place}: ${problem.severity}: ${withAdvice(problem)}`);
  if (resolved !== undefined) await write(resolved);
  else if (problems.length === 0) throw new Refusal(`${place}: error: The input is empty.`);
  const errors = problems.filter(({ severity }) => severity === "error");
  return errors.length === 0 ? 0 : errors.some(({ kind }) => kind === "resolution") ? 1 : 2;
}

export const decode = command({
  summary: "Decode a message, one on each line, or those in a tool's JSON.",
  usage: ["SCHEMA [MESSAGE] [--reader SCHEMA] [--dialect D]"],
  operands: [1, 2],
  options: {
    reader,
    dialect: outputDialect,
    from: { value: "N", choices: NOTATIONS, help: "How the bytes are written; detected unless given." },
    framing: { value: "F", choices: FRAMINGS, help: "The message's header; detected unless given." },
    ref,
    root,
    ...forReader,
  },
  async run([writerPath = "", path = "-"], options) {
    const sides = await sidesOf(
      await readTexts(options.reader ? [writerPath, options.reader] : [writerPath]),
      options,
    );
    // In Protobuf a message's header can name the root, so that is settled once the message is here.
    const isOpen = sides.some((side) => side && lacksRoot(side));
    if (!isOpen) for (const side of sides) side && parseSchema(side);
    const base: Case = {
      ...sidesAsCase(...sides),
      output: options.dialect,
      framing: options.framing,
      source: "bytes",
    };
    const file = await readBytes(path);
    // The quotes make even an empty message something to decode.
    const { bytes = "", notation } =
      options.from === "binary"
        ? { bytes: `"${file.toString("base64")}"`, notation: "base64" as const }
        : messageIn({ ...base, notation: options.from }, file, nameOf(path));
    const root = isOpen && evaluate({ ...base, bytes, notation }).writer.name;
    if (isOpen)
      for (const side of sides) side && parseSchema({ ...side, preferredRoot: root || side.preferredRoot });
    let status = 0;
    for (const message of decodeMessages({ ...base, bytes, notation }))
      status = Math.max(status, await print(message, nameOf(path)));
    return status;
  },
});
