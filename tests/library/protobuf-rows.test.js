// The rows answered by protoc and Google's Python runtime.
import assert from "node:assert/strict";
import { test } from "node:test";
import { diffSchemas, evaluate, Resolver, Schema } from "avro-playground";
import { assertSameValue, compared, worstOf } from "./protobuf-support.js";
import { assertRefused, bytes, eachRow, hex, rows } from "./support.js";

const all = rows("protobuf.jsonl");
const root = "shop.Order";

test("each row has Google's bytes, and the reader gets what Google's does", () => {
  eachRow(all, ({ writer, reader, record, hex: expected, resolved, error }) => {
    for (const data of [{ record }, { bytes: expected || '""', notation: expected ? "hex" : "base64" }]) {
      const report = evaluate({ writer, reader, root, ...data });
      assert.equal(report.hex, expected);
      if (error) assert.deepEqual([report.resolved, report.problems.at(-1).kind], [undefined, "resolution"]);
      else assertSameValue(report.resolved, resolved);
      const ends = report.rows.map(({ offset, length }) => offset + length);
      assert.deepEqual([...report.rows.map(({ offset }) => offset), expected.length / 2], [0, ...ends]);
    }
    const schemas = [writer, reader].map((text) => Schema.parse(text, { root }));
    assert.equal(hex(schemas[0].encode(record)), expected);
    const decode = () => new Resolver(...schemas).decode(bytes(expected));
    if (error) assertRefused(decode, "resolution");
    else assertSameValue(decode(), resolved);
  });
});

test("the gravest finding is the one that is due", () => {
  eachRow(
    all.filter(({ worst }) => worst),
    ({ writer, reader, worst }) => assert.equal(worstOf(compared(writer, reader).findings), worst),
  );
});

test("every break and loss has a witness, a change to blame, and fixes that remove it", () => {
  eachRow(all, ({ writer, reader, worst }) => {
    const grave = compared(writer, reader, { newer: "reader" }).findings.filter(
      ({ severity }) => severity !== "note",
    );
    const [before, after] = [writer, reader].map((text) => Schema.parse(text, { root }));
    for (const { rule, path, severity, witness, fixes } of grave) {
      const { resolved, hasMessage } = evaluate({ writer, reader, root, record: witness });
      assert.ok(hasMessage && (severity === "loses" || resolved === undefined), `${rule}: ${witness}`);
      assert.ok(diffSchemas({ before, after }).length > 0);
      assert.ok(fixes.length > 0 || !worst, `${rule} has no fix`);
      for (const fix of fixes) {
        const { findings } = compared(fix.writer ?? writer, fix.reader ?? reader);
        const count = (list) => list.filter((other) => other.rule === rule && other.path === path).length;
        assert.ok(count(findings) < count(grave), fix.title);
      }
    }
  });
});
