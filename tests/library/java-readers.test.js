// Where Avro Java's readers part from the specification.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility } from "avro-playground";
import { compare } from "./explanations.js";
import { JAVA_AGREES, JAVA_DIFFERS } from "./java-cases.js";
import { eachRow, record, schema, text } from "./support.js";

const grave = ({ findings }) => findings.filter(({ severity }) => severity !== "note");

test("a difference is a loss, with a witness and what Java does", () =>
  eachRow(JAVA_DIFFERS, ({ rule, writer, reader, java }) => {
    const found = grave(compare(writer, reader));
    assert.deepEqual(
      found.map((finding) => [finding.rule, finding.severity]),
      [[rule, "loses"]],
    );
    assert.match(found[0].message, java === "throws" ? /Java.* throw/ : /Java (quietly )?reads/);
    assert.ok(found[0].witness);
    const [fix] = found[0].fixes;
    assert.deepEqual(grave(compare(fix.writer ?? writer, fix.reader ?? reader)), [], fix.title);
  }));

test("where Java reads as we do, nothing says otherwise", () =>
  eachRow(JAVA_AGREES, ({ writer, reader }) => {
    const result = compare(writer, reader);
    assert.deepEqual(grave(result), []);
    for (const { message } of result.findings) assert.doesNotMatch(message, /Java/);
  }));

test("any alias in the reader makes Java check the writer's defaults", () => {
  const writer = schema(record("R", { old: { of: "string", default: null } }), { lenient: true });
  const rules = (fields) =>
    grave(checkCompatibility({ writer, reader: schema(record("R", fields)) })).map(({ rule }) => rule);
  assert.deepEqual(rules({ new: { of: "string", aliases: ["old"] } }), ["java-default"]);
  assert.deepEqual(rules({ old: "string" }), []);
});

test("the fix for a rename in a moved record is one that Java follows", () => {
  const writer = text(record("a.R", { email: "string" }));
  const [finding] = grave(
    compare(writer, text(record("b.R", { emailAddress: { of: "string", default: "" } }))),
  );
  assert.deepEqual(grave(compare(writer, finding.fixes[0].reader)), []);
});
