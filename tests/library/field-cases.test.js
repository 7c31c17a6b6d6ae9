// Situations from bug reports: the values, and the substance of what each must tell the user.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "avro-playground";
import { compare } from "./explanations.js";
import { applied, assertSameJson, rows } from "./support.js";

const messages = (report, severity) =>
  report.problems
    .filter((problem) => problem.severity === severity)
    .map(({ message }) => message)
    .join("\n");
const lineFor = (report, key) => report.lines.find((line) => line.key === `"${key}": `);

const SAYS = {
  "plain-json-nullable"(report) {
    assert.match(report.record.summary, /plain JSON; `referrer` took its default/);
    assert.equal(lineFor(report, "coupon").text, '{"string": "SPRING"},');
  },
  "confluent-header-python-bytes"({ message, records }) {
    assert.match(
      message.summary,
      /first 5 bytes are a Confluent header \(magic byte 0, schema id 742\).*offset 5/,
    );
    assert.deepEqual([message.choices, records], [[], []]);
  },
  "unknown-magic-byte": ({ message }) =>
    assert.match(
      message.summary,
      /bare Avro with no registry header.*0x0e, is the length of `sku`.*expects 0x00 and a 4-byte schema id/,
    ),
  "single-object-negative-length": ({ message }) =>
    assert.match(
      message.summary,
      /single-object encoding: marker c3 01.*which matches the writer schema.*offset 10/,
    ),
  "long-beyond-double"(report) {
    assert.equal(report.rows[0].value, "9007199254740993");
    assert.equal(lineFor(report, "txId").text, "9007199254740993,");
  },
  "debezium-numbers-unreadable"(report) {
    assert.equal(report.message.id, "19");
    assert.deepEqual(
      ["total", "fx_rate", "due_on"].map((key) => lineFor(report, key).note),
      ["-1299.50", "1.0837", "2024-03-15"],
    );
    assert.deepEqual(report.problems, []);
  },
  "null-default-listed-second"(report, { reader }) {
    assert.match(
      messages(report, "warning"),
      /`label`.*1\.12 accepts.*older parsers refuse.*\["null","string"\]/,
    );
    assert.deepEqual(JSON.parse(applied(reader, report.problems[0].fix)).fields[1].type, ["null", "string"]);
  },
  "enum-default-on-field"(report, { writer, reader }) {
    assert.match(messages(report, "error"), /`Stage` lacks `RETURNED`/);
    assert.match(report.findings[0].message, /only when the field is absent.*inside the enum/);
    assert.equal(
      JSON.parse(compare(writer, reader).findings[0].fixes[0].reader).fields[0].type.default,
      "UNKNOWN",
    );
  },
  "registry-response-pasted": ({ writer }) =>
    assert.match(writer.unwrapped, /registry response \(subject meters-value, version 3, id 211\)/),
  "references-two-deep"(report, { writer, references }) {
    assert.equal(
      evaluate({ writer, references: references.toReversed() }).writer.fingerprints.crc64,
      report.writer.fingerprints.crc64,
    );
    assert.match(messages(evaluate({ writer }), "error"), /`example\.common\.Money`.*under references/);
  },
  "avro-java-string-differs": ({ findings }) =>
    assert.match(
      findings[0].message,
      /same canonical form and fingerprint.*only in `avro\.java\.string` properties.*look-up/,
    ),
  "nested-incompatibility"({ findings }) {
    assert.deepEqual(
      findings.map(({ path, rule }) => `${path} ${rule}`),
      ["lines[].qty type-mismatch", "lines[].origin.region missing-default"],
    );
    assert.match(findings[0].message, /narrows from `long`.*to `int`/);
    assert.match(findings[1].message, /nullable is not enough.*"default": null/);
  },
  "glue-header-compressed": ({ message }) =>
    assert.match(
      message.summary,
      /18 bytes.*Glue.*version 3, compression 5 for zlib.*3f6c1b52-8d0a-4e77-9b41-c2a5d7e90f13.*inflated/,
    ),
  "logical-type-on-field"(report, { writer }) {
    assert.match(
      messages(report, "warning"),
      /ignored on the field `at`.*plain long.*\{"type":"long","logicalType":"timestamp-millis"\}/,
    );
    assert.deepEqual(JSON.parse(applied(writer, report.problems[0].fix)).fields[1], {
      name: "at",
      type: { type: "long", logicalType: "timestamp-millis" },
    });
  },
  "timestamp-unit-changed"({ findings: [finding] }) {
    assert.deepEqual([finding.path, finding.severity], ["takenAt", "loses"]);
    assert.match(
      finding.message,
      /not converted: 2024-06-01T12:00:00Z becomes the year 56387 in Avro Java.*fastavro/,
    );
  },
  "new-schema-as-writer"(report) {
    assert.match(
      messages(report, "error"),
      /tier: The input ends at offset 6.*Defaults do not fill in missing bytes.*as the writer, and this one as the reader/,
    );
    assert.equal(lineFor(report, "handle").text, '"otter",');
  },
};

for (const { id, expect, situation: _, ...input } of rows("field-cases.jsonl")) {
  test(id, () => {
    const report = evaluate({ ...input, output: "avro" });
    for (const key of ["hex", "readerReadsWriter", "writerReadsReader"].filter((key) => key in expect))
      assert.equal(report[key], expect[key]);
    if (expect.resolved) assertSameJson(report.resolved, expect.resolved);
    if (expect.crc64) assert.equal(report.writer.fingerprints.crc64, expect.crc64);
    assert.equal(messages(report, "error") !== "", Boolean(expect.error));
    if (expect.error) assert.equal(report.resolved, undefined);
    SAYS[id](report, input);
  });
}
