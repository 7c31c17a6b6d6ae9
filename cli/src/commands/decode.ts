import { AvroError, type Case, evaluate, messageInFile, type Report } from "avro-playground";
import { command, Refusal } from "../command.js";
import { nameOf, readBytes, readTexts, withAdvice, write } from "../io.js";
import { FRAMINGS, forReader, outputDialect, reader, ref, root } from "../options.js";
import { sidesOf } from "../references.js";
import { parseSchema, sidesAsCase } from "../source.js";

const NOTATIONS = ["binary", "hex", "hexdump", "base64", "escapes", "array", "buffer"] as const;

function messageIn(input: Case, file: Buffer, place: string): Pick<Case, "bytes" | "notation"> {
  try {
    const { warning, ...message } = messageInFile(input, file);
    if (warning) console.error(`${place}: warning: ${warning} --from chooses.`);
    return message;
  } catch (error) {
    if (!(error instanceof AvroError) || error.kind === "limit") throw error;
    const advice =
      error.kind === "ambiguous" ? "Choose with --from." : "If it is raw Avro, give --from binary.";
    throw new Refusal(`${place}: error: ${error.message} ${advice}`);
  }
}

/** Prints one message's records and problems, and returns the exit status. */
async function print(report: Report, place: string): Promise<number> {
  const problems = report.problems.filter(({ range }) => !range || range.pane === "bytes");
  for (const problem of problems) console.error(`${place}: ${problem.severity}: ${withAdvice(problem)}`);
  if (report.resolved !== undefined) {
    await write(`${report.records.length > 0 ? report.records.join("\n") : report.resolved}\n`);
    return 0;
  }
  if (problems.length === 0) throw new Refusal(`${place}: error: The input is empty.`);
  return problems.some(({ kind }) => kind === "resolution") ? 1 : 2;
}

export const decode = command({
  summary: "Decode a message, or one on each line, to JSON.",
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
    for (const side of sides) side && parseSchema(side);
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
    const report = evaluate({ ...base, bytes, notation });
    if (report.messageCount === 0) return print(report, nameOf(path));
    const lines = bytes.split("\n");
    let status = 0;
    for (const { line } of report.messages)
      status = Math.max(
        status,
        await print(evaluate({ ...base, bytes: lines[line - 1], notation }), `${nameOf(path)}:${line}`),
      );
    return status;
  },
});
