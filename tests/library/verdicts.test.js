// A verdict is green only if the change is safe, and red only if it is not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility, evaluate, Resolver, Schema, Workspace } from "avro-playground";
import { compare } from "./explanations.js";
import { PARSER_CASES } from "./parser-cases.js";
import { applied, assertRefused, eachRow, record, schema, text } from "./support.js";

const GOOD = text(record("R", { a: "string" }));
const BAD = text(record("R", { a: { of: "string", default: null } }));
const lenient = (source) => Schema.parse(source, { lenient: true });

test("while a schema has an error there is no verdict, and the registry refuses it", () => {
  for (const [writer, reader, side] of [
    [GOOD, BAD, "reader"],
    [BAD, GOOD, "writer"],
    [BAD, undefined, "writer"],
  ]) {
    const { verdict, readerReadsWriter, advice, alerts } = evaluate({ writer, reader });
    assert.deepEqual([verdict, readerReadsWriter, advice], [undefined, undefined, []]);
    assert.match(alerts[0].message, new RegExp(`error in the ${side} schema`));
  }
  const accepts = (writer, reader, newer) =>
    checkCompatibility({ writer: lenient(writer), reader: lenient(reader), newer }).registry.accepts;
  assert.deepEqual(
    [accepts(GOOD, BAD), accepts(BAD, GOOD, "reader"), accepts(BAD, GOOD, "writer")],
    [false, true, false],
  );
});

test("the registry takes what Avro Java's parser takes", () =>
  eachRow(PARSER_CASES, ({ schema: source, accepted }) => {
    assert.equal(
      new Workspace().review("s", { schema: source }).registry.errorCode,
      accepted ? undefined : 42201,
    );
    assert.equal(
      checkCompatibility({ writer: lenient(source), reader: lenient(source) }).registry.accepts,
      accepted,
    );
  }));

test("a type that is defined twice must be the same but for docs and the order of keys", () => {
  const twice = (again) =>
    record("R", { a: record("P", { x: { of: "int", default: 1 } }), b: record("P", { x: again }) });
  for (const again of [
    "int",
    { of: "long", default: 1 },
    { of: "int", default: 2 },
    { of: "int", default: 1, aliases: ["y"] },
  ])
    assertRefused(() => schema(twice(again), { lenient: true }), "schema", /defined twice, differently/);
  const holder = (name) => text(record(name, { p: record("P", { x: "int" }, { doc: name }) }));
  assert.deepEqual(schema(["A", "B"], { references: [holder("A"), holder("B")] }).problems, []);
});

test("a named type inside an object of its own gets a warning and a fix", () => {
  const source = text(record("R", { next: ["null", { type: "R" }] }));
  const [problem] = schema(source).problems;
  assert.match(problem.message, /1\.12\.2/);
  assert.equal(applied(source, problem.fix), text(record("R", { next: ["null", "R"] })));
});

test("a warning advises nothing that is invalid", () => {
  const problemOf = (field) => {
    const source = text(record("R", { a: field }));
    return { source, ...schema(source).problems[0] };
  };
  const list = problemOf({ of: [{ type: "array", items: "int" }, "null"], default: null });
  assert.doesNotMatch(list.message, /"array"/);
  const text_ = problemOf({ of: "string", logicalType: "timestamp-millis" });
  assert.equal(text_.fix, undefined);
  assert.match(text_.message, /goes on `long`/);
  const marked = problemOf({ of: ["string", { type: "long", unit: "ms" }], logicalType: "timestamp-millis" });
  assert.deepEqual(JSON.parse(applied(marked.source, marked.fix)).fields[0].type[1], {
    type: "long",
    unit: "ms",
    logicalType: "timestamp-millis",
  });
  for (const { source, fix } of [list, marked]) assert.deepEqual(schema(applied(source, fix)).problems, []);
  assert.equal(problemOf({ type: "string", logicalType: "timestamp-milis" }).fix, undefined);
  assert.equal(problemOf({ of: "int", defualt: "none" }).fix, undefined);
});

test("a changed Kafka Connect name is a changed meaning", () => {
  const named = (name, type = "long") => text({ type, "connect.name": `io.debezium.${name}` });
  const rules = (writer, reader) => compare(writer, reader).findings.map(({ rule }) => rule);
  for (const [writer, reader] of [
    [named("time.MicroDuration"), named("time.NanoDuration")],
    [named("time.MicroDuration"), named("time.MicroTimestamp")],
    [named("time.NanoDuration"), text({ type: "long", logicalType: "time-micros" })],
    [named("time.ZonedTime", "string"), named("time.ZonedTimestamp", "string")],
  ])
    assert.deepEqual(rules(writer, reader), ["logical-change"], writer);
  assert.deepEqual(rules(named("time.MicroDuration"), named("time.MicroDuration")), []);
});

test("a decimal may gain precision, and not lose it", () => {
  const decimal = (precision) => text({ type: "bytes", logicalType: "decimal", precision, scale: 2 });
  const severities = (from, to) =>
    compare(decimal(from), decimal(to)).findings.map(({ severity }) => severity);
  assert.deepEqual([severities(9, 12), severities(12, 9)], [["note"], ["breaks"]]);
  const writer = schema(decimal(9));
  assert.equal(new Resolver(writer, schema(decimal(12))).decode(writer.encode("9999999.99")), "9999999.99");
});

test("no message is ticked under a broken reader, and one that fails comes before the verdict", () => {
  for (const reader of ["{", BAD]) {
    const { messages } = evaluate({ writer: GOOD, reader, bytes: "04 68 69\n04 68 6f" });
    assert.deepEqual(
      messages.map(({ ok }) => ok),
      [false, false],
    );
  }
  const alerts = (bytes) =>
    evaluate({ writer: GOOD, reader: GOOD, bytes }).alerts.map(({ message }) => message);
  assert.deepEqual(alerts("04 68 69"), []);
  assert.deepEqual(alerts("08 68 69"), ["This message cannot be read"]);
  assert.match(
    evaluate({ writer: '"bytes"', bytes: "00 00 00 00 07 04 41 42" }).alerts[0].message,
    /choose how to read/,
  );
  assert.deepEqual(alerts("04 68 69\n08 68 69"), ["1 of the 2 messages cannot be read"]);
});

test("digits as a decimal's default get a warning, and a fix that means them", () => {
  const source = text(
    record("R", {
      a: { of: { type: "bytes", logicalType: "decimal", precision: 9, scale: 2 }, default: "1.50" },
    }),
  );
  const [{ message, fix }] = schema(source).problems;
  assert.match(message, /not 1\.50 but 8251118\.56/);
  assert.equal(JSON.parse(applied(source, fix)).fields[0].default, "\u0000\u0096");
});

test("a fix's edits that are close together are shown as one change", () => {
  const { findings } = checkCompatibility({ writer: schema(record("R", {})), reader: schema(GOOD) });
  const { diff, reader } = findings[0].fixes.find(({ title }) => /nullable/.test(title));
  assert.equal(diff.length, 1);
  assert.ok(reader.includes(diff[0].before + diff[0].added + diff[0].after));
});
