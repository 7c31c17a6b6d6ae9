import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { deflateRawSync } from "node:zlib";
import { checkCompatibility, evaluate, otherFormats, Resolver, roundTrip, Schema } from "avro-playground";
import { proto2, proto3 } from "./protobuf-support.js";
import { assertRefused, bytes, hex, readAll, record, schema, text } from "./support.js";

const MIB = 1 << 20;
const array = (items) => ({ type: "array", items });
const long = (value) => schema('"long"').encode(String(value));
const decode = (type, message, reader) =>
  new Resolver(schema(type), reader && schema(reader)).decodeToBytes(message);
const past = (action, pattern) => assertRefused(action, "limit", pattern);
const LIST = record("L", { next: ["null", "L"] });
const listOf = (length, item) => Array.from({ length }, (_, index) => item(index));

/** Each level holds two of the level below. */
function doubling(levels, leaf, rest) {
  let type = record("T0", leaf);
  for (let level = 1; level <= levels; level++)
    type = record(`T${level}`, { a: { of: type, ...rest }, b: { of: `T${level - 1}`, ...rest } });
  return type;
}

function container(type, codec, count, data) {
  const sync = Buffer.alloc(16, 0xa7);
  const metadata = schema({ type: "map", values: "bytes" }).encode(
    JSON.stringify({ "avro.schema": text(type), "avro.codec": codec }),
  );
  return Buffer.concat([Buffer.from("Obj\x01"), metadata, sync, long(count), long(data.length), data, sync]);
}

export const CASES = {
  "a hex dump that repeats a line"() {
    const repeated = (offset) =>
      evaluate({
        writer: '"bytes"',
        bytes: `00000000  00 00\n*\n${offset}`,
        notation: "hexdump",
        framing: "bare",
      });
    assert.equal(repeated("00a00000").hex.length, 2 * 10 * MIB);
    assert.match(repeated("04000002").problems[0].message, /64 MiB/);
  },
  "a schema's size"() {
    assert.equal(schema('"int"'.padEnd(8 * MIB)).canonicalForm(), '"int"');
    past(() => schema('"int"'.padEnd(8 * MIB + 1)), /8 MiB/);
    past(() => schema('"int"'.padEnd(100 * MIB)), /8 MiB/);
  },
  "a schema's depth"() {
    const nested = (levels) => `${'{"type":"array","items":'.repeat(levels)}"int"${"}".repeat(levels)}`;
    assert.equal(evaluate({ writer: nested(512), reader: nested(512), record: "[]" }).hex, "00");
    past(() => schema(nested(513)), /512 levels/);
    past(() => schema("[".repeat(4 * MIB)), /512 levels/);
  },
  "IDL's depth and size"() {
    const nested = (levels) => `schema ${"array<".repeat(levels)}int${">".repeat(levels)};`;
    const parse = (source, options) => Schema.parse(source, options);
    assert.equal(evaluate({ writer: nested(512), reader: nested(512), record: "[]" }).hex, "00");
    past(() => parse(nested(513)), /512 levels/);
    for (const opening of ["union {", "@a(", '@a({"k":'])
      past(
        () => parse(`schema ${opening}${(opening === "@a(" ? "[" : opening.replace("@a(", "")).repeat(MIB)}`),
        /512 levels/,
      );
    assert.equal(parse(`record ${"a".repeat(7 * MIB)} {}`).types.length, 1);
    past(() => parse("record A {}".padEnd(8 * MIB + 1)), /8 MiB/);
    const chain = Array.from(
      { length: 50_000 },
      (_, index) => `record T${index} { T${index + 1}? next = null; }`,
    );
    const long = `schema T0;\n${chain.join("\n")}\nrecord T50000 {}`;
    assert.equal(evaluate({ writer: long, reader: long, record: "{}" }).verdict, "reads");
  },
  "a schema's files"() {
    const chain = (count) =>
      Array.from({ length: count }, (_, index) => ({
        name: `${index}.avdl`,
        text: index + 1 < count ? `import idl "${index + 1}.avdl";` : "record Last {}",
      }));
    assert.equal(Schema.parse('import idl "0.avdl";', { references: chain(4999) }).root, "Last");
    past(() => Schema.parse('import idl "0.avdl";', { references: chain(5000) }), /5,000/);
    past(() => schema('"int"', { references: Array(9).fill('"int"'.padEnd(8 * MIB)) }), /64 MiB/);
  },
  "text that is searched for a schema"() {
    for (const piece of ['{"', '"{" + ', '"[]" + "[', "[ ", '"a":', "@", "x\n"])
      assertRefused(() => Schema.parse(`x ${piece.repeat(MIB / 2)}`));
  },
  "a record's and a message's size"() {
    const string = (size) => `"${"a".repeat(size - 2)}"`;
    assert.equal(decode('"string"', schema('"string"').encode(string(64 * MIB - 2))).length, 64 * MIB - 2);
    past(() => schema('"string"').encode(string(64 * MIB + 1)), /64 MiB/);
    past(() => schema('"string"').encode(`"${"😀".repeat(17 * MIB)}"`), /64 MiB/);
    past(() => decode('"string"', Buffer.alloc(64 * MIB + 1)), /64 MiB/);
    past(
      () =>
        schema(array(record("R", { a: { of: "string", default: "a".repeat(MIB) } }))).encode(
          `[${Array(100_000).fill("{}")}]`,
        ),
      /64 MiB/,
    );
  },
  "nested values"() {
    const json = (levels) => `${'{"next":'.repeat(levels)}null${"}".repeat(levels)}`;
    const message = (levels) => bytes(`${"02".repeat(levels - 1)}00`);
    const input = { writer: text(LIST), reader: text(LIST), record: json(1000) };
    assert.deepEqual(
      [evaluate(input).hex, evaluate(input).resolved, roundTrip(input).json],
      [hex(message(1000)), json(1000), json(1000)],
    );
    assert.equal(otherFormats(input).length, 6);
    for (const levels of [1001, 1_000_000]) {
      past(() => schema(LIST).encode(json(levels)), /1,000 levels/);
      past(() => decode(LIST, message(levels)), /1,000 levels/);
    }
  },
  "JSON output"() {
    const wide = array(record("W", { ["a".repeat(MIB - 7)]: "int" }));
    const items = (count) => Buffer.concat([long(count), Buffer.alloc(count + 1)]);
    assert.equal(decode(wide, items(255)).length, 255 * MIB + 1);
    past(() => decode(wide, items(256)), /256 MiB/);
    past(() => decode(record("R", { a: wide }), items(100_000), record("R", {})), /256 MiB/);
  },
  "values that take no bytes"() {
    const nulls = (count) => Buffer.concat([long(count), Buffer.alloc(1)]);
    assert.equal(decode(array("null"), nulls(10_000_000)).length, 50_000_001);
    for (const count of [10_000_001, 2n ** 62n])
      past(() => decode(array("null"), nulls(count)), /10 million/);
    past(
      () =>
        decode(
          array(array("null")),
          Buffer.concat([long(50), ...Array(50).fill(nulls(9_000_000)), Buffer.alloc(1)]),
        ),
      /10 million/,
    );
    assert.equal(
      decode(array(["null"]), Buffer.concat([long(11_000_000), Buffer.alloc(11_000_001)])).length,
      55_000_001,
    );
    assert.match(
      evaluate({ writer: text(array("null")), bytes: hex(nulls(2n ** 62n)) }).problems[0].message,
      /10 million/,
    );
  },
  "absurd lengths and counts"() {
    for (const type of ['"string"', '"bytes"', array("int"), { type: "map", values: "null" }]) {
      for (const value of [2n ** 63n - 1n, -(2n ** 63n), 2 ** 32 + 1])
        assertRefused(() => decode(type, Buffer.concat([long(value), bytes("0202")])));
    }
    const huge = {
      type: "fixed",
      name: "F",
      size: 2 ** 31 - 1,
      logicalType: "decimal",
      precision: 2 ** 31 - 1,
      scale: 2 ** 31 - 1,
    };
    for (const action of [
      () => decode(huge, bytes("00")),
      () => schema(huge).encode("1"),
      () => schema(huge).sample(),
    ])
      assertRefused(action);
    for (const json of ["1e2000000000", "1e-2000000000", "9".repeat(5 * MIB)])
      assertRefused(() => schema({ type: "bytes", logicalType: "decimal", precision: 2e9 }).encode(json));
    const digits = Buffer.concat([long(20 * MIB), Buffer.alloc(20 * MIB, 1)]);
    assert.equal(
      decode({ type: "bytes", logicalType: "decimal", precision: 2e9 }, digits).length,
      120 * MIB + 2,
    );
  },
  "a decimal's digits"() {
    const type = schema({ type: "bytes", logicalType: "decimal", precision: 20_000 });
    assert.equal(new Resolver(type).decode(type.encode("9".repeat(4000))), "9".repeat(4000));
    for (const digits of [4001, 5000])
      assertRefused(() => type.encode("9".repeat(digits)), undefined, /4,000 digits/);
    const raw = Buffer.concat([long(1900), Buffer.alloc(1900, 0x39)]);
    assert.equal(hex(type.encode(new Resolver(type).decode(raw))), hex(raw));
  },
  "named types that double at each level"() {
    const [writer, reader] = [doubling(60, { x: "long" }), doubling(60, { x: "int" })].map((type) =>
      schema(type),
    );
    const { findings, registry } = checkCompatibility({ writer, reader });
    assert.deepEqual(
      [findings.length, findings[0].witness, findings[0].fixes.length > 0, registry.accepts],
      [1, undefined, true, false],
    );
    past(() => writer.sample(), /1 million values/);
    past(() => decode(doubling(60, {}), bytes("")), /10 million/);
    past(() => schema(doubling(60, { x: { of: "int", default: 1 } }, { default: {} })), /64 MiB/);
    const empty = doubling(60, {}, { default: {} });
    past(() => decode(record("T60", {}), bytes(""), empty), /10 million|256 MiB/);
    const defaults = record(
      "R",
      Object.fromEntries(
        Array.from({ length: 2000 }, (_, index) => [`f${index}`, { of: index ? "T60" : empty, default: {} }]),
      ),
    );
    assert.equal(
      checkCompatibility({ writer: schema(record("R", {})), reader: schema(defaults) }).findings.length,
      2000,
    );
  },
  "records that contain themselves"() {
    const endless = record("R", { again: "R" });
    past(() => decode(endless, bytes("")), /1,000 levels/);
    assertRefused(() => schema(endless).sample(), "schema", /contains itself/);
    const [finding] = checkCompatibility({ writer: schema(endless), reader: schema('"int"') }).findings;
    assert.deepEqual([finding.rule, finding.witness], ["type-mismatch", undefined]);
  },
  "a long chain of named types"() {
    const chain = (leaf) => [
      text(
        Array.from({ length: 50_000 }, (_, index) =>
          record(`T${index}`, { a: index ? `T${index - 1}` : leaf }),
        ),
      ),
    ];
    const report = evaluate({
      writer: '"T49999"',
      reader: '"T49999"',
      references: chain("long"),
      readerReferences: chain("int"),
    });
    assert.deepEqual([report.readerReadsWriter, report.findings.length], [false, 1]);
    const [writer, reader] = ["long", "int"].map((leaf) => schema('"T49999"', { references: chain(leaf) }));
    const { findings, registry } = checkCompatibility({ writer, reader });
    assert.deepEqual([findings[0].witness, registry.accepts], [undefined, false]);
  },
  "unions that could take exponential time"() {
    const tree = record("A", {
      next: ["null", "A", record("B", { next: ["null", "A", "B"], b: "int" })],
      a: "int",
    });
    const nested = (last) => `{"next":${'{"next":'.repeat(400)}null${',"b":1}'.repeat(399)},${last}},"a":1}`;
    assert.equal(Buffer.from(decode(tree, schema(tree).encode(nested('"b":1')))).toString(), nested('"b":1'));
    assertRefused(() => schema(tree).encode(nested('"c":1')), "value");
  },
  "long and wide inputs take time in step with their size"() {
    const fields = (prefix, type) =>
      Object.fromEntries(Array.from({ length: 60_000 }, (_, index) => [`${prefix}${index}`, type]));
    assert.equal(
      evaluate({
        writer: text(record("R", fields("a", "int"))),
        reader: text(record("R", fields("b", "string"))),
      }).findingCount,
      120_000,
    );
    assert.equal(evaluate({ writer: text(record("R", fields("a", "Unknown"))) }).problems.length, 1000);
    const union = (name) =>
      Array.from({ length: 30_000 }, (_, index) => ({ type: "fixed", name: `${name}${index}`, size: 1 }));
    assert.equal(
      evaluate({ writer: text(union("a.F")), reader: text(union("b.F")) }).readerReadsWriter,
      true,
    );
    assert.equal(
      schema({ type: "map", values: "int" }).encode(JSON.stringify(fields("key", 1))).length > 0,
      true,
    );
    assert.equal(evaluate({ writer: '"int"', bytes: "02\n".repeat(50_000) }).messageCount, 50_000);
  },
  "nesting in Protobuf"() {
    const list = Schema.parse(proto3("message L { L next = 1; }"));
    const json = (levels) => `${'{"next":'.repeat(levels)}{}${"}".repeat(levels)}`;
    const wrap = (inner) => {
      const { length } = inner;
      return [0x0a, ...(length < 128 ? [length] : [(length & 127) | 128, length >> 7]), ...inner];
    };
    const message = (levels) => Buffer.from(listOf(levels, Number).reduce(wrap, []));
    // Google's runtime reads 100 messages inside the outermost, and protoc takes 31 in a file.
    assert.equal(hex(list.encode(json(100))), hex(message(100)));
    assert.equal(new Resolver(list).decode(message(100)), json(100));
    for (const levels of [101, 100_000]) past(() => list.encode(json(levels)), /100 levels/);
    const unknownGroups = Buffer.alloc(100_000, 0x13);
    for (const deep of [message(101), message(3000), unknownGroups]) {
      past(() => new Resolver(list).decode(deep), /100 levels/);
      assert.equal(evaluate({ writer: "", bytes: hex(deep), notation: "hex" }).byteCount, deep.length);
    }
    const nested = (levels) => proto3("message A{".repeat(levels) + "}".repeat(levels));
    assert.equal(Schema.parse(nested(31), { root: "*" }).types.length, 31);
    for (const levels of [32, 100_000]) past(() => Schema.parse(nested(levels)), /31/);
  },
  "hostile text in a .proto"() {
    for (const [start, piece] of [
      ["", "message A{"],
      ["", 'message A{ option (x) = "}"; /* } */'],
      ["message A{", "optional group G = 1 {"],
      ["message A{", "oneof a {"],
      ["message A{", "map<"],
      ["message A{", "map<string,"],
      ["message A{ optional int32 a = 1", "["],
      ["option (x) = ", "{a:"],
      ["option (x) = {a:", "["],
      ["option (x) = {", "a<"],
      ["option ", "("],
    ])
      assertRefused(() => Schema.parse(proto2(start + piece.repeat(100_000))), undefined, /expected|nest/);
    const option = `option (x) = ${"{a:".repeat(100_000)}1${"}".repeat(100_000)};`;
    assert.equal(Schema.parse(proto3(`message A {} ${option}`)).root, "shop.A");
    past(() => Schema.parse(proto3("message A {}").padEnd(8 * MIB + 1)), /8 MiB/);
    // protoc refuses a package of 200 parts.
    const scope = `${"a.".repeat(100_000)}a`;
    past(() => Schema.parse(`syntax = "proto3"; package ${scope}; message A {}`), /511/);
  },
  "long and wide .proto files"() {
    const findingsIn = (file) => {
      const [writer, reader] = ["int64", "int32"].map((type) => proto3(file(type)));
      const { verdict, findingCount } = evaluate({ writer, reader });
      return [verdict, findingCount];
    };
    const wide = (type) =>
      `message A { ${listOf(10_000, (at) => `${type} a${at} = ${at + 1};`).join("\n")} }`;
    assert.deepEqual(findingsIn(wide), ["loses", 10_000]);
    assert.equal(evaluate({ writer: proto3(wide("Unknown")) }).problems.length, 1000);
    const doubled = (type) =>
      `${listOf(10_000, (at) => `message T${at} { T${at + 1} a = 1; T${at + 1} b = 2; }`).join("\n")}
      message T10000 { ${type} a = 1; }`;
    assert.deepEqual(findingsIn(doubled), ["loses", 1]);
    const imports = (count) =>
      listOf(count, (at) => ({
        name: `${at}.proto`,
        text: proto3(at + 1 < count ? `import public "${at + 1}.proto";` : "message Last {}"),
      }));
    const main = proto3('import "0.proto"; message A { Last a = 1; }');
    assert.equal(hex(Schema.parse(main, { references: imports(4999) }).encode('{"a":{}}')), "0a00");
    past(() => Schema.parse(main, { references: imports(5000) }), /5,000/);
  },
  async "a block that inflates hugely"() {
    const block = (size) =>
      container(
        { type: "fixed", name: "F", size: MIB },
        "deflate",
        256,
        deflateRawSync(Buffer.alloc(size, 0x61)),
      );
    assert.equal((await readAll(block(256 * MIB))).records.length, 256);
    for (const size of [256 * MIB + 1, 900 * MIB])
      assert.match((await readAll(block(size))).damage[0].message, /256 MiB/);
    assert.match(
      (await readAll(container('"null"', "snappy", 1, bytes("ffffffff0f0000000000")))).damage[0].message,
      /256 MiB/,
    );
    assert.match(
      (await readAll(container('"null"', "null", 2n ** 62n, bytes("")))).damage[0].message,
      /10 million/,
    );
  },
  async "memory stays flat, and schemas are reclaimed without help"() {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    const writer = schema(record("R", { a: "string" }));
    const [resolver, large] = [new Resolver(writer), text({ type: "int", doc: "a".repeat(100_000) })];
    const round = async () => {
      for (let index = 0; index < 20_000; index++) resolver.decode(writer.encode(`{"a":"é${index}"}`));
      for (let index = 0; index < 500; index++) {
        assertRefused(() => writer.encode("{"));
        checkCompatibility({ writer: schema(large), reader: writer });
      }
      for (let wait = 0; wait < 3; wait++) await setTimeout(10, collect());
      return process.memoryUsage().external;
    };
    const [, early] = [await round(), await round()];
    const later = [await round(), await round(), await round(), await round(), await round()];
    assert.ok(Math.max(...later) - early < 20 * MIB, `grew from ${early} to ${later}`);
  },
};

if (Object.hasOwn(CASES, process.argv[2] ?? "")) {
  await CASES[process.argv[2]]();
  assert.equal(hex(schema('"long"').encode("64")), "8001", "the next call works");
}
