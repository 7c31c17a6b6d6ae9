// Messages from confluent-kafka's own serializer, and manifests as PyIceberg reads them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { evaluate } from "avro-playground";
import { folderWith } from "../library/run-command.js";
import { dataFile, lossless, readAll, record } from "../library/support.js";
import { python, shared } from "./shared.js";

const pathOf = (url) => (url instanceof URL ? fileURLToPath(url) : url);

test("confluent-kafka's messages are read, however Python prints them", () => {
  const cases = [
    {
      schema: record("Parcel", { id: "long", depot: "string", note: ["null", "string"] }),
      value: { id: 70412, depot: 'O\'Hare "Zürich"', note: null },
    },
    {
      schema: record("Tally", {
        tags: { type: "array", items: "string" },
        sums: { type: "map", values: "double" },
      }),
      value: { tags: ["a\\b", "\n"], sums: { x: 0.25 } },
    },
    { schema: record("Zeros", { a: "int", b: "int" }), value: { a: 0, b: 5 } },
    { schema: "string", value: "key-1" },
    { schema: "bytes", value: "raw\xff" },
  ];
  for (const [index, { id, texts }] of python("kafka_messages.py", [], JSON.stringify(cases)).entries())
    for (const bytes of texts) {
      const { resolved, message } = evaluate({ writer: JSON.stringify(cases[index].schema), bytes });
      assert.deepEqual([JSON.parse(resolved ?? "0"), message.id], [cases[index].value, String(id)], bytes);
    }
});

test("a manifest's bounds and counts are PyIceberg's", async () => {
  const paths = [
    join(folderWith({}).cwd, "every-type.avro"),
    pathOf(dataFile("hard-files/manifest-bounds.avro")),
    ...["lineitem", "decimal-partition", "timestamp-partition"].map((name) =>
      pathOf(shared(`conformance/files/iceberg/${name}-manifest.avro`)),
    ),
  ];
  const time = (value) => (typeof value === "string" ? value.replace(/(:\d\d\.\d*?)0+(Z?)$/, "$1$2") : value);
  let compared = 0;
  for (const [index, entries] of python("iceberg_bounds.py", paths).entries()) {
    const { records } = await readAll(readFileSync(paths[index]), { readable: true });
    assert.equal(records.length, entries.length);
    for (const [row, entry] of entries.entries())
      for (const [name, columns] of Object.entries(entry))
        for (const [column, expected] of Object.entries(columns)) {
          const own = lossless(records[row]).data_file[name][column];
          const value = typeof expected === "number" ? Number(own["#"]) : (own?.["#"] ?? own);
          assert.equal(time(value), time(expected), `${paths[index]} ${name} ${column}`);
          compared++;
        }
  }
  assert.ok(compared > 100);
});
