import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { evaluate } from "avro-playground";
import { assertRefused, bytes, hex, record, schema, text } from "./support.js";

const writer = text(record("Hit", { path: "string", status: "int" }));
const MESSAGE = "262f70726963696e672f656e746572707269736590" + "03";
const RESOLVED = '{"path":"/pricing/enterprise","status":200}';
const pairs = MESSAGE.match(/../g);
const UUID = "00112233-4455-6677-8899-aabbccddeeff";
const errorOf = (report) => report.problems.find(({ severity }) => severity === "error")?.message ?? "";

test("bytes as people copy them", () => {
  const signed = pairs.map((pair) => (Number.parseInt(pair, 16) << 24) >> 24);
  for (const [notation, paste] of [
    ["hex", MESSAGE],
    ["hex", `0x${MESSAGE.toUpperCase()}\n`],
    ["hex", `\\x${MESSAGE}`],
    ...[" ", ":", "-", ", ", "\r\n"].map((separator) => ["hex", pairs.join(separator)]),
    ["hex", pairs.map((pair) => `0x${pair}`).join(", ")],
    [
      "hexdump",
      "00000000: 262f 7072 6963 696e 672f 656e 7465 7270  &/pricing/enterp\n00000010: 7269 7365 9003                           rise..",
    ],
    [
      "hexdump",
      "00000000  26 2f 70 72 69 63 69 6e  67 2f 65 6e 74 65 72 70  |&/pricing/enterp|\n00000010  72 69 73 65 90 03                                 |rise..|\n00000016",
    ],
    ["hexdump", "0000000 2f26 7270 6369 6e69 2f67 6e65 6574 7072\n0000010 6972 6573 0390\n0000016"],
    [
      "hexdump",
      "0000000 26 2f 70 72 69 63 69 6e 67 2f 65 6e 74 65 72 70\n0000020 72 69 73 65 90 03\n0000026",
    ],
    [
      "hexdump",
      "0000   26 2f 70 72 69 63 69 6e 67 2f 65 6e 74 65 72 70   &/pricing/enterp\n0010   72 69 73 65 90 03                                 rise..",
    ],
    ["base64", bytes(MESSAGE).toString("base64")],
    ["base64", `"${bytes(MESSAGE).toString("base64url")}"`],
    ["base64", bytes(MESSAGE).toString("base64").replace(/.{12}/g, "$&\n")],
    ["escapes", String.raw`b'&/pricing/enterprise\x90\x03'`],
    ["escapes", String.raw`bytearray(b"&/pricing/enterprise\x90\x03")`],
    ["escapes", pairs.map((pair) => `\\x${pair}`).join("")],
    ["array", `[${signed.join(", ")}]`],
    ["array", `new byte[] {${signed.join(",\n")}};`],
    ["array", JSON.stringify(bytes(MESSAGE))],
    ["buffer", `<Buffer ${pairs.join(" ")}>`],
  ]) {
    const report = evaluate({ writer, bytes: paste });
    assert.deepEqual(
      [report.hex, report.resolved, report.message?.notation, report.problems],
      [MESSAGE, RESOLVED, notation, []],
      paste,
    );
  }
});

test("a dump's repeated lines are restored, and a missing line is noticed", () => {
  const line = (offset) => `${offset}  ${"61 ".repeat(16)} |aaaaaaaaaaaaaaaa|`;
  assert.equal(
    evaluate({ writer: '"null"', bytes: `${line("00000000")}\n*\n00000030` }).hex,
    "61".repeat(48),
  );
  assert.match(
    errorOf(evaluate({ writer, bytes: `${line("00000000")}\n${line("00000020")}` })),
    /line is missing/,
  );
});

test("a paste that is not whole says why", () => {
  for (const [paste, pattern] of [
    [MESSAGE.slice(0, -1), /odd number of digits/],
    ["<Buffer 26 2f ... 20 more bytes>", /left some out/],
    ["&/pricing\ufffd\u0003", /printed as text/],
    ["[1, 300]", /-128 to 255/],
    ['{"path": "/"}', /Record tab/],
  ]) {
    assert.match(errorOf(evaluate({ writer, bytes: paste })), pattern);
  }
  assert.equal(evaluate({ writer, bytes: "0000", notation: "base64" }).hex, "d34d34");
});

test("one message on each line gives each one's outcome", () => {
  for (const encoding of ["hex", "base64"]) {
    const paste = [MESSAGE, "", MESSAGE.slice(0, 12), `0000000007${MESSAGE}`]
      .map((each) => bytes(each).toString(encoding))
      .join("\n");
    const report = evaluate({ writer, bytes: paste, message: 2 });
    assert.deepEqual(
      report.messages.map(({ line, ok }) => [line, ok]),
      [
        [1, true],
        [3, false],
        [4, true],
      ],
    );
    assert.deepEqual([report.resolved, report.message.id], [RESOLVED, "7"]);
  }
});

test("each framing is written and read", () => {
  const string = schema('"string"');
  for (const [framing, id, expected] of [
    ["bare", undefined, "046869"],
    ["single-object", undefined, "c301c70345637248018f046869"],
    ["confluent", 7, "0000000007046869"],
    ["confluent-guid", undefined, "01095d71cf12556b9d5e330ad575b3df5d046869"],
    ["apicurio", 7, "0000000007046869"],
    ["apicurio-long", 7, "000000000000000007046869"],
    ["azure", UUID, `00000000${hex(Buffer.from(UUID.replaceAll("-", "")))}046869`],
    ["glue", UUID, "030000112233445566778899aabbccddeeff046869"],
    ["glue-zlib", UUID, "030500112233445566778899aabbccddeeff789c63c9c80400014800d6"],
  ]) {
    const framed = string.frame(string.encode('"hi"'), { framing, id });
    if (framing === "glue-zlib") assert.equal(hex(string.unframe(framed).body), "046869");
    else assert.equal(hex(framed), expected);
    const read = string.unframe(bytes(expected));
    assert.deepEqual(
      [read.framing, hex(read.body)],
      [framing === "apicurio" ? "confluent" : framing, "046869"],
    );
    assert.equal(
      evaluate({ writer: '"string"', bytes: expected }).rows.some(({ role }) => role === "rest"),
      false,
    );
  }
  assert.equal(
    hex(schema('"bytes"').frame(bytes("046869"), { framing: "confluent", id: 7 })),
    "00000000076869",
  );
  assert.equal(evaluate({ writer: '"bytes"', bytes: "00000000076869" }).resolved, '"hi"');
  assertRefused(() => string.frame(bytes("00"), { framing: "confluent", id: 2 ** 31 }), "usage");
  assertRefused(
    () =>
      string.unframe(
        Buffer.concat([bytes(`0305${UUID.replaceAll("-", "")}`), deflateSync(Buffer.alloc(65 << 20))]),
        { framing: "glue-zlib" },
      ),
    "limit",
  );
});

test("the framing is chosen by evidence, and a tie is asked about", () => {
  const ints = text(record("R", { a: "int", b: "int", c: "int", d: "int", e: "int", f: "int" }));
  assert.equal(evaluate({ writer: ints, bytes: "000000000202" }).message.framing, "bare");
  assert.equal(evaluate({ writer: '"int"', bytes: "000000000202" }).message.framing, "confluent");
  const longs = text(record("R", { a: "long", b: "long" }));
  assert.equal(
    evaluate({ writer: longs, bytes: "0000000007828080808080802002" }).message.framing,
    "confluent",
  );
  const tied = text(record("R", { a: ["string", "null"], b: "string" }));
  const ambiguous = evaluate({ writer: tied, bytes: "00 00 0a 61 62 00 00 00" });
  assert.deepEqual([ambiguous.resolved, ambiguous.problems[0].kind], [undefined, "ambiguous"]);
  assert.deepEqual(
    ambiguous.message.choices.map(({ framing }) => framing),
    ["bare", "confluent"],
  );
  assert.equal(
    evaluate({ writer: tied, bytes: "00 00 0a 61 62 00 00 00", framing: "confluent" }).resolved,
    '{"a":"","b":""}',
  );
  const other = evaluate({ writer: '"bytes"', bytes: "c301c70345637248018f046869" });
  assert.equal(other.resolved, undefined);
  assert.match(errorOf(other), /another schema: its fingerprint is c70345637248018f/);
});

test("further records are all shown, and other leftovers are an error", () => {
  for (const each of [MESSAGE, `00000002e6${MESSAGE}`]) {
    const report = evaluate({ writer, bytes: each.repeat(3) });
    assert.deepEqual([report.resolved, report.records], [RESOLVED, [RESOLVED, RESOLVED, RESOLVED]]);
    assert.match(report.problems[0].message, /3 records/);
  }
  assert.match(errorOf(evaluate({ writer: '"null"', bytes: "01" })), /left over/);
});

test("a failed decode names the likely cause", () => {
  for (const [paste, pattern] of [
    [MESSAGE.slice(0, 20), /path: .*offset 1: it needs 19 bytes.*cut short/],
    [`${MESSAGE}7e`, /1 byte left over.*another schema/],
    [`${MESSAGE}0a`, /line break/],
    [`7f7f7f${MESSAGE}`, /header may be in the way: without the first 3 bytes/],
    [hex(Buffer.from(bytes(MESSAGE).toString())), /text encoding/],
    [hex(Buffer.from(bytes(MESSAGE.replace("2f70", "c3a9")).toString("latin1"))), /Latin-1/],
    [hex(Buffer.from('{"path":"/"}')), /JSON text/],
    [hex(Buffer.from("Obj\x01abc")), /file's header is damaged/],
  ]) {
    assert.match(
      evaluate({ writer, bytes: paste })
        .problems.map(({ message }) => message)
        .join(),
      pattern,
    );
  }
  assert.match(
    errorOf(evaluate({ writer, bytes: `0000000007${MESSAGE}`, framing: "single-object" })),
    /do not start with/,
  );
});

test("suspicious input that decodes gets a warning", () => {
  for (const [type, paste, pattern] of [
    ['"string"', "06efbfbd", /replacement character/],
    ['"string"', "040102", /control characters/],
    ['{"type":"map","values":"int"}', "04026102026104 00", /repeats a key/],
    ['{"type":"long","logicalType":"timestamp-millis"}', "80c0eeeedaf48c06", /not a usual value/],
  ]) {
    const report = evaluate({ writer: type, bytes: paste });
    assert.deepEqual([report.resolved !== undefined, report.problems[0].severity], [true, "warning"]);
    assert.match(report.problems[0].message, pattern);
  }
});

test("several arrays on one line are a list, and not cut down to the last", () => {
  for (const bytes of ["[[4,104,105],[4,104,111]]", "[4,104,105] [4,104,111]", "{4,104,105}, {4,104,111}"])
    assert.deepEqual(
      evaluate({ writer: '"string"', bytes }).messages.map(({ outcome }) => outcome),
      ['"hi"', '"ho"'],
      bytes,
    );
});
