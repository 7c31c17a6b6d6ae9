import {
  type Case,
  type CheckReport,
  type Decoded,
  Evaluation,
  type FormatSize,
  type Level,
  type MessageFile,
  type Output,
  type ReportOptions,
  type RoundTrip,
  type Summary,
} from "../../wasm/full.js";
import { ANY, BYTES, need, needMembers } from "./arguments.js";
import { forEngine } from "./case.js";
import { REPORT_OPTIONS, reportOptions } from "./check.js";
import { guarded } from "./engine.js";

export type Report = Summary & Output;

const EVERYTHING = 2 ** 32 - 1;

function using<T>(input: Case, ask: (evaluation: Evaluation) => T): T {
  const ready = forEngine(input);
  return guarded(() => {
    const evaluation = new Evaluation(ready);
    try {
      return ask(evaluation);
    } finally {
      evaluation.free();
    }
  });
}

/** Everything that the Message view shows for a case. A mistake in its texts is in `problems`, not thrown. */
export function evaluate(input: Case): Report {
  return using(input, (evaluation) => ({ ...evaluation.output(), ...evaluation.summary(EVERYTHING) }));
}

/** Each message in a case's `bytes`, with all its records and its problems. The schemas are parsed once. */
export function* decodeMessages(input: Case): Generator<Decoded, void> {
  const ready = forEngine({ ...input, source: "bytes" });
  const evaluation = guarded(() => new Evaluation(ready));
  try {
    for (let index = 0, next = evaluation.decoded(0); next; next = evaluation.decoded(++index)) yield next;
  } finally {
    evaluation.free();
  }
}

/** A case as `check` judges it. With no level, it asks only whether the reader reads the writer's data. */
export function checkCase(input: Case, options: ReportOptions & { level?: Level } = {}): CheckReport {
  const { level } = needMembers("options", options, { level: ANY, ...REPORT_OPTIONS });
  return using(input, (evaluation) => evaluation.check(level, reportOptions(options)));
}

/** The case's record after the reader has read it and saved it back. */
export function roundTrip(input: Case): RoundTrip | undefined {
  return using(input, (evaluation) => evaluation.roundTrip());
}

/** The case's record as JSON, MessagePack, Thrift, Protobuf and Avro. */
export function otherFormats(input: Case): FormatSize[] {
  return using(input, (evaluation) => evaluation.formats());
}

/** The `bytes` and `notation` that a file stands for, whether it is a message or spells one in text. */
export function messageInFile(input: Case, file: Uint8Array): MessageFile {
  return using(input, (evaluation) => evaluation.messageInFile(need("file", file, BYTES), input.notation));
}
