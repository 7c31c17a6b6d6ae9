// Each feature through the library and the command, at a usual size and at ten times that.
import { spawnSync } from "node:child_process";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import {
  checkCompatibility,
  diffSchemas,
  evaluate,
  fromLink,
  otherFormats,
  roundTrip,
  Schema,
  toLink,
  Workspace,
  writeContainer,
} from "../../dist/lib/index.js";
import { folderWith, MAIN } from "../library/run-command.js";
import { records, SHAPES, wideSchema } from "./shapes.js";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const narrowed = (fields) => wideSchema(fields, 1).replaceAll('"type": "long"', '"type": "int"');
const ORDERS = JSON.stringify({ type: "array", items: SHAPES.nested.schema });
export const ordersCase = (size) => ({
  writer: ORDERS,
  reader: ORDERS,
  record: `[\n${records(SHAPES.nested, { size }).join(",\n")}\n]`,
});

const ORDER = JSON.stringify(SHAPES.nested.schema);

function lambdaEvent(count) {
  const schema = Schema.parse(ORDER);
  const entry = (json, offset) => ({
    topic: "orders",
    offset,
    key: "AAAAAAEC",
    value: Buffer.from(schema.frame(schema.encode(json), { framing: "confluent", id: 7 })).toString("base64"),
    headers: [{ source: [119, 101, 98] }],
  });
  return JSON.stringify({ records: { "orders-0": records(SHAPES.nested, { count }).map(entry) } }, null, 2);
}

export function registryReply(subjects, versions) {
  const schema = (subject, version) =>
    JSON.stringify({
      type: "record",
      name: `R${subject}`,
      fields: many(10 + version, (index) => ({ name: `f${index}`, type: "int", default: 0 })),
    });
  return JSON.stringify(
    many(subjects, (subject) =>
      many(versions, (version) => ({
        subject: `s${subject}`,
        version: version + 1,
        id: subject * versions + version + 1,
        schema: schema(subject, version),
      })),
    ).flat(),
  );
}

export const wideIdl = (fields, type = "long") =>
  `record Wide {\n${many(fields, (index) => `  /** Field ${index} */\n  ${index % 5 ? "string?" : type} field${index};\n`).join("")}}`;

/** A schema that uses one type from each of so many files, which lie in folders of ten. */
function spread(files) {
  const record = (name, types) =>
    JSON.stringify({
      type: "record",
      name,
      fields: types.map((type, index) => ({ name: `f${index}`, type })),
    });
  const names = many(files, (index) => `T${index}`);
  const references = names.map((name, index) => ({
    name: `types/${Math.floor(index / 10)}/${name}.avsc`,
    text: record(name, Array(10).fill("string")),
  }));
  return { text: record("Main", names), references };
}

function imported(files) {
  const workspace = new Workspace();
  workspace.apply({ type: "import", files, level: "FULL_TRANSITIVE", mode: "READWRITE" }, { who: "bench" });
  return workspace;
}

const pair = (fields) => ({
  writer: Schema.parse(wideSchema(fields, 1)),
  reader: Schema.parse(narrowed(fields)),
});
const reply = (subjects, versions) => [{ name: "schemas.json", text: registryReply(subjects, versions) }];
const command = (files, args) => {
  const { run } = folderWith(files);
  return () => run(args);
};

/** The name, the usual size, and a function that prepares the work for a size. */
const FEATURES = [
  [
    "Parse IDL, fields",
    1000,
    (size, text = wideIdl(size)) =>
      () =>
        Schema.parse(text),
  ],
  [
    "One witness and its fixes in IDL, fields",
    500,
    (size, both = { writer: Schema.parse(wideIdl(size)), reader: Schema.parse(wideIdl(size, "int")) }) =>
      () => ({ ...checkCompatibility(both).findings[0] }),
  ],
  [
    "Parse a schema in many files, files",
    300,
    (size, { text, references } = spread(size)) =>
      () =>
        Schema.parse(text, { references }),
  ],
  [
    "Findings, fields",
    500,
    (size, both = pair(size)) =>
      () =>
        checkCompatibility(both).findings,
  ],
  [
    "Changes, fields",
    500,
    (size, { writer: before, reader: after } = pair(size)) =>
      () =>
        diffSchemas({ before, after }),
  ],
  [
    "One witness and its fixes, fields",
    500,
    (size, both = pair(size)) =>
      () => ({ ...checkCompatibility(both).findings[0] }),
  ],
  [
    "Registry's answer, fields",
    500,
    (size, both = pair(size)) =>
      () =>
        checkCompatibility(both).registry,
  ],
  [
    "evaluate, bytes of JSON",
    1e6,
    (size, input = ordersCase(size)) =>
      () =>
        evaluate(input),
  ],
  [
    "Round trip, bytes of JSON",
    1e5,
    (size, input = ordersCase(size)) =>
      () =>
        roundTrip(input),
  ],
  [
    "Other formats, bytes of JSON",
    1e5,
    (size, input = ordersCase(size)) =>
      () =>
        otherFormats(input),
  ],
  [
    "Dead-letter list, messages",
    1000,
    (size) => () => evaluate({ writer: '"string"', bytes: "AAAAAAcEaGk=\n".repeat(size) }),
  ],
  [
    "A Lambda event, messages",
    1000,
    (size, bytes = lambdaEvent(size)) =>
      () =>
        evaluate({ writer: ORDER, bytes }),
  ],
  [
    "Command: decode an event, messages",
    1000,
    (size) => command({ a: ORDER, b: lambdaEvent(size) }, "decode a b"),
  ],
  [
    "A link there and back, bytes",
    1e5,
    (size, input = ordersCase(size)) =>
      async () =>
        fromLink(await toLink(input)),
  ],
  [
    "Import a reply, subjects",
    1000,
    (size, files = reply(size, 1)) =>
      () =>
        imported(files),
  ],
  [
    "Import .avsc, files",
    200,
    (
      size,
      files = JSON.parse(registryReply(size, 1)).map(({ subject, schema }) => ({
        name: subject,
        text: schema,
      })),
    ) =>
      () =>
        imported(files),
  ],
  [
    "A page of the matrix, versions",
    20,
    (size, workspace = imported(reply(1, size)), last = many(12, (index) => size - index)) =>
      () =>
        workspace.matrix("s0", last, last),
  ],
  [
    "FULL_TRANSITIVE review, versions",
    20,
    (size, workspace = imported(reply(1, size))) =>
      () =>
        workspace.review("s0", { schema: '{"type":"record","name":"R0","fields":[]}' }),
  ],
  [
    "Command: check, fields",
    500,
    (size) => command({ a: wideSchema(size, 1), b: wideSchema(size, 2) }, "check a b"),
  ],
  [
    "Command: check with a fifth broken, fields",
    500,
    (size) => command({ a: wideSchema(size, 1), b: narrowed(size) }, "check a b"),
  ],
  [
    "Command: avsc with a folder, files",
    300,
    (size, { text, references } = spread(size)) =>
      command(
        { a: text, ...Object.fromEntries(references.map(({ name, text }) => [name, text])) },
        "avsc a --ref types",
      ),
  ],
  [
    "Command: encode, bytes of JSON",
    1e6,
    (size) => command({ a: ORDERS, b: ordersCase(size).record }, "encode a b"),
  ],
  [
    "Command: decode, bytes of JSON",
    1e6,
    (size) => command({ a: ORDERS, b: Schema.parse(ORDERS).encode(ordersCase(size).record) }, "decode a b"),
  ],
];

async function best(work) {
  const times = [];
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times)
    .toFixed(1)
    .padStart(8);
}

export async function featureTimes() {
  for (const [name, size, prepare] of FEATURES)
    console.log(
      `  ${`${name}: ${size}`.padEnd(50)}${await best(prepare(size))} ms, ten times that${await best(prepare(10 * size))} ms`,
    );
}

/** An uncompressed container file of order records, of about this many megabytes. */
export async function ordersFile(megabytes) {
  const [schema, lines] = [
    Schema.parse(JSON.stringify(SHAPES.nested.schema)),
    records(SHAPES.nested, { count: 5000 }),
  ];
  const rounds = Math.ceil(
    (megabytes * 1e6) / lines.reduce((sum, line) => sum + schema.encode(line).length, 0),
  );
  const path = join(folderWith({}).cwd, "orders.avro");
  await pipeline(
    writeContainer(schema, Array(rounds).fill(Buffer.from(`${lines.join("\n")}\n`))),
    createWriteStream(path),
  );
  return path;
}

export function peakOfCat(path) {
  const report =
    "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const start = performance.now();
  const { stderr } = spawnSync(process.execPath, ["--import", report, MAIN, "cat", path], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  return `cat peaks at ${Math.round(stderr / 1024)} MB, in ${((performance.now() - start) / 1000).toFixed(1)} s`;
}
