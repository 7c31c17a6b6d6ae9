// Protobuf in the Message view. Expected values follow Google's Python runtime and the encoding specification.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, roundTrip, Schema } from "avro-playground";
import { order, proto2, proto3 } from "./protobuf-support.js";
import { bytes, hex } from "./support.js";

const explained = ({ rows }) => rows.map(({ hex, path, role }) => [hex, path, role]);
const marked = ({ lines }) => lines.filter(({ mark }) => mark !== "written");
const keyOf = ({ key }) => key.replace(/\W/g, "");

function assertEachByteOnce({ rows, hex }, expected) {
  assert.equal(hex, expected);
  const ends = rows.map(({ offset, length }) => offset + length);
  assert.deepEqual([...rows.map(({ offset }) => offset), expected.length / 2], [0, ...ends]);
  assert.equal(rows.flatMap((row) => row.hex.split(" ")).join(""), expected);
}

test("each byte is explained once, from a record or from a paste", () => {
  const writer = order(
    "int32 a = 1; string b = 2; sint32 c = 3; repeated int32 d = 4; Line e = 5; fixed32 f = 16;",
    "message Line { bool ok = 1; }",
  );
  const expected = [
    ["08", "a", "tag", /field 1\b.*varint/],
    ["96 01", "a", "int32", /^150$/],
    ["12", "b", "tag", /field 2\b.*wire type 2/],
    ["02", "b", "length", /^2 bytes/],
    ["c3 a9", "b", "string", /^"é"$/],
    ["18", "c", "tag", /field 3\b/],
    ["03", "c", "sint32", /^-2$/],
    ["22", "d", "tag", /field 4\b.*wire type 2/],
    ["03", "d", "length", /^3 bytes.*packed/],
    ["03", "d[0]", "int32", /^3$/],
    ["8e 02", "d[1]", "int32", /^270$/],
    ["2a", "e", "tag", /field 5\b/],
    ["02", "e", "length", /^2 bytes/],
    ["08", "e.ok", "tag", /field 1\b/],
    ["01", "e.ok", "bool", /^true$/],
    ["85 01", "f", "tag", /field 16\b.*wire type 5/],
    ["01 00 00 00", "f", "fixed32", /^1$/],
  ];
  const message = "0896011202c3a918032203038e022a020801850101000000";
  const record = '{"f":1,"a":150,"b":"é","c":-2,"d":[3,270],"e":{"ok":true}}';
  for (const data of [{ record }, { bytes: message }]) {
    const report = evaluate({ writer, ...data });
    assertEachByteOnce(report, message);
    assert.deepEqual(
      explained(report),
      expected.map((row) => row.slice(0, 3)),
    );
    for (const [index, row] of expected.entries()) assert.match(report.rows[index].value, row[3]);
    assert.deepEqual([report.rows[1].steps, report.rows[6].steps], ["96 01 → 150", "03 → 3 → -2"]);
  }
});

test("Resolved marks what is defaulted, unknown, cut, or read as something else", () => {
  for (const [written, read, record, resolved, marks, note] of [
    ["int32 a = 1;", "int32 a = 1; bool b = 2;", { a: 1 }, { a: 1 }, ["b defaulted false"], /default/],
    ["int32 a = 1; string b = 2;", "int32 a = 1;", { a: 1, b: "x" }, { a: 1 }, ['b dropped "x"'], /unknown/],
    ["int64 a = 1;", "int32 a = 1;", { a: "4294967301" }, { a: 5 }, ["a changed 5"], /cut.*4294967301/],
    ["sint32 a = 1;", "int32 a = 1;", { a: -2 }, { a: 3 }, ["a changed 3"], /-2/],
    ["int32 a = 1;", "uint32 a = 1;", { a: -1 }, { a: 4294967295 }, ["a changed 4294967295"], /-1/],
    ["int32 a = 1;", "bool b = 1;", { a: 50 }, { b: true }, ["b changed true"], /50/],
  ]) {
    const report = evaluate({ writer: order(written), reader: order(read), record: JSON.stringify(record) });
    assert.deepEqual(JSON.parse(report.resolved), resolved);
    assert.deepEqual(
      marked(report).map((line) => `${keyOf(line)} ${line.mark} ${line.text}`),
      marks,
    );
    assert.match(marked(report)[0].note, note);
  }
});

test("a round trip keeps unknown fields as binary, and loses them through JSON", () => {
  const writer = order("int64 cents = 1; string note = 2;");
  const trips = (type) => {
    const record = '{"cents":"4294967301","note":"hi"}';
    const trip = roundTrip({ writer, reader: order(`${type} cents = 1;`), record });
    return [trip, trip.throughJson].map((way) => [JSON.parse(way.json), way.lost, marked(way).map(keyOf)]);
  };
  assert.deepEqual(trips("int64"), [
    [{ cents: "4294967301", note: "hi" }, [], []],
    [{ cents: "4294967301" }, ["note"], ["note"]],
  ]);
  assert.deepEqual(trips("int32"), [
    [{ cents: "5", note: "hi" }, ["cents"], ["cents"]],
    [{ cents: "5" }, ["cents", "note"], ["cents", "note"]],
  ]);
});

test("Confluent's header ends with the indexes of its message", () => {
  const writer = proto3(`message Order { int32 a = 1; }
    message Refund { int32 b = 1; message Line { int32 c = 1; } message Fee { int32 d = 1; } }`);
  // A count and then the indexes, all zigzag. The first message is a lone 0.
  for (const [root, indexes, field] of [
    ["shop.Order", "00", "a"],
    ["shop.Refund", "0202", "b"],
    ["shop.Refund.Line", "040200", "c"],
    ["shop.Refund.Fee", "040202", "d"],
  ]) {
    const [message, record] = [`00000002e6${indexes}089601`, `{"${field}":150}`];
    assertEachByteOnce(
      evaluate({ writer, root, record, writeFraming: "confluent", schemaId: "742" }),
      message,
    );
    const framed = Schema.parse(writer, { root }).frame(bytes("089601"), { framing: "confluent", id: 742 });
    assert.equal(hex(framed), message);
    const report = evaluate({ writer, bytes: message });
    assertEachByteOnce(report, message);
    assert.deepEqual([report.resolved, report.writer.name, report.message.id], [record, root, "742"]);
  }
  for (const [indexes, pattern] of [
    ["0202", /shop\.Refund/],
    ["020a", /\[5\]/],
  ]) {
    const { resolved, problems } = evaluate({ writer, root: "Order", bytes: `00000002e6${indexes}089601` });
    assert.equal(resolved, undefined);
    assert.match(problems[0].message, pattern);
  }
});

test("a failed read shows how far it got", () => {
  const writer = order("int32 a = 1; string b = 2; int32 c = 3;");
  for (const [rest, kind] of [
    ["12056869", "truncated"],
    ["1896", "truncated"],
    ["1201ff", "malformed"],
    ["1f01", "malformed"],
    ["0001", "malformed"],
    [`18${"ff".repeat(10)}01`, "malformed"],
  ]) {
    const report = evaluate({ writer, bytes: `089601${rest}`, framing: "bare" });
    assertEachByteOnce(report, `089601${rest}`);
    assert.deepEqual(
      [report.resolved, report.problems.map((problem) => [problem.kind, problem.offset >= 3])],
      [undefined, [[kind, true]]],
      rest,
    );
    assert.deepEqual(explained(report)[1], ["96 01", "a", "int32"]);
    assert.match(report.lines[1].key + report.lines[1].text, /^"a": 150/);
  }
});

test("a missing required field is named, and the bytes are still explained", () => {
  const [writer, reader] = ["", "required string region = 2;"].map((more) =>
    order(`required int32 a = 1; ${more}`, "", proto2),
  );
  const report = evaluate({ writer, reader, bytes: "089601" });
  assertEachByteOnce(report, "089601");
  assert.deepEqual([report.resolved, report.problems[0].kind], [undefined, "resolution"]);
  assert.match(report.problems[0].message, /region/);
});

test("with no schema, bytes are shown by field number", () => {
  const report = evaluate({ writer: "", bytes: "089601120774657374696e671a03089601" });
  assertEachByteOnce(report, "089601120774657374696e671a03089601");
  // As `protoc --decode_raw` has it.
  assert.deepEqual(
    report.rows
      .filter(({ role }) => role !== "tag" && role !== "length")
      .map(({ path, value }) => `${path}: ${value.split(",")[0]}`),
    ["1: 150", '2: "testing"', "3.1: 150"],
  );
});

test("a value is marked when it is cut inside a wrapper, as a key, or as a number that its enum lacks", () => {
  const rest = 'import "google/protobuf/wrappers.proto"; enum E { Z = 0; A = 1; }';
  for (const [from, to, value, cut] of [
    ["google.protobuf.Int64Value", "google.protobuf.Int32Value", '"4294967301"', "5"],
    ["map<int64, string>", "map<int32, string>", '{"4294967297":"y"}', '{"1":"y"}'],
    ["E", "bool", "5", "true"],
    ["google.protobuf.Int32Value", "google.protobuf.Int64Value", "5"],
    ["map<int32, string>", "map<int64, string>", '{"1":"y"}'],
  ]) {
    const [writer, reader] = [from, to].map((type) => order(`${type} a = 1;`, rest));
    const { lines, resolved } = evaluate({ writer, reader, record: `{"a":${value}}` });
    assert.equal(lines.filter(({ mark }) => mark === "changed").length, cut ? 1 : 0, from);
    if (cut) assert.equal(resolved, `{"a":${cut}}`);
  }
});

test("lines that could be one wrapped message or several are refused until that is plain", () => {
  const writer = order("repeated string t = 1;");
  const lines = [`0a0d${"61".repeat(13)}`.repeat(2), "0a0163"];
  const { resolved, problems } = evaluate({ writer, bytes: lines.join("\n") });
  assert.deepEqual([resolved, problems[0].kind], [undefined, "ambiguous"]);
  assert.equal(evaluate({ writer, bytes: lines.join("\n\n") }).messageCount, 2);
  assert.equal(JSON.parse(evaluate({ writer, bytes: lines.join("") }).resolved).t.length, 3);
});

test("a header chooses the root of a reader in another package, and says when it names no message", () => {
  const writer = proto3("message A { int32 a = 1; } message B { int32 b = 1; }");
  const reader = writer.replace("shop", "sales");
  assert.equal(evaluate({ writer, reader, bytes: "000000000702020805" }).resolved, '{"b":5}');
  assert.match(evaluate({ writer, bytes: "000000000702080805" }).problems[0].message, /indexes, \[4\]/);
});
