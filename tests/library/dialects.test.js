// Plain JSON. Each expected value is given as Avro JSON, whose encoding the conformance rows pin down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Resolver } from "avro-playground";
import { assertRefused, hex, record, schema, text } from "./support.js";

const logical = (type, logicalType, rest) => ({ type, logicalType, ...rest });
const fixed = (size, logicalType, rest) => logical("fixed", logicalType, { name: "F", size, ...rest });
const MONEY = logical("bytes", "decimal", { precision: 6, scale: 2 });
const [DATE, MILLIS, NANOS] = [
  logical("int", "date"),
  logical("long", "timestamp-millis"),
  logical("long", "timestamp-nanos"),
];
const latin1 = (digits) => JSON.stringify(Buffer.from(digits, "hex").toString("latin1"));
const map = (values) => ({ type: "map", values });

function assertMeans(type, plain, avro) {
  assert.equal(
    hex(schema(type).encode(plain)),
    hex(schema(type).encode(avro, { dialect: "avro" })),
    `${text(type)} ${plain}`,
  );
}

test("readable forms go both ways", () => {
  for (const [type, plain, avro] of [
    [MONEY, "49.99", latin1("1387")],
    [MONEY, "-1299.50", latin1("fe0462")],
    [MONEY, "0.00", latin1("00")],
    [MONEY, "1.28", latin1("0080")],
    [MONEY, "-1.28", latin1("80")],
    [fixed(4, "decimal", { precision: 9, scale: 4 }), "-0.0001", latin1("ffffffff")],
    [
      logical("bytes", "decimal", { precision: 40, scale: 1 }),
      "1844674407370955161.6",
      latin1("010000000000000000"),
    ],
    [logical("bytes", "big-decimal"), "1.50", latin1("04009604")],
    [logical("bytes", "big-decimal"), "5e3", latin1("020505")],
    [DATE, '"2024-03-15"', "19797"],
    [DATE, '"1969-12-31"', "-1"],
    [logical("int", "time-millis"), '"23:59:59.999"', "86399999"],
    [logical("long", "time-micros"), '"00:00:00.000001"', "1"],
    [MILLIS, '"2024-06-01T12:00:00Z"', "1717243200000"],
    [MILLIS, '"1969-12-31T23:59:59.999Z"', "-1"],
    [MILLIS, '"9999-12-31T23:59:59.999Z"', "253402300799999"],
    [NANOS, '"1677-09-21T00:12:43.145224192Z"', "-9223372036854775808"],
    [logical("long", "local-timestamp-micros"), '"2024-06-01T12:00:00.120"', "1717243200120000"],
    [fixed(16, "uuid"), '"00112233-4455-6677-8899-aabbccddeeff"', latin1("00112233445566778899aabbccddeeff")],
    [fixed(12, "duration"), '{"months":1,"days":2,"milliseconds":3}', latin1("010000000200000003000000")],
    // These have no readable form.
    [MILLIS, "9223372036854775807", "9223372036854775807"],
    [logical("int", "time-millis"), "86400000", "86400000"],
    [logical("bytes", "decimal", { precision: 2 }), '"\\u0031\\u0032"', '"12"'],
    [MONEY, '"(no bytes)"', '""'],
    [logical("string", "uuid"), '"n/a"', '"n/a"'],
  ]) {
    assertMeans(type, plain, avro);
    assert.equal(new Resolver(schema(type)).decode(schema(type).encode(plain)), plain);
  }
});

test("other spellings of the same value", () => {
  for (const spelling of [
    "2024-06-01T14:00:00+02:00",
    "2024-06-01 12:00Z",
    "2024-06-01T06:30:00.000000-0530",
  ])
    assertMeans(MILLIS, `"${spelling}"`, "1717243200000");
  for (const spelling of ["49.990", "4999e-2"]) assertMeans(MONEY, spelling, latin1("1387"));
  assertMeans(
    record("R", { a: "int", b: { of: "int", default: 2 }, c: "int" }),
    '{ "c" : 3, "\\u0061": 1 }',
    '{"a":1,"b":2,"c":3}',
  );
});

test("nothing is dropped, rounded or guessed", () => {
  const point = record("P", { x: "int", y: "int" });
  for (const [type, json, pattern, place] of [
    [point, '{"x":1,"yy":2}', /no field "yy".*Did you mean `y`/, '"yy"'],
    [point, '{"x":1,"y":2,"x":3}', /given twice/, '"x"'],
    [point, '{"y":2}', /`x`.*missing/, "{"],
    [map(point), '{"k":{"x":1,"y":2147483648}}', /^\["k"\]\.y: .*out of range/, "2147483648"],
    [MONEY, "49.999", /too many decimal places/],
    [MONEY, '"49.999"', /too many decimal places/],
    [MONEY, '"12,50"', /Expected a number/],
    [MONEY, "10000", /too many digits/],
    [MILLIS, '"2024-06-01T12:00:00"', /needs a time with a zone/],
    [MILLIS, '"2024-06-01T12:00:00.0001Z"', /more decimal places/],
    [MILLIS, '"2016-12-31T23:59:60Z"', /leap seconds/],
    [NANOS, '"2300-01-01T00:00:00Z"', /range/],
    [DATE, '"2023-02-29"', /not a valid date/],
    [DATE, '"2024-06-01T12:00:00"', /no time of day/],
    [logical("long", "local-timestamp-millis"), '"2024-06-01T12:00:00Z"', /no time zone/],
    [["null", point], '{"x":1,"y":"2"}', /^y: Expected a whole number/, '"2"'],
  ]) {
    const { position } = assertRefused(() => schema(type).encode(json), "value", pattern);
    assert.equal(json.slice(position.offset, position.end), place ?? json);
  }
  assertRefused(() => schema('"string"').encode('"\ud800"'), "syntax");
  assertRefused(() => schema('"int"').encode({ a: 1 }), "usage");
  assert.match(evaluate({ writer: '"float"', record: "16777217" }).problems[0].message, /stored as 16777216/);
});

test("a bare value takes the branch that holds all of it", () => {
  const [a, b] = [record("A", { x: "float" }), record("B", { x: "double", y: { of: "int", default: 0 } })];
  for (const [union, plain, avro] of [
    [["int", "long"], "5", '{"int":5}'],
    [["int", "long"], "3000000000", '{"long":3000000000}'],
    [["double", "long"], "9007199254740993", '{"long":9007199254740993}'],
    [["int", "double"], "1.5", '{"double":1.5}'],
    [["float", "double"], "0.1", '{"double":0.1}'],
    [["float", "double"], "0.5", '{"float":0.5}'],
    [["bytes", "string"], '"abc"', '{"string":"abc"}'],
    [[a, b], '{"x":0.5}', '{"A":{"x":0.5}}'],
    [[a, b], '{"x":0.1}', '{"B":{"x":0.1,"y":0}}'],
    [[a, b], '{"x":0.5,"y":1}', '{"B":{"x":0.5,"y":1}}'],
    [["string", map("string")], '{"string":"a"}', '{"string":"a"}'],
    [["string", map("string")], '{"string":"a","b":"c"}', '{"map":{"string":"a","b":"c"}}'],
  ]) {
    assertMeans(union, plain, avro);
  }
  assert.equal(evaluate({ writer: '["int","long"]', record: "3000000000" }).lines[0].note, "as long");
});

test("plain output tags only what would be taken for another branch", () => {
  for (const [union, avro, plain] of [
    [["null", "string"], '{"string":"a"}', '"a"'],
    [["int", "long"], '{"long":5}', '{"long":5}'],
    [["int", "long"], '{"long":3000000000}', "3000000000"],
    [["string", MILLIS], '{"long":0}', '{"long":"1970-01-01T00:00:00Z"}'],
    [["string", map("string")], '{"map":{"string":"a"}}', '{"map":{"string":"a"}}'],
    [["string", map("string")], '{"map":{"k":"a"}}', '{"k":"a"}'],
  ]) {
    assert.equal(new Resolver(schema(union)).decode(schema(union).encode(avro, { dialect: "avro" })), plain);
  }
});

test("a record that is valid both ways shows both readings", () => {
  assertRefused(
    () => schema(MONEY).encode('"12"'),
    "ambiguous",
    /number 12.*raw bytes 3132, the number 125\.94/,
  );
  assert.equal(hex(schema(MONEY).encode('"12"', { dialect: "plain" })), "0404b0");
  assert.equal(hex(schema(MONEY).encode('"12"', { dialect: "avro" })), "043132");
  assert.equal(hex(schema(["null", MONEY]).encode('"12"')), "020404b0");
});

test("an amount as people write it is never stored as a decimal's bytes", () => {
  const money = schema(logical("bytes", "decimal", { precision: 30, scale: 2 }));
  for (const amount of ["£12.50", "12.50\n", "12 USD", "EUR5", "$5", "(12)", "1\u00a0234.50", "N/A", "null"])
    for (const dialect of ["auto", "plain"])
      assertRefused(() => money.encode(JSON.stringify(amount), { dialect }));
  assertRefused(() => money.encode('"douze £"', { dialect: "plain" }));
});

test("printable text is never taken for a logical type's bytes, unless the dialect is avro", () => {
  const money = logical("bytes", "decimal", { precision: 9, scale: 2 });
  for (const [type, json] of [
    ...['"TBD"', '"-"', '"#N/A"', '""', '" "', '"é*"', '"12.5\\u0000"', '"\\u00a3"'].map((json) => [
      money,
      json,
    ]),
    [logical("bytes", "big-decimal"), '"TBD"'],
    [fixed(4, "decimal", { precision: 9, scale: 2 }), '"#N/A"'],
    [fixed(12, "duration"), '"P1Y2M3DT4H5M"'],
    [fixed(16, "uuid"), '"not yet assigned"'],
  ]) {
    for (const dialect of ["auto", "plain"])
      assertRefused(() => schema(type).encode(json, { dialect }), "value", /`avro` dialect/);
    const bytes = Buffer.from(JSON.parse(json), "latin1");
    assert.ok(hex(schema(type).encode(json, { dialect: "avro" })).endsWith(hex(bytes)));
  }
});

test("deeply nested look-alike branches decode to JSON that encodes back", () => {
  const inner = record("B", { n: ["null", "A", "B"], z: "long" });
  const nested = schema(record("A", { n: ["null", "A", inner], z: "int" }));
  const message = nested.encode(`${'{"n":'.repeat(400)}null${',"z":3000000000}'.repeat(399)},"z":1}`);
  const json = new Resolver(nested).decode(message);
  assert.equal(json.match(/"B"/g).length, 399 - 16);
  assert.equal(hex(nested.encode(json)), hex(message));
});
