// Files as they come from real systems: with a bad value, joined, gzipped, or holding more than they show.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { writeContainer } from "avro-playground";
import { folderWith } from "./run-command.js";
import { bytes, dataFile, jsonLines, readAll, record, schema, text } from "./support.js";

const hard = (name) => readFileSync(dataFile(`hard-files/${name}`));
const codec = (name) => readFileSync(dataFile(`codecs/${name}.avro`));
const { run } = folderWith({});
const inPieces = (file) =>
  Array.from({ length: Math.ceil(file.length / 7) }, (_, at) => file.subarray(7 * at, 7 * at + 7));

async function written(type, json) {
  const parts = [];
  for await (const part of writeContainer(schema(type), json)) parts.push(part);
  return Buffer.concat(parts);
}

test("each hard file gives its records, in the command and in small pieces", async () => {
  for (const [name, count, exit, pattern] of [
    ["one-latin1-string-snappy.avro", 999, 2, /Record \d+ was skipped\. \w+: A string must be UTF-8/],
    ["header-sync-flipped.avro", 50, 2, /header's sync marker is damaged.*No record was lost/],
    ["joined.avro", 4, 0, /note: Another file, with the same schema, starts at offset 306, after row 2/],
    ["parcels.avro.gz", 2, 0, /^$/],
    ["zstd-skippable.avro", 1000, 0, /^$/],
    ["deflate-syncflush.avro", 1000, 0, /^$/],
    ["dup-def-doc.avro", 1, 0, /^$/],
  ]) {
    const { status, out, err } = run("cat", hard(name));
    assert.deepEqual([jsonLines(out).length, status], [count, exit], name);
    assert.match(err, pattern);
    assert.deepEqual((await readAll(inPieces(hard(name)))).records, jsonLines(out), name);
  }
});

test("a value that is invalid costs only its own record", async () => {
  const type = record("R", {
    s: "string",
    on: "boolean",
    e: { type: "enum", name: "E", symbols: ["A"] },
    n: "int",
  });
  const good = '{"s":"a","on":true,"e":"A","n":1}';
  const file = await written(type, `${good}\n`.repeat(3));
  const [start, marker] = [file.subarray(0, -16 - 17), file.subarray(-16)];
  for (const [bad, path] of [
    ["02e9010002", "s"],
    ["0261020002", "on"],
    ["0261010402", "e"],
    ["02610100808080808001", "n"],
  ]) {
    const data = bytes(`0261010002${bad}0261010002`);
    const read = await readAll(Buffer.concat([start, Buffer.of(6, 2 * data.length), data, marker]));
    assert.deepEqual([read.records, read.damage], [[good, good], []]);
    assert.deepEqual(
      read.unreadable.map((it) => [it.row, it.path, it.kind]),
      [[2, path, "malformed"]],
    );
  }
});

test("a broken block says how many records were lost, and after which row", async () => {
  const file = codec("null");
  const second = file.indexOf(file.subarray(-16), file.indexOf(file.subarray(-16)) + 1) + 16;
  const [before, held] = [(await readAll(file.subarray(0, second))).records.length, file[second] / 2];
  const { records, damage } = await readAll(Buffer.from(file).fill(0xff, second + 20, second + 60));
  assert.deepEqual(
    [records.length, damage.map(({ lost, after }) => [lost, after])],
    [50 - held, [[held, before]]],
  );
  assert.match(damage[0].message, new RegExp(`lost ${held} records after row ${before}\\.`));
});

test("joined files keep their own schemas and codecs, also in gzip and after a cut", async () => {
  const [{ records: fifty }, other] = [await readAll(codec("xz")), await written('"int"', "7")];
  for (const file of [
    Buffer.concat([codec("xz"), other, codec("snappy")]),
    gzipSync(Buffer.concat([codec("xz"), other, codec("snappy")])),
    Buffer.concat([codec("xz"), other, codec("snappy")].map((each) => gzipSync(each))),
  ]) {
    const { records, damage } = await readAll(inPieces(file));
    assert.deepEqual([records, damage], [[...fifty, "7", ...fifty], []]);
  }
  const { records, damage } = await readAll(
    inPieces(Buffer.concat([codec("null").subarray(0, -40), codec("null")])),
  );
  assert.deepEqual([records.slice(-50), damage.length], [fifty, 1]);
});

test("gzip that is cut gives only true records, and says so", async () => {
  const [file, { records: all }] = [gzipSync(codec("null")), await readAll(codec("null"))];
  for (let length = file.length - 1; length > file.length - 400; length -= 9) {
    const { records, damage } = await readAll(file.subarray(0, length));
    assert.deepEqual(records, all.slice(0, records.length));
    assert.match(damage.at(-1).message, /gzip around the file is cut short/);
  }
});

test("readable forms stand beside the exact data", () => {
  const lines = (name, option) => jsonLines(run(`cat${option}`, hard(name)).out);
  const [text, message] = lines("capture-json.avro", " --readable").map((line) => JSON.parse(line).Body);
  const exact = lines("capture-json.avro", "").map((line) => Buffer.from(JSON.parse(line).Body, "latin1"));
  assert.deepEqual([text, message], ['{"city":"Zürich","temp":"4°C"}', `0x${exact[1].toString("hex")}`]);
  assert.equal(exact[0].toString(), text);
  for (const dialect of ["plain", "avro"]) {
    const [manifest] = lines("manifest-bounds.avro", ` --readable --dialect ${dialect}`);
    assert.ok(
      manifest.includes('"lower_bounds":{"id":1,"day":"2024-06-01","price":2.50,"town":"Aachen"}'),
      manifest,
    );
    assert.ok(
      manifest.includes('"upper_bounds":{"id":300,"day":"2024-06-30","price":125.94,"town":"Zürich"}'),
      manifest,
    );
  }
});

test("a schema with an error is not written to a file, and a file says how many records it got", async () => {
  const { run } = folderWith({
    "bad.avsc": text(record("R", { a: { of: "int", default: "x" } })),
    "good.avsc": '"int"',
  });
  const refused = run("encode bad.avsc --container", '{"a":1}');
  assert.deepEqual([refused.status, refused.out], [2, ""]);
  assert.equal(run("encode good.avsc --container", "1 2 3").err, "Wrote 3 records.\n");
});

test("zeros in place of a file's end are not records", async () => {
  const lines = Array.from({ length: 200 }, (_, at) => `{"x":${at + 1}.5}`);
  const file = await written(record("R", { x: "double" }), lines.join("\n"));
  for (const zeros of [400, 816]) {
    const { records, damage } = await readAll(Buffer.concat([file.subarray(0, -816), Buffer.alloc(zeros)]));
    assert.deepEqual([records, damage.length], [zeros === 400 ? lines.slice(0, 100) : [], 1]);
  }
});

test("another file is found after a cut or a line break, and near markers cost nothing", async () => {
  const [one, two] = [await written('"int"', "1 2 3"), await written('"long"', "4")];
  const read = async (...parts) => (await readAll(inPieces(Buffer.concat(parts)))).records.join();
  assert.equal(await read(one, Buffer.from("\n"), two), "1,2,3,4");
  assert.equal(await read(one.subarray(0, -17), two), "4");
  const file = Buffer.from(codec("deflate"));
  const marker = Buffer.from(file.subarray(-16));
  for (let hit = 0; hit < 3; hit++) file[file.indexOf(marker) + hit] ^= 1;
  assert.equal((await readAll(file)).records.length, 50);
  assert.deepEqual((await readAll(Buffer.concat([gzipSync(one), Buffer.alloc(9)]))).damage, []);
});
