import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility, evaluate, otherFormats, Resolver, roundTrip } from "avro-playground";
import { assertExplained, compare } from "./explanations.js";
import { record, schema, text } from "./support.js";

const findings = (writer, reader) => compare(text(writer), text(reader)).findings;
const summary = (writer, reader) => findings(writer, reader).map(({ rule, path }) => `${rule} ${path}`);
const decimal = (scale) => ({ type: "bytes", logicalType: "decimal", precision: 9, scale });
const optional = (type) => ({ of: ["null", type], default: null });

test("a safe change raises no alarm", () => {
  const before = record("R", { id: "int", fax: optional("string"), size: "float" });
  const after = record("R", { size: "double", id: ["null", "long"], score: { of: "int", default: 0 } });
  assert.deepEqual(summary(before, after).sort(), ["field-defaulted score", "field-dropped fax"]);
  assert.deepEqual(summary(before, before), []);
});

test("a faulty named type is one finding, however often it is used", () => {
  const using = (size) =>
    record("R", { a: { type: "map", values: { type: "fixed", name: "F", size } }, b: "F", c: ["null", "F"] });
  assert.deepEqual(summary(using(1), using(2)), ["fixed-size a{}"]);
});

test("a finding's ranges are its place in each schema", () => {
  const [writer, reader] = [record("R", { a: "long" }), record("R", { a: "int", b: "int" })].map(text);
  const marked = findings(writer, reader).map(({ writerRange: from, readerRange: to }) => [
    writer.slice(from.from, from.to),
    reader.slice(to.from, to.to),
  ]);
  assert.deepEqual(marked, [
    ['"R"', '{"name":"b","type":"int"}'],
    ['"long"', '"int"'],
  ]);
});

test("a loss has a witness that really changes", () => {
  const symbols = (list, rest) => ({ type: "enum", name: "E", symbols: list, ...rest });
  for (const [from, to, before, after] of [
    [{ a: "long" }, { a: "double" }, '{"a":9007199254740993}', '{"a":9007199254740992.0}'],
    [{ a: "int" }, { a: "float" }, '{"a":16777217}', '{"a":16777216.0}'],
    [{ a: symbols(["A", "B"]) }, { a: symbols(["A"], { default: "A" }) }, '{"a":"B"}', '{"a":"A"}'],
    [
      { email: "string" },
      { emailAddress: optional("string") },
      '{"email":"sam@example.com"}',
      '{"emailAddress":null}',
    ],
    [{ on: "boolean" }, { isOn: { of: "boolean", default: true } }, '{"on":false}', '{"isOn":true}'],
  ]) {
    const [writer, reader] = [from, to].map((fields) => schema(record("R", fields)));
    const [finding] = checkCompatibility({ writer, reader }).findings;
    assert.deepEqual([finding.severity, finding.witness], ["loses", before]);
    assert.equal(new Resolver(writer, reader).decode(writer.encode(finding.witness)), after);
    assert.ok(
      findings(finding.fixes[0].writer ?? record("R", from), finding.fixes[0].reader).every(
        ({ severity }) => severity === "note",
      ),
    );
  }
});

test("where Java departs from us, the finding says so", () => {
  const result = compare(text(decimal(2)), text(decimal(4)));
  assert.deepEqual([result.compatible, result.registry.accepts], [false, true]);
  assert.match(result.findings[0].message, /Java and the registry accept it.*49\.99 into 0\.4999/);
});

test("a fix keeps formatting, comments and line endings", () => {
  const lines = (...last) =>
    [
      "// Orders",
      "{",
      '\t"type": "record", "name": "R",',
      '\t"fields": [{',
      '\t\t"name": "b",',
      ...last,
      "\t}]",
      "}",
    ].join("\r\n");
  const [{ fixes }] = findings(record("R", {}), lines('\t\t"type": "int" /* cents */'));
  assert.equal(fixes[0].reader, lines('\t\t"type": "int",', '\t\t"default": 0 /* cents */'));
  assert.equal(fixes[1].reader, lines('\t\t"type": ["null", "int"],', '\t\t"default": null /* cents */'));
  assert.deepEqual(JSON.parse(fixes[2].writer).fields, [{ name: "b", type: "int" }]);
});

test("the best fix comes first, and is to the newer schema", () => {
  const first = (writer, reader, newer) =>
    compare(text(record("R", writer)), text(record("R", reader)), newer).findings[0].fixes[0].title;
  assert.match(first({ name: "string" }, { fullName: "string" }), /alias `name`/);
  assert.match(first({}, { a: ["null", "int"] }), /default null/);
  assert.match(first({ a: "long" }, { a: "int" }), /Widen/);
  assert.match(first({ a: ["null", "long"] }, { a: ["null", "int"] }), /Widen/);
  assert.match(first({}, { a: "int" }, "writer"), /add it to the writer/);
});

test("fixes reach into references and wrapped schemas, and copy types whose names clash", () => {
  const address = (fields) => [text(record("Address", fields))];
  const [writer, reader] = [address({}), address({ zip: "string" })].map((references) =>
    schema('"Address"', { references }),
  );
  const [fix] = checkCompatibility({ writer, reader }).findings[0].fixes;
  assert.deepEqual([fix.reader, JSON.parse(fix.readerReferences[0]).fields[0].default], [undefined, ""]);
  assertExplained(text(record("R", {})), text({ schema: text(record("R", { a: "string" })) }));
  const inner = record("T", { x: "int" });
  assertExplained(
    text(record("R", { a: inner })),
    text(record("R", { a: "string", b: { of: { type: "enum", name: "T", symbols: ["A"] }, default: "A" } })),
  );
  assertExplained(text(record("R", { a: "string" })), text(record("R", { a: { of: "int", default: 1 } })));
});

test("the rollout order is never guessed", () => {
  const [old, added] = [record("R", {}), record("R", { a: "int" })].map(text);
  const advice = (input) =>
    evaluate(input).advice.map(({ newer, level, order }) => `${newer}: ${level}, ${order}`);
  assert.deepEqual(advice({ writer: added, reader: old }), [
    "reader: backward, consumers first",
    "writer: forward, producers first",
  ]);
  assert.deepEqual(advice({ writer: old, reader: added, newer: "reader" }), [
    "reader: forward, producers first",
  ]);
  assert.deepEqual(advice({ writer: old, reader: old, newer: "writer" }), ["writer: full, any order"]);
  assert.deepEqual(advice({ writer: '"int"', reader: '"string"', newer: "writer" }), [
    "writer: neither, no safe order",
  ]);
  assert.deepEqual(advice({ writer: '"long"', reader: '"double"', newer: "reader" }), [
    "reader: backward, no safe order",
  ]);
});

test("a round trip marks what was lost", () => {
  const writer = text(
    record("R", {
      a: "int",
      tags: { of: { type: "array", items: "string" }, default: [] },
      phone: optional("string"),
    }),
  );
  const result = roundTrip({
    writer,
    reader: text(record("R", { a: "int" })),
    record: '{"a":1,"tags":["x"],"phone":"555"}',
  });
  assert.deepEqual([result.json, result.lost], ['{"a":1,"tags":[],"phone":null}', ["tags", "phone"]]);
  assert.deepEqual(
    result.lines.filter(({ mark }) => mark === "changed").map(({ note }) => note),
    ['was ["x"]', 'was "555"'],
  );
});

test("each resolved value says how it got there", () => {
  const reader = record("R", {
    fresh: { of: "int", default: 0 },
    qty: "long",
    buyer: { of: "string", aliases: ["name"] },
    id: "int",
  });
  const { lines } = evaluate({
    writer: text(record("R", { id: "int", name: "string", qty: "int", old: "int" })),
    reader: text(reader),
    record: '{"id":1,"name":"a","qty":2,"old":3}',
  });
  assert.deepEqual(
    lines.slice(1, -1).map(({ key, mark }) => key + mark),
    ['"fresh": defaulted', '"qty": promoted', '"buyer": aliased', '"id": written', '"old": dropped'],
  );
});

test("the textbook Person record, byte for byte in six formats", () => {
  const writer = text(
    record("Person", {
      userName: "string",
      favoriteNumber: ["null", "long"],
      interests: { type: "array", items: "string" },
    }),
  );
  const json = '{"userName":"Martin","favoriteNumber":1337,"interests":["daydreaming","hacking"]}';
  const [martin, dreaming, hacking] = ["4d617274696e", "646179647265616d696e67", "6861636b696e67"];
  assert.deepEqual(
    otherFormats({ writer, record: json }).map(({ size, hex }) => [size, hex]),
    [
      [81, Buffer.from(json).toString("hex")],
      [
        66,
        `83a8757365724e616d65a6${martin}ae6661766f726974654e756d626572cd0539a9696e7465726573747392ab${dreaming}a7${hacking}`,
      ],
      [
        59,
        `0b000100000006${martin}0a000200000000000005390f00030b000000020000000b${dreaming}00000007${hacking}00`,
      ],
      [34, `1806${martin}16f21419280b${dreaming}07${hacking}00`],
      [33, `0a06${martin}10b90a1a0b${dreaming}1a07${hacking}`],
      [32, `0c${martin}02f2140416${dreaming}0e${hacking}00`],
    ],
  );
});

test("a unit or scale that only Kafka Connect's properties give is a loss when it changes", () => {
  const time = (name) => ({ type: "long", "connect.name": `io.debezium.time.${name}` });
  const money = (scale) => ({
    type: "bytes",
    "connect.name": "org.apache.kafka.connect.data.Decimal",
    "connect.parameters": { scale },
  });
  const millis = { type: "long", logicalType: "timestamp-millis" };
  const losses = (...types) =>
    findings(...types.map((a) => record("R", { a }))).filter(({ severity }) => severity === "loses");
  for (const reader of [time("Timestamp"), millis])
    assert.deepEqual(
      losses(time("MicroTimestamp"), reader).map(({ rule }) => rule),
      ["logical-change"],
    );
  assert.match(losses(money("2"), money("4"))[0].message, /49\.99 becomes 0\.4999/);
  assert.deepEqual(losses(time("Timestamp"), millis), []);
});

test("the registry accepts a new branch in a very wide union", () => {
  const events = (length) => Array.from({ length }, (_, index) => record(`E${index}`, { id: "long" }));
  assert.equal(compare(text(events(3000)), text(events(3001))).registry.accepts, true);
});

test("a rename is noticed when the type widens or gains a meaning too", () => {
  const millis = { type: "long", logicalType: "timestamp-millis" };
  const list = (items) => ({ type: "array", items });
  for (const [before, after] of [
    [{ count: optional("int") }, { item_count: optional("long") }],
    [{ count: "int" }, { item_count: optional("long") }],
    [{ created: "long" }, { created_at: { of: millis, default: 0 } }],
    [{ item: list("int") }, { items: { of: list("long"), default: [] } }],
  ])
    assert.deepEqual(summary(record("R", before), record("R", after)), [
      `probable-rename ${Object.keys(after)}`,
    ]);
  const renamed = record("R", { is_active: { of: ["boolean", "null"], default: true } });
  assert.match(findings(record("R", { active: "boolean" }), renamed)[0].witness, /false/);
});

test("a decimal read as a string is two losses, and one that Kafka Connect names is none", () => {
  assert.deepEqual(
    findings(decimal(2), "string")
      .map(({ rule }) => rule)
      .sort(),
    ["bytes-as-string", "logical-change"],
  );
  const named = {
    type: "bytes",
    "connect.name": "org.apache.kafka.connect.data.Decimal",
    "connect.parameters": { scale: "2" },
  };
  assert.deepEqual(
    findings(named, { ...named, ...decimal(2) }).filter(({ severity }) => severity !== "note"),
    [],
  );
});

test("a fix leaves no default with another meaning, and touches no other default", () => {
  const firstFix = (before, after) => findings(record("R", before), record("R", after))[0].fixes[0];
  const defaults = ({ reader }) => JSON.parse(reader).fields.map((field) => field.default);
  const time = (unit) => ({ type: "long", logicalType: `timestamp-${unit}` });
  const fix = firstFix({ a: time("millis") }, { a: { of: time("micros"), default: 1717243200000000 } });
  assert.match(fix.title, /reset the default/);
  assert.deepEqual(defaults(fix), [0]);
  assert.deepEqual(defaults(firstFix({ a: decimal(2) }, { a: { of: decimal(4), default: "'\u0010" } })), [
    "\u0000",
  ]);
  const mistaken = { a: { of: "int", default: 1 }, b: { of: "string", default: null } };
  const [writer, reader] = [{ a: "string", b: "string" }, mistaken].map((fields) =>
    schema(record("R", fields), { lenient: true }),
  );
  assert.deepEqual(defaults(checkCompatibility({ writer, reader }).findings[0].fixes[0]), ["", null]);
});

test("a fix that loses data never leads, and a catch-all symbol is a whole word", () => {
  assert.match(
    findings(["null", "long", "double"], ["null", "long"])[0].fixes[0].title,
    /accept `double` too/,
  );
  const relatives = (...more) => ({ type: "enum", name: "E", symbols: ["MOTHER", "FATHER", ...more] });
  assert.match(findings(relatives("SON"), relatives())[0].fixes[1].title, /Add `UNKNOWN`/);
});
