import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readContainer, writeContainer } from "avro-playground";
import { random } from "./generators.js";
import { assertSameJson, dataFile, jsonLines, readAll, record, schema, text } from "./support.js";

const CODECS = ["null", "deflate", "snappy", "bzip2", "xz", "zstandard"];
const AVRO = { dialect: "avro" };
const fileOf = (codec) => readFileSync(dataFile(`codecs/${codec}.avro`));
const pieces = (whole, size) =>
  Array.from({ length: Math.ceil(whole.length / size) }, (_, index) =>
    whole.subarray(index * size, (index + 1) * size),
  );

/** Where each of a file's sync markers ends. */
function markers(file) {
  const ends = [];
  for (let at = file.indexOf(file.subarray(-16)); at >= 0; at = file.indexOf(file.subarray(-16), at + 1))
    ends.push(at + 16);
  return ends;
}

async function written(type, json, options) {
  const parts = [];
  for await (const part of writeContainer(schema(type, options), json, options)) parts.push(part);
  return Buffer.concat(parts);
}

test("Java's files read the same in any size of chunk", async () => {
  for (const codec of [...CODECS, "no-records"]) {
    const expected = jsonLines(readFileSync(dataFile(`codecs/${codec}.jsonl`), "utf8"));
    for (const source of [
      fileOf(codec),
      new Blob([fileOf(codec)]),
      new Blob([fileOf(codec)]).stream(),
      pieces(fileOf(codec), 7),
    ]) {
      const { records, damage } = await readAll(source, AVRO);
      assertSameJson(`[${records}]`, `[${expected}]`, codec);
      assert.deepEqual(damage, []);
    }
  }
});

test("a damaged block is skipped to the next sync marker, and its range is named", async () => {
  for (const codec of CODECS) {
    const file = fileOf(codec);
    const [, start, end] = markers(file);
    const { records: all } = await readAll(file);
    const kept = [
      ...(await readAll(file.subarray(0, start))).records,
      ...all.slice((await readAll(file.subarray(0, end))).records.length),
    ];
    const overwritten = Buffer.from(file).fill(0xff, start + 20, end - 40);
    const shortened = Buffer.concat([file.subarray(0, start + 30), file.subarray(start + 50)]);
    const absurdSize = Buffer.concat([
      file.subarray(0, start + 1),
      Buffer.from("feffff07", "hex"),
      file.subarray(start + 5),
    ]);
    for (const damaged of [overwritten, shortened, absurdSize]) {
      const { records, damage } = await readAll(pieces(damaged, 100));
      assert.deepEqual(records, kept, codec);
      assert.deepEqual(
        damage.map((range) => [range.start, range.end]),
        [[start, end - (file.length - damaged.length)]],
        codec,
      );
    }
    const { records, damage } = await readAll(Buffer.from(file).fill(0, end - 8, end));
    assert.deepEqual(
      [records, damage.map((range) => [range.start, range.end])],
      [all, [[end - 16, end]]],
      codec,
    );
  }
});

test("a file cut anywhere gives only true records, and says that it is cut", async () => {
  for (const codec of CODECS) {
    const file = fileOf(codec);
    const [ends, { records: all }] = [markers(file), await readAll(file)];
    for (let length = ends[0] + 1; length < file.length; length += 13) {
      const { records, damage } = await readAll(file.subarray(0, length));
      assert.deepEqual(records, all.slice(0, records.length), `${codec} ${length}`);
      assert.equal(damage.length, ends.includes(length) ? 0 : 1, `${codec} ${length}`);
    }
  }
  assert.equal((await readAll(fileOf("null").subarray(0, -17))).records.length, 49);
});

test("random damage never traps", async () => {
  const rng = random(1);
  for (let round = 0; round < 600; round++) {
    const file = Buffer.from(fileOf(rng.pick(CODECS)));
    const [headerEnd] = markers(file);
    for (let hits = 0; hits < 3; hits++)
      file[headerEnd + rng.below(file.length - headerEnd)] = rng.below(256);
    const { records, damage, unreadable } = await readAll(file);
    assert.ok(records.length + unreadable.length === 50 || damage.length > 0);
  }
});

test("a file that is not Avro is named", async () => {
  for (const [start, pattern] of [
    ["PAR1....", /Parquet/],
    [' {"a":1}', /JSON/],
    ["\x1f\x8b\x08", /gzip/],
    ["", /empty/],
    ["Obj\x01\x04", /cut short/],
  ]) {
    await assert.rejects(readAll(Buffer.from(start, "latin1")), { name: "AvroError", message: pattern });
  }
});

test("a reader schema applies, and a record that it cannot read does not stop the rest", async () => {
  const file = await written(record("R", { a: ["null", "int"] }), '{"a":1}\n{"a":null}\n{"a":3}');
  const { records, unreadable } = await readAll(file, {
    reader: schema(record("R", { a: "long", b: { of: "int", default: 9 } })),
  });
  assert.deepEqual(records, ['{"a":1,"b":9}', '{"a":3,"b":9}']);
  assert.match(unreadable[0].message, /^a: .*`null`/);
});

test("records are written from JSON Lines or an array, however they are laid out", async () => {
  const type = '{ "type": "record", "name": "R", "doc": "é", "fields": [{"name": "a", "type": "string"}] }';
  const records = ['{"a":"é}\\""}', '{"a":""}'];
  const syncs = new Set();
  for (const json of [
    records.join("\n"),
    `\ufeff\r\n${records.join("\r\n\r\n")}\r\n`,
    `[${records}]`,
    JSON.stringify(
      records.map((each) => JSON.parse(each)),
      null,
      "\t",
    ),
  ]) {
    for (const codec of ["null", "deflate", "snappy"]) {
      const file = await written(type, pieces(Buffer.from(json), 1), { codec });
      const read = await readAll(file);
      assert.deepEqual([read.records, read.header.codec, read.header.schema], [records, codec, type]);
      syncs.add(file.subarray(-16).toString("hex"));
    }
  }
  assert.equal(syncs.size, 12);
  const ints = { type: "array", items: "int" };
  for (const json of ["[1]\n[2,3]", "[[1],[2,3]]"])
    assert.deepEqual((await readAll(await written(ints, json))).records, ["[1]", "[2,3]"]);
  assert.deepEqual((await readAll(await written('"int"', "1 2\n3"))).records, ["1", "2", "3"]);
  const references = [text({ type: "fixed", name: "F", size: 1 })];
  assert.deepEqual((await readAll(await written('["F"]', '"a"', { references }))).records, ['"a"']);
});

test("a bad record is refused with its number and line", async () => {
  for (const [json, message] of [
    ['{"a":1}\n\n{"a":"x"}', /^Record 2 \(line 3, column 6\): a: Expected a whole number/],
    ['{"a":1\n{"a":2}', /^Record 1 \(line 2, column 1\)/],
    ['[{"a":1},]', /trailing comma/],
    ['[{"a":1}', /not closed/],
    ['{"a":1},\n{"a":2}', /no commas between records/],
  ]) {
    await assert.rejects(written(record("R", { a: "int" }), json), { name: "AvroError", message });
  }
});

test("records come before the file has been read through", async () => {
  const file = await written('"string"', `"${"x".repeat(100)}"\n`.repeat(5000));
  let taken = 0;
  const counted = function* () {
    for (const piece of pieces(file, 10_000)) {
      taken += piece.length;
      yield piece;
    }
  };
  for await (const event of readContainer(counted())) if (event.type === "records") break;
  assert.ok(taken < file.length / 4);
});

test("bytes lost from or added to a block never turn into records", async () => {
  const lines = Array.from({ length: 12000 }, (_, index) => `{"x":${index}.5,"y":0.25}`);
  const file = await written(record("P", { x: "double", y: "double" }), lines.join("\n"));
  const [, start, end] = markers(file);
  const [first, second] = await Promise.all([start, end].map((at) => readAll(file.subarray(0, at))));
  const kept = [...first.records, ...lines.slice(second.records.length)];
  for (const [removed, added] of [
    [3, 0],
    [16, 0],
    [40, 0],
    [0, 3],
    [0, 16],
  ]) {
    const damaged = Buffer.concat([
      file.subarray(0, start + 99),
      Buffer.alloc(added),
      file.subarray(start + 99 + removed),
    ]);
    const { records, damage } = await readAll(pieces(damaged, 5000));
    assert.deepEqual(
      damage.map((range) => [range.start, range.end]),
      [[start, end - removed + added]],
    );
    assert.deepEqual(records, kept);
  }
  assert.deepEqual((await readAll(Buffer.from(file).fill(0, end - 16, end))).records, lines);
});

test("text may be cut in the middle of a character", async () => {
  assert.deepEqual((await readAll(await written("string", ['"a\ud83d', '\ude00"']))).records, ['"a😀"']);
  await assert.rejects(written("string", ['"a"\ud83d']), { name: "AvroError" });
});
