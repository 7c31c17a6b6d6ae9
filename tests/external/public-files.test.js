// Files from Apache Avro, Apache Arrow and DuckDB's Iceberg tests, read where they lie.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { evaluate, Resolver, Schema } from "avro-playground";
import { assertJavasTypes, assertSameJson, eachRow, hex, jsonLines, readAll } from "../library/support.js";
import { shared } from "./shared.js";

const read = (path, encoding) => readFileSync(shared(`conformance/files/${path}`), encoding);
const containers = readdirSync(shared("conformance/files"), { recursive: true }).filter((path) =>
  path.endsWith(".avro"),
);

test("every container file matches its .jsonl, and its plain JSON encodes back", async () => {
  assert.ok(containers.length > 30);
  for (const path of containers) {
    const { records, damage, header } = await readAll(read(path), { dialect: "avro" });
    assertSameJson(`[${records}]`, `[${jsonLines(read(path.replace(/avro$/, "jsonl"), "utf8"))}]`, path);
    assert.deepEqual(damage, [], path);
    const schema = Schema.parse(header.schema, { lenient: true });
    const resolver = new Resolver(schema);
    for (const json of (await readAll(read(path))).records)
      assert.equal(resolver.decode(schema.encode(json, { dialect: "plain" })), json, path);
  }
});

test("the single-object message", () => {
  const part = (name, encoding) => read(`apache-avro/messageV1/${name}`, encoding);
  const report = evaluate({
    writer: part("test_schema.avsc", "utf8"),
    bytes: hex(part("test_message.bin")),
    output: "avro",
  });
  assertSameJson(report.resolved, part("test_message.jsonl", "utf8"));
  assert.equal(report.message.framing, "single-object");
});

test("schema-tests.txt", () => {
  const source = read("apache-avro/schema-tests.txt", "utf8");
  const cases = [
    ...source.matchAll(/^<<INPUT(?: (.+)|\n([\s\S]+?)\nINPUT)\n<<canonical (.+)\n(?:<<fingerprint (.+))?/gm),
  ];
  assert.equal(cases.length, source.match(/^<<INPUT/gm).length);
  for (const [, line, block, canonical, fingerprint] of cases) {
    const schema = Schema.parse(line ?? block);
    assert.equal(schema.canonicalForm(), canonical);
    if (fingerprint) assert.equal(schema.fingerprints.crc64Signed, fingerprint);
  }
});

test("each of Apache Avro's IDL files gives Java's types", () => {
  const all = readdirSync(shared("conformance/files/avro-idl"), { recursive: true })
    .filter((name) => /\.av(dl|pr|sc)$/.test(name))
    .map((name) => ({ name, text: read(`avro-idl/${name}`, "utf8") }));
  const rows = jsonLines(read("avro-idl/expected.jsonl", "utf8")).map((line) => JSON.parse(line));
  eachRow(
    rows.map((row) => ({ ...row, id: row.file })),
    ({ file, ...expected }) => {
      const references = all.filter(({ name }) => name !== file);
      assertJavasTypes(read(`avro-idl/${file}`, "utf8"), { name: file, references, lenient: true }, expected);
    },
  );
});
