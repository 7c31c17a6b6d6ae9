// Confluent's own examples and serializer, protoc's view of valid text, and Google's copies of the built-in files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkCompatibility, diffSchemas, evaluate, Schema } from "avro-playground";
import { INVALID, VALID } from "../library/proto-mistakes.js";
import { proto3 } from "../library/protobuf-support.js";
import { eachRow } from "../library/support.js";
import { python, shared } from "./shared.js";

const ask = (question, input) => python("protobuf_files.py", [question], JSON.stringify(input));

test("each of Confluent's examples gives its verdict and its refusals", () => {
  const isRefusal =
    /^(PACKAGE_|MESSAGE_REMOVED|FIELD_(KIND|SCALAR|NAMED|NUMERIC|MOVED)|REQUIRED_|ONEOF_FIELD_REMOVED|MULTIPLE_)/;
  const examples = JSON.parse(
    readFileSync(shared("conformance/files/confluent-protobuf/diff-schema-examples.json")),
  );
  assert.equal(examples.length, 54);
  eachRow(
    examples.map((example) => ({ ...example, id: example.description })),
    (example) => {
      const [writer, reader] = ["original", "update"].map((side) => {
        const references = (example[`${side}_dependencies`] ?? []).map(({ name, dependency }) => ({
          name,
          text: dependency,
        }));
        return Schema.parse(example[`${side}_schema`], { references, root: "*" });
      });
      const { accepts, errors } = checkCompatibility({ writer, reader }).registry;
      assert.equal(accepts, example.compatible);
      assert.deepEqual(
        errors.map(({ kind, location }) => `${kind} ${location}`).sort(),
        example.changes.filter((it) => isRefusal.test(it)).sort(),
      );
    },
  );
});

test("confluent-kafka's Protobuf messages are read as the type that their header names, and ours are the same bytes", () => {
  const schema = proto3(`import "google/protobuf/timestamp.proto";
    message Order { int64 id = 1; repeated Line lines = 2; google.protobuf.Timestamp at = 3; message Line { sint32 qty = 1; } }
    message Refund { string reason = 1; }`);
  const records = [
    ["Order", { id: "70412", lines: [{ qty: -3 }], at: "2024-06-01T12:00:00Z" }],
    ["Refund", { reason: "Zürich" }],
    ["Order.Line", { qty: 4 }],
    ["Order", {}],
  ];
  for (const [index, { id, texts }] of ask("messages", { schema, records }).entries()) {
    const [name, record] = records[index];
    for (const bytes of texts) {
      const { resolved, message, writer } = evaluate({ writer: schema, bytes });
      assert.deepEqual([JSON.parse(resolved), message.id, writer.name], [record, String(id), `shop.${name}`]);
    }
    const own = {
      writer: schema,
      root: `shop.${name}`,
      record: JSON.stringify(record),
      writeFraming: "confluent",
      schemaId: String(id),
    };
    assert.equal(evaluate(own).hex, texts[0]);
  }
});

test("protoc refuses the texts that we call invalid, and takes the others", () => {
  const texts = [...INVALID.map(([text]) => text), ...VALID];
  const answers = ask("validity", texts);
  assert.deepEqual(
    texts.filter((text, index) => answers[index] !== VALID.includes(text)),
    [],
  );
});

test("each built-in file has the types of Google's own", () => {
  const builtin = readFileSync(new URL("../../crate/src/syntax/proto/builtin.txt", import.meta.url), "utf8");
  const originals = ask(
    "originals",
    [...builtin.matchAll(/^# (google.*)\n[^\n]/gm)].map(([, path]) => path),
  );
  assert.equal(Object.keys(originals).length, 25);
  for (const [name, text] of Object.entries(originals)) {
    const [, scope] = /^package (.*);/m.exec(text);
    const fields = [...text.matchAll(/^(?:message|enum) (\w+)/gm)].map(
      ([, type], index) => `${scope}.${type} f${index} = ${index + 1};`,
    );
    const user = proto3(`import "${name}"; message Order { ${fields.join(" ")} }`);
    const [before, after] = [[], [{ name, text }]].map((references) => Schema.parse(user, { references }));
    assert.deepEqual(diffSchemas({ before, after }), [], name);
  }
});
