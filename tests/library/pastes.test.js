// Schemas and records inside other things, or in another language's notation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Schema } from "avro-playground";
import { compare } from "./explanations.js";
import { applied, assertRefused, assertSameJson, eachRow, record, rows, text } from "./support.js";

const firstError = ({ problems }) => problems.find(({ severity }) => severity === "error");
const ORDER = text(record("Order", { id: "long", at: record("Place", { city: "string" }) }));
const quoted = JSON.stringify;

const SAYS = {
  "pulsar-schema-wrapper": /out of the member `schema`.*`depot` can be written as `null`/,
  "registry-409-pasted": /rejection.*`traceId`.*no default/,
  "python-dict-record": /Python literal/,
  "java-tostring-record": /dates and the like out of quotes/,
  "schema-in-source": /string literals/,
  "msk-event-pasted": /base64, from the member `records\.readings-0\[0\]\.value`.*schema id 42/,
  "azure-preamble": /36 bytes are Azure's.*5d0c9e7a41b24f0c8e3a6b1f2d7c9a10.*offset 36/,
  "container-as-message": /carries its own schema.*2 records/,
  "cut-python-literal": /cut short.*schema id 42.*70412.*Leeds/,
  "cut-base64": /cut short.*schema id 42.*70412.*Leeds/,
  "top-level-bytes-tie": /2671\.43.*49\.99/,
};

test("each paste gives its result at once, or after the fix that its first error offers", () => {
  eachRow(rows("pastes.jsonl"), ({ id, situation, expect, ...given }) => {
    const input = { ...given, output: "avro" };
    const first = evaluate(input);
    const { fix, range, message } = firstError(first) ?? {};
    if (expect.error) assert.deepEqual([Boolean(message), first.resolved], [true, undefined]);
    const [choice] = first.message?.choices.slice(-1) ?? [];
    assert.ok(!choice || expect.mayRefuse);
    const change =
      fix && !expect.error ? { [range.pane]: applied(input[range.pane], fix) } : { framing: choice?.framing };
    const report = evaluate({ ...input, ...change });
    if (expect.resolved) assertSameJson(report.resolved, expect.resolved);
    if (expect.records) assert.equal(report.records.length || 1, expect.records);
    if ("readerReadsWriter" in expect) assert.equal(report.readerReadsWriter, expect.readerReadsWriter);
    const said = [
      message,
      report.writer.unwrapped,
      report.reader?.unwrapped,
      report.message?.summary,
      ...report.findings.map((it) => it.message),
      ...report.lines.map((it) => it.text),
    ].join(" ");
    if (SAYS[id]) assert.match(said, SAYS[id]);
    if (input.bytes) assert.doesNotMatch(said, /another schema/);
  });
});

test("a schema is found wherever a reply, source code or a log has it, and a fix edits it there", () => {
  const [head, tail] = [ORDER.slice(0, 60), ORDER.slice(60)];
  const writer = ORDER.replace('"long"', '"double"');
  for (const [reader, said] of [
    [quoted({ name: "projects/p/schemas/s", type: "AVRO", definition: ORDER }), /member `definition`/],
    [quoted({ SchemaVersionId: "x", SchemaDefinition: ORDER, DataFormat: "AVRO" }), /`SchemaDefinition`/],
    [quoted({ version: 3, type: "AVRO", data: ORDER, properties: {} }), /member `data`/],
    [quoted({ value_schema: ORDER, records: [{ value: { id: 1 } }] }), /`value_schema`/],
    [`{"result": {"items": [{"body": ${ORDER}}]}}`, /member `body`/],
    [quoted([{ subject: "s", version: 1, id: 2, schema: ORDER }]), /member `schema`/],
    [
      `package a;\n/** The "one */\nclass O { static final Schema S = new Schema.Parser().parse(${quoted(head)},${quoted(tail)}); }`,
      /literals/,
    ],
    [
      `namespace Shop { class O { Schema s = Schema.Parse(@"${ORDER.replaceAll('"', '""')}"); } }`,
      /literals/,
    ],
    [`parse(${quoted(head)} // it's "long"\n + /* more */ ${quoted(tail)})`, /literals/],
    [`import json\n# it's here\nS = """${ORDER}"""`, /literals/],
    [`namespace Shop;\npublic record Holder(string S = ${quoted(ORDER)});`, /literals/],
    [`[2024-01-01 10:00:00,123] ERROR schema ${ORDER}`, /`Order` was taken out of the text around/],
    [`String s = """\n  ${ORDER}\n  """;`, /literals/],
    [
      `RestClientException: incompatible, details: [{oldSchemaVersion: 2}, {oldSchema: '${ORDER}'}]; error code: 409`,
      /text around/,
    ],
    [`\`\`\`json\n${ORDER}\n\`\`\``, /text around/],
    [`kind: ConfigMap\ndata:\n  order: |\n    ${ORDER}`, /text around/],
  ]) {
    assert.match(evaluate({ writer: reader }).writer.unwrapped ?? reader, said);
    assert.equal(Schema.parse(reader).canonicalForm(), Schema.parse(ORDER).canonicalForm());
    const fixed = compare(writer, reader).findings[0].fixes[0].reader;
    assert.equal(Schema.parse(fixed).canonicalForm(), Schema.parse(writer).canonicalForm());
    assert.equal(fixed.slice(0, 12), reader.slice(0, 12));
  }
  assert.equal(Schema.parse(quoted({ definition: "record A { int a; }" })).root, "A");
});

test("a part of a schema is never taken for the schema", () => {
  for (const broken of [
    ORDER.replace('"type":"record",', ""),
    ORDER.slice(ORDER.indexOf('"name"')),
    ORDER.slice(ORDER.indexOf('"at"') + 4),
    quoted({ error_code: 409, message: `{oldSchema: '${ORDER.slice(0, -2)}'}` }),
    `parse(${quoted(ORDER.slice(0, 30))} + name + ${quoted(ORDER.slice(30))})`,
    `type: record\nname: A\nfields:\n  - name: a\n    type:\n      - "null"\n      - ${ORDER}`,
    `const s = {type: 'record', name: 'A', fields: [{name: 'a', type: ${ORDER}}]};`,
    `s = {'type': 'array', 'items': ${ORDER}}`,
    `['null', ${ORDER}]`,
    `s = dict(type='map', values=${ORDER})`,
  ])
    assertRefused(() => Schema.parse(broken, { lenient: true }));
});

test("a backslash that only some languages take for an escape is read as it can be, or asked about", () => {
  const withDefault = (value) => text(record("A", { a: { of: "string", default: value } }));
  for (const quotes of ["'''", '"""', "`", "'"]) {
    const inQuotes = (json) => `s = ${quotes}${json}${quotes}`;
    const plain = withDefault('"\\d');
    for (const json of quotes.length === 3 ? [plain, plain.replaceAll("\\", "\\\\")] : [plain])
      assert.equal(JSON.parse(Schema.parse(inQuotes(json)).toAvsc()).fields[0].default, '"\\d', json);
    const writer = inQuotes(withDefault("a\\nb"));
    const defaults = evaluate({ writer }).problems.map(
      ({ fix }) => JSON.parse(applied(writer, fix)).fields[0].default,
    );
    assert.deepEqual(defaults, ["a\\nb", "a\nb"]);
  }
});

test("of several schemas in one text, the user keeps one", () => {
  const writer = quoted({ key_schema: '"string"', value_schema: ORDER });
  const { problems } = evaluate({ writer });
  assert.deepEqual(
    problems.map(({ kind, fix }) => [kind, fix.title]),
    [
      ["ambiguous", "Keep only key_schema"],
      ["ambiguous", "Keep only value_schema"],
    ],
  );
  assert.deepEqual(JSON.parse(applied(writer, problems[1].fix)), JSON.parse(ORDER));
});

test("one schema in JSON is not taken for granted beside a sign of another", () => {
  for (const other of [
    "VALUE = {'type': 'record', 'name': 'V', 'fields': [{'name': 'n', 'type': 'int'}]}\nKEY =",
    'value = jsonencode({ type = "record", fields = [\n { name = "n", type = "int" }] })\nkey =',
    "data:\n  v.avdl: |\n    record V { int n; }\n  k.avsc: |\n",
    "Schema live = build();\n  // old:",
  ]) {
    const writer = `${other} ${ORDER}`;
    assertRefused(() => Schema.parse(writer), "ambiguous", /several schemas/);
    assert.deepEqual(JSON.parse(applied(writer, firstError(evaluate({ writer })).fix)), JSON.parse(ORDER));
  }
  const writer = `schema: '${text(record("A", { a: { of: "string", default: "it''s" } }))}'`;
  const defaults = evaluate({ writer }).problems.map(
    ({ fix }) => JSON.parse(applied(writer, fix)).fields[0].default,
  );
  assert.deepEqual(defaults, ["it''s", "it's"]);
});

test("a schema in Python or JavaScript converts in one step, and other languages are named", () => {
  const expected = record("A", { a: { of: ["null", "int"], default: null } });
  for (const writer of [
    "SCHEMA = {'type': 'record', 'name': 'A', 'fields': [{'name': 'a', 'type': ['null', 'int'], 'default': None},]}",
    "{ type: 'record', name: 'A', fields: [{ name: 'a', type: ['null', 'int'], default: null }] }",
  ])
    assert.deepEqual(
      JSON.parse(applied(writer, firstError(evaluate({ writer })).fix)),
      JSON.parse(text(expected)),
    );
  for (const [writer, name] of [
    ["type: record\nname: A\nfields:\n  - name: a\n    type: int\n", /YAML/],
    ["namespace java shop\nstruct A { 1: i32 a }", /Thrift/],
    [quoted({ schema: { type: "struct", fields: [] }, payload: {} }), /Kafka Connect/],
    [quoted({ error_code: 40401, message: "Subject not found." }), /registry's error/],
  ])
    assertRefused(() => Schema.parse(writer), "schema", name);
  assert.equal(firstError(evaluate({ writer: '{"type": "array", "items": ADDRESS}' })).fix, undefined);
  assert.match(firstError(evaluate({ writer: ORDER, record: "id: 1\nat:\n  city: Leeds" })).message, /YAML/);
});
