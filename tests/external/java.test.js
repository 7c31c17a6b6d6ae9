// Compares with Avro Java itself. Set PAIRS to compare more generated pairs.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { checkCompatibility, Resolver, Schema, writeContainer } from "avro-playground";
import { breaks, compare } from "../library/explanations.js";
import {
  evolve,
  moveNamespaces,
  random,
  randomSchema,
  randomValue,
  withDefault,
} from "../library/generators.js";
import { JAVA_AGREES, JAVA_DIFFERS } from "../library/java-cases.js";
import { PARSER_CASES } from "../library/parser-cases.js";
import { folderWith } from "../library/run-command.js";
import { assertSameJson, bytes, eachRow, hex, lossless, rows } from "../library/support.js";
import { askJava } from "./shared.js";

const AVRO = { dialect: "avro" };
const BATCH = 5000;

function attempt(action) {
  try {
    return { value: action() };
  } catch (error) {
    if (error.name !== "AvroError") throw error;
    return { error };
  }
}

/** The topic in disputed.jsonl, if any, under which Java may read something that we refuse. */
function whyJavaReads({ message, position }, encoded, writer) {
  if (/is the record .* with no alias/.test(message)) return "record-name";
  // In a union, Java takes any record whose fields fit.
  if (
    /is written as `(\w+)`, which the reader's .* has no branch/.test(message) &&
    writer.includes(`${/written as `(\w+)`/.exec(message)[1]}","namespace":"","fields"`)
  )
    return "record-name";
  if (/the scale must match/.test(message)) return "decimal-mismatch";
  if (/has the alias/.test(message)) return "alias-collision";
  if (/are not UTF-8/.test(message)) return "invalid-utf8";
  // The place of this failure is the zero that ends an array or map with no items.
  if (
    /This value (is|narrows)/.test(message) &&
    encoded[position.offset] === 0 &&
    !message.includes("no branch")
  )
    return "empty-container";
}

/** The most that each excuse may cover, as a share of the generated pairs. */
const EXCUSED = {
  "record-name": 0.02,
  "decimal-mismatch": 0.015,
  "alias-collision": 0.001,
  "invalid-utf8": 0.005,
  "empty-container": 0.02,
  "java-crash": 0.001,
  "moved-record": 0.002,
  alarm: 0.06,
};

const alarmsOf = (findings) => findings.filter(({ rule }) => rule.startsWith("java-"));

function whyJavaDiffers(findings, error) {
  if (alarmsOf(findings).length > 0) return "alarm";
  // In place of a moved record that we cannot read, Java takes any other of the union whose fields fit.
  if (error && findings.some(({ rule }) => rule === "namespace-moved")) return "moved-record";
}

/** What each of Java's two readers gives, or `undefined` where it throws. */
const javaReads = (answer) => [answer, answer.fastReader ?? answer].map(({ json }) => json);

function readsAsWeDo(answer, reader, ours) {
  const same = (json) =>
    json === undefined || ours === undefined ? json === ours : isSameValue(reader, json, ours);
  return javaReads(answer).every(same);
}

/** Through our own printing, since the fast reader gives a map's entries in another order. */
function isSameValue(reader, java, ours) {
  const printed = new Resolver(reader).decode(reader.encode(java, AVRO), AVRO);
  return isDeepStrictEqual(lossless(printed), lossless(ours));
}

const resolving = ({ writer, reader }, json) => ({
  op: "resolve",
  writer,
  reader,
  hex: hex(Schema.parse(writer).encode(json, AVRO)),
});

test("Java does with each witness what the finding says", () => {
  const answers = askJava(
    JAVA_DIFFERS.map((row) => resolving(row, alarmsOf(compare(row.writer, row.reader).findings)[0].witness)),
  );
  assert.deepEqual(
    answers.map((answer) => javaReads(answer)[1] ?? "throws"),
    JAVA_DIFFERS.map(({ java }) => java),
  );
  const samples = JAVA_AGREES.map((row) => resolving(row, Schema.parse(row.writer).sample(AVRO)));
  for (const [index, answer] of askJava(samples).entries()) {
    const [writer, reader] = [samples[index].writer, samples[index].reader].map((text) => Schema.parse(text));
    assert.ok(
      readsAsWeDo(answer, reader, new Resolver(writer, reader).decode(bytes(samples[index].hex), AVRO)),
    );
  }
});

test("Java's parser takes what we say that it takes", () => {
  const answers = askJava(PARSER_CASES.map(({ schema }) => ({ op: "schema", schema })));
  assert.deepEqual(
    answers.map(({ valid }) => valid),
    PARSER_CASES.map(({ accepted }) => accepted),
  );
});

test("Java fails on the witness of every break in the conformance rows", () => {
  const witnesses = rows("compat.jsonl").flatMap((row) =>
    breaks(compare(row.writer, row.reader)).map(({ witness }) => ({
      ...row,
      op: "resolve",
      hex: hex(Schema.parse(row.writer).encode(witness, AVRO)),
    })),
  );
  const answers = askJava(witnesses);
  eachRow(
    witnesses.map((row, index) => ({ ...row, java: answers[index] })),
    ({ writer, reader, hex, java }) => {
      const { error } = attempt(() =>
        new Resolver(Schema.parse(writer), Schema.parse(reader)).decode(Buffer.from(hex, "hex")),
      );
      assert.ok(java.error || whyJavaReads(error, [], writer) === "record-name", error.message);
    },
  );
});

test("Java reads the files that we write", async () => {
  const { cwd } = folderWith({});
  const files = [];
  for (let seed = 0; seed < 60; seed++) {
    const rng = random(seed);
    const type = randomSchema(rng);
    const records = Array.from({ length: seed === 1 ? 30_000 : 20 }, () => randomValue(rng, type));
    const parts = [];
    for await (const part of writeContainer(
      Schema.parse(`${JSON.stringify(type)} // note`),
      records.join("\n"),
      { ...AVRO, codec: ["null", "deflate", "snappy"][seed % 3] },
    ))
      parts.push(part);
    files.push({ op: "container", path: join(cwd, `${seed}.avro`), records });
    writeFileSync(files.at(-1).path, Buffer.concat(parts));
  }
  for (const [index, java] of askJava(files).entries())
    assertSameJson(`[${java.records}]`, `[${files[index].records}]`, java.error);
});

/** Gives some fields a default from any branch of their union, as only Avro 1.12 allows. */
const withLaterDefaults = (rng, type) =>
  JSON.parse(JSON.stringify(type), (key, value) =>
    key === "fields" ? value.map((field) => withDefault(rng, field, { anyBranch: true })) : value,
  );

const CHANGES = {
  "ordinary changes": evolve,
  "namespace moves": (rng, type) => withLaterDefaults(rng, moveNamespaces(rng, evolve(rng, type, 0.08))),
};

function* generatedPairs(change) {
  for (let id = 0; ; id++) {
    const rng = random(1e6 + id);
    const type = randomSchema(rng);
    const [writer, reader] = [type, change(rng, type)].map((each) => JSON.stringify(each));
    if (writer !== reader && attempt(() => Schema.parse(reader)[Symbol.dispose]()).error === undefined)
      yield { id, writer, reader, json: randomValue(rng, type) };
  }
}

function comparePair(
  { writer: writerText, reader: readerText, encoded, java: [schema, encoding, resolution, compat] },
  topics,
  witnesses,
) {
  const [writer, reader] = [Schema.parse(writerText), Schema.parse(readerText)];
  const { registry, findings } = checkCompatibility({ writer, reader });
  assert.deepEqual([reader.canonicalForm(), reader.fingerprint()], [schema.canonical, schema.crc64]);
  assert.deepEqual(
    registry.errors.map(({ kind, location }) => [kind, location]),
    compat.kinds?.map((kind, index) => [kind, compat.locations[index]]) ?? [],
  );
  assert.equal(registry.accepts, compat.compatible ?? false);
  // Java crashes on some data of mutually recursive records, which leaves nothing to compare with.
  if (encoding.error?.startsWith("NullPointerException")) {
    topics["java-crash"] = (topics["java-crash"] ?? 0) + 1;
    return;
  }
  assert.equal(hex(encoded), encoding.hex);
  const read = (message) => attempt(() => new Resolver(writer, reader).decode(message, AVRO));
  for (const { witness, message } of alarmsOf(findings)) {
    const request = resolving({ writer: writerText, reader: readerText }, witness);
    const ours = read(bytes(request.hex)).value;
    if (ours !== undefined) witnesses.push({ ...request, ours, message });
  }
  const { value, error } = read(encoded);
  // What we refuse is a break whatever Java does, so there the classic reader alone is held to account.
  if (error ? resolution.error : readsAsWeDo(resolution, reader, value)) return;
  const topic = (error && whyJavaReads(error, encoded, writerText)) ?? whyJavaDiffers(findings, error);
  assert.ok(
    topic,
    `we give ${value ?? error.message}, and Java ${JSON.stringify(resolution)}\n${writerText}\n${readerText}`,
  );
  topics[topic] = (topics[topic] ?? 0) + 1;
}

for (const [name, change] of Object.entries(CHANGES)) {
  test(`generated pairs with ${name} agree with Java, except where we say so`, async (context) => {
    const [pairs, topics, witnesses, total] = [
      generatedPairs(change),
      {},
      [],
      Number(process.env.PAIRS ?? 3000),
    ];
    for (let left = total; left > 0; left -= BATCH) {
      const batch = Array.from({ length: Math.min(left, BATCH) }, () => pairs.next().value).map((pair) => ({
        ...pair,
        encoded: Schema.parse(pair.writer).encode(pair.json, AVRO),
      }));
      const answers = askJava(
        batch.flatMap(({ writer, reader, json, encoded }) => [
          { op: "schema", schema: reader },
          { op: "encode", schema: writer, json },
          { op: "resolve", writer, reader, hex: hex(encoded) },
          { op: "compat", writer, reader },
        ]),
      );
      eachRow(
        batch.map((pair, index) => ({ ...pair, java: answers.slice(4 * index, 4 * index + 4) })),
        (pair) => comparePair(pair, topics, witnesses),
      );
      await new Promise(setImmediate);
    }
    const answers = askJava(witnesses);
    const idle = witnesses.filter(({ reader, ours }, index) =>
      readsAsWeDo(answers[index], Schema.parse(reader), ours),
    );
    context.diagnostic(`differences by topic: ${JSON.stringify(topics)}`);
    context.diagnostic(
      `${idle.length} of ${witnesses.length} alarms have a witness that Java reads as we do`,
    );
    assert.ok(idle.length <= witnesses.length / 100, JSON.stringify(idle.slice(0, 5), null, 1));
    for (const [topic, count] of Object.entries(topics))
      assert.ok(count <= EXCUSED[topic] * total, `${topic} excuses ${count} of ${total} pairs`);
  });
}
