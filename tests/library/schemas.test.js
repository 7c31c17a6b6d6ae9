import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Resolver, Schema } from "avro-playground";
import { assertRefused, hex, record, schema, text } from "./support.js";

const problems = (writer, references) => evaluate({ writer: text(writer), references }).problems;
const marked = (source, { range }) => source.slice(range.from, range.to);
const PERSON = '{"type":"record","name":"P","doc":"é😀 \\"x\\"","fields":[{"name":"a","type":"strng"}]}';

test("every mistake is reported at once, at its place", () => {
  const source = text(
    record("R", {
      a: "strng",
      b: { of: "string", default: null },
      c: { type: "fixed", name: "R", size: 1 },
      d: "a.Gone",
    }),
  );
  const found = problems(source);
  assert.deepEqual(
    found.map((problem) => marked(source, problem)),
    ['"strng"', "null", '"R"', '"a.Gone"'],
  );
  for (const [index, pattern] of [
    /Did you mean `string`/,
    /has no null/,
    /defined twice/,
    /under references/,
  ].entries())
    assert.match(found[index].message, pattern);
});

test("what is legal but surely wrong gets a warning", () => {
  for (const [source, pattern] of [
    [{ type: "long", logicalType: "date" }, /ignored.*goes on `int`/],
    [{ type: "long", logicalType: "timestamp-milis" }, /Did you mean `timestamp-millis`/],
    [{ type: "bytes", logicalType: "decimal", precision: "9" }, /needs a `precision`/],
    [record("R", { a: { of: "int", defualt: 1 } }), /ignores `defualt`.*`default`/],
    [record("R", { a: { of: "int", alias: ["b"] } }), /Did you mean `aliases`/],
    [record("Café", {}), /beyond ASCII/],
    ['{"type":"int","type":"long"}', /given twice/],
  ]) {
    assert.deepEqual(
      problems(source).map(({ severity }) => severity),
      ["warning"],
      text(source),
    );
    assert.match(schema(source).problems[0].message, pattern);
  }
});

test("a mistake that leaves the bytes defined still runs", () => {
  const source = text(record("my-record", { a: { of: "int", default: "x" } }));
  assertRefused(() => Schema.parse(source), "schema");
  assert.equal(hex(Schema.parse(source, { lenient: true }).encode('{"a":1}')), "02");
  assertRefused(() => Schema.parse(source, { lenient: true }).encode("{}"), "value", /default is not valid/);
  assertRefused(() => Schema.parse(PERSON, { lenient: true }), "schema");
  const report = evaluate({ writer: source, record: '{"a":1}' });
  assert.deepEqual([report.hex, report.problems.map(({ severity }) => severity)], ["02", ["error", "error"]]);
});

test("a wrapped schema is unwrapped, and its mistakes point into what was pasted", () => {
  const quoted = JSON.stringify(PERSON);
  for (const source of [
    quoted,
    quoted.slice(1, -1),
    `{"schema":${quoted}}`,
    JSON.stringify(`{"id":4,"schema":${quoted}}`),
  ]) {
    const report = evaluate({ writer: source });
    assert.match(report.writer.unwrapped, /taken out of/);
    assert.equal(marked(source, report.problems[0]).replaceAll("\\", ""), '"strng"');
    const [{ from, to, insert }] = report.problems[0].fix.edits;
    assert.equal(
      Schema.parse(source.slice(0, from) + insert + source.slice(to)).canonicalForm(),
      '{"name":"P","type":"record","fields":[{"name":"a","type":"string"}]}',
    );
  }
});

test("other schema languages are refused by name", () => {
  for (const [source, pattern] of [
    ['{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"string"}', /JSON Schema/],
    ['{"type":"object","properties":{}}', /JSON Schema/],
  ]) {
    assertRefused(() => Schema.parse(source), "schema", pattern);
  }
});

test("text as people save it gives the clean result, or names the cause", () => {
  const clean = '{\n  "type": "array",\n  "items": "int"\n}';
  for (const source of [
    `\ufeff${clean}`,
    clean.replaceAll("\n", "\r\n"),
    clean.replaceAll("  ", "\t"),
    `\n\n${clean}\n\n`,
  ]) {
    assert.equal(hex(Schema.parse(source).encode("\ufeff[\r\n\t1\r\n]\r\n")), "020200");
  }
  for (const [source, pattern] of [
    ['{"a":1,}', /trailing comma/],
    ["{“a”:1}", /curly quote/],
    ["{'a':1}", /double quotes/],
    ['```json\n{"a":1}\n```', /code fence/],
    ['{"a":None}', /Python/],
    ['{\0"\0a\0', /UTF-16/],
  ]) {
    assertRefused(() => Schema.parse(source), "syntax", pattern);
    assertRefused(() => schema({ type: "map", values: "int" }).encode(source), "syntax", pattern);
  }
});

test("a position counts UTF-16 units, lines and columns, in the text at fault", () => {
  assert.deepEqual(assertRefused(() => Schema.parse('["null", /*😀*/\n "nope"]')).position, {
    offset: 17,
    end: 23,
    line: 2,
    column: 2,
    reference: undefined,
  });
  assert.equal(
    assertRefused(() => Schema.parse('"P"', { references: ['"int"', PERSON] })).position.reference,
    1,
  );
});

test("an empty reader is the writer, unless its references differ", () => {
  const references = [text({ type: "fixed", name: "F", size: 1 })];
  assert.equal(evaluate({ writer: '"F"', references, reader: " " }).readerReadsWriter, true);
  assert.equal(
    evaluate({ writer: '"F"', references, readerReferences: [text({ type: "fixed", name: "F", size: 2 })] })
      .readerReadsWriter,
    false,
  );
});

test("a result that depends on a broken input is absent", () => {
  const report = evaluate({ writer: '"int"', reader: '"lng"', record: "1" });
  assert.deepEqual(
    [report.hex, report.resolved, report.readerReadsWriter, report.lineCount],
    ["02", undefined, undefined, 0],
  );
});

test("a disposed schema refuses further use, and what was made from it carries on", () => {
  const writer = Schema.parse('"int"');
  const resolver = new Resolver(writer);
  writer[Symbol.dispose]();
  writer[Symbol.dispose]();
  assertRefused(() => writer.encode("1"), "usage");
  assert.equal(resolver.decode(Uint8Array.of(2)), "1");
});

test("as in Avro Java, a namespace cannot name an enclosing type that has none", () => {
  const source = record("Outer", { a: record("ns.Inner", { b: ["null", "Outer"] }) });
  assertRefused(() => schema(source), "schema", /means `ns\.Outer`/);
  assertRefused(() => schema([record("A", {}), record("B", { a: ".A" })]), "schema", /start with a dot/);
});

test("a type that is defined twice alike has the fingerprint that Avro Java gives", () => {
  const symbols = { type: "enum", name: "E", symbols: ["A"] };
  assert.equal(
    schema(record("R", { a: symbols, b: symbols }), { lenient: true }).fingerprint(),
    "3ce1d0186049b231",
  );
});
