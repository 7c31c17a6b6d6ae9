// Avro Java 1.12.1's answers, through the built engine. tests/data/README.md describes the rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility, evaluate, Resolver, Schema } from "avro-playground";
import { assertRefused, assertSameJson, bytes, eachRow, hex, rows } from "./support.js";

const AVRO = { dialect: "avro" };
/** Rows in which a decimal's bytes are all printable, which `auto` must not take for bytes. */
const PRINTABLE_DECIMALS = ["logical-decimal", "random-164", "random-253", "random-267", "random-273"];
const errors = (report) => report.problems.filter((problem) => problem.severity === "error");

function read(row, writer, reader) {
  const decode = (options) => new Resolver(writer, reader).decode(bytes(row.hex), options);
  if (row.error) return assertRefused(() => decode(AVRO));
  assertSameJson(decode(AVRO), row.json);
  const output = reader ?? writer;
  const expected = row.readerHex ?? hex(output.encode(row.json, AVRO));
  assert.equal(hex(output.encode(decode(AVRO), AVRO)), expected);
  assert.equal(hex(output.encode(decode(), { dialect: "plain" })), expected, "plain output encodes back");
}

const CHECKS = {
  schema(row) {
    const parse = () => Schema.parse(row.schema, { references: row.references });
    assert.equal(
      errors(evaluate({ writer: row.schema, references: row.references })).length === 0,
      row.valid,
    );
    if (!row.valid) return assert.ok(assertRefused(parse).position);
    assert.equal(parse().canonicalForm(), row.canonical);
    for (const algorithm of ["crc64", "md5", "sha256"])
      assert.equal(parse().fingerprint(algorithm), row[algorithm]);
  },
  encode(row) {
    const writer = Schema.parse(row.schema);
    if (row.error) return assert.ok(assertRefused(() => writer.encode(row.json, AVRO)).position);
    assert.equal(hex(writer.encode(row.json, AVRO)), row.hex);
    assert.equal(evaluate({ writer: row.schema, record: row.json, input: "avro" }).hex, row.hex);
    if (PRINTABLE_DECIMALS.includes(row.id))
      assertRefused(() => writer.encode(row.json), "value", /`avro` dialect/);
    else assert.equal(hex(writer.encode(row.json)), row.hex, "auto");
  },
  decode: (row) => read(row, Schema.parse(row.schema)),
  resolve: (row) => read(row, Schema.parse(row.writer), Schema.parse(row.reader)),
  compat(row) {
    const { compatible, registry, findings } = checkCompatibility({
      writer: Schema.parse(row.writer),
      reader: Schema.parse(row.reader),
    });
    assert.equal(compatible, row.compatible);
    assert.equal(
      findings.some((finding) => finding.severity === "breaks"),
      !row.compatible,
    );
    const java = row.java ?? row;
    assert.equal(registry.accepts, java.compatible ?? false);
    assert.deepEqual(
      registry.errors.map((error) => error.kind),
      java.kinds ?? [],
    );
    assert.deepEqual(
      registry.errors.map((error) => error.location),
      java.locations ?? [],
    );
    if (java.messages)
      assert.deepEqual(
        registry.errors.map((error) => error.detail),
        java.messages,
      );
  },
};

for (const [operation, check] of Object.entries(CHECKS)) {
  test(`${operation} rows`, () =>
    eachRow(rows(`${operation === "schema" ? "schemas" : operation}.jsonl`), check));
}

test("disputed rows", () => {
  eachRow(rows("disputed.jsonl"), (row) => CHECKS[row.op]({ ...row.inputs, ...row.outcome, java: row.java }));
});
