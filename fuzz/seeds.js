// Each target's starting inputs, made from the test data.
import { readdirSync, readFileSync } from "node:fs";
import { evolve, random, randomSchema } from "../tests/library/generators.js";
import { toIdl, withNamespaces } from "../tests/library/idl-generator.js";
import { INVALID, VALID } from "../tests/library/proto-mistakes.js";
import { PROTOBUF_MESSAGES } from "./protobuf/messages.js";

const file = (name) => readFileSync(new URL(`../tests/data/${name}`, import.meta.url));
const rows = (name) =>
  file(`${name}.jsonl`)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const lines = (...texts) => texts.map((text) => text.replaceAll("\n", " ")).join("\n");
const HEADERS = ["", "0000000007", "c3010000000000000000", `0305${"00".repeat(16)}789c63c9c80400014800d6`];
const cases = rows("field-cases").map(({ id, situation, expect, ...input }) => input);

export const SEEDS = {
  schema: [
    ...rows("schemas").map((row) => row.schema),
    ...rows("compat").map((row) => lines(row.writer, row.reader)),
    ...cases.map((each) => lines(each.writer, each.reader ?? each.writer)),
  ],
  idl: [
    ...rows("idl").map(
      (row, index, all) => `${row.schema}\f${row.references[0]?.text ?? all.at(index - 1).schema}`,
    ),
    ...rows("pastes").map((row) => `${row.reader ?? row.record}\f${row.writer}`),
    ...Array.from({ length: 100 }, (_, seed) => {
      const rng = random(seed);
      const type = randomSchema(rng);
      return [type, evolve(rng, type)].map((each) => toIdl(rng, withNamespaces(each))).join("\f");
    }),
  ],
  record: [
    ...rows("encode").map((row) => lines(row.schema, row.json)),
    '["null",{"type":"long","logicalType":"timestamp-nanos"},{"type":"int","logicalType":"date"},"string"]\n"2024-06-01T12:00:00.5+02:00"',
    '{"type":"array","items":["float","double",{"type":"bytes","logicalType":"decimal","precision":30,"scale":2}]}\n[1.5,"12",1e25]',
    '[{"type":"bytes","logicalType":"big-decimal"},{"type":"fixed","name":"D","size":12,"logicalType":"duration"}]\n{"months":1,"days":2,"milliseconds":3}',
  ],
  message: rows("resolve").map((row, index) =>
    Buffer.concat([
      Buffer.from(lines(row.writer, row.reader, "")),
      Buffer.from(HEADERS[index % 4] + row.hex, "hex"),
    ]),
  ),
  protobuf: [
    ...PROTOBUF_MESSAGES.flatMap((message) =>
      Array.from({ length: 16 }, (_, choice) => Buffer.from([choice, ...message])),
    ),
    ...rows("protobuf").map((row, index) => Buffer.from([index % 256, ...Buffer.from(row.hex ?? "", "hex")])),
  ],
  proto: [
    ...rows("protobuf").map((row) => [row.writer, row.reader, row.record].join("\f")),
    ...["proto2", "proto3", "well-known"].map((name) =>
      readFileSync(new URL(`protobuf/${name}.proto`, import.meta.url)),
    ),
    ...VALID,
    ...INVALID.map(([text]) => text),
    'syntax = "proto3"; import "a.proto"; message Order { a.Line line = 1; }\fsyntax = "proto3"; package a; message Line {}',
  ],
  notation: [
    ...cases.flatMap((each) => each.bytes ?? []),
    "<Buffer 00 01>",
    "00000000: 0202 6100 00  ..a..",
    "0000000 0202 0061\n*\n0000021",
    "00000000  02 02  |..|\n00000002",
    "0x02, 0x02\nAAA=",
    '{"records": [{"key": null, "value": "AgJhAAA=", "headers": [[2, 2]]}]}',
    "WARN é value=b'\\x02\\x02a\\0...' data: 02 02 61",
    "0000000 002 002   a  \\0  \\0\n0000005",
    "   2   2  97   0   0",
  ],
  container: [
    ...readdirSync(new URL("../tests/data/codecs", import.meta.url))
      .filter((name) => name.endsWith(".avro"))
      .map((name) => file(`codecs/${name}`)),
    '[1, "a\\"", [2]]',
    "1\n[2]\n",
  ],
  link: [
    ...cases,
    ...rows("resolve")
      .slice(-150)
      .map(({ writer, reader, json }) => ({ writer: reader, reader: writer, record: json })),
  ].map((each) => JSON.stringify(each)),
  workspace: [
    file("frozen/workspace-v1.json"),
    '[{"subject":":.a:s","version":1,"id":2,"schema":"\\"A\\"","references":[{"name":"A","subject":"s","version":1}]}]',
    '{"mode":"READONLY"}',
    rows("schemas")[12].schema,
  ],
};
