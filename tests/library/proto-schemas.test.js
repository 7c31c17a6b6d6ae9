// Reading `.proto` text: mistakes, quick fixes, imports and the root.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility, evaluate, Resolver, Schema } from "avro-playground";
import { INVALID, VALID } from "./proto-mistakes.js";
import { order, proto2, proto3 } from "./protobuf-support.js";
import { applied, assertRefused, bytes, eachRow, hex, record, text } from "./support.js";

const each = (table, check) =>
  eachRow(
    table.map((row) => ({ id: JSON.stringify(row[0]), row })),
    ({ row }) => check(...row),
  );
const problemsOf = (writer, references) => evaluate({ writer, references, root: "Order" }).problems;
const underlined = (source, { range }) => source.slice(range.from, range.to);
const filesOf = (files) => Object.entries(files).map(([name, text]) => ({ name, text }));
const address = (number) => proto3(`message Address { string city = ${number}; }`);
const importing = (path) => proto3(`import "${path}";\nmessage Order { Address to = 1; }`);

test("each text that protoc refuses has one error, in the right place", () => {
  each(INVALID, (source, part, pattern) => {
    const problems = problemsOf(source);
    assert.deepEqual(
      problems.map((problem) => [problem.severity, underlined(source, problem)]),
      [["error", part]],
    );
    assert.match(problems[0].message, pattern);
    assertRefused(() => Schema.parse(source, { root: "Order" }), undefined, pattern);
  });
});

test("each text that protoc takes has no problem", () => {
  each(
    VALID.map((source) => [source]),
    (source) => {
      const { language, root, problems } = Schema.parse(source, { root: "Order" });
      assert.deepEqual([language, root, problems], ["Protobuf", "shop.Order", []]);
    },
  );
});

test("a quick fix gives the text that was meant", () => {
  const plain = order("string a = 1;");
  const unmarked = "message Order {\r\n  int32 a = 1;\r\n}";
  const afterEmoji = (type) => `\ufeff// 😀\n${order(`${type} a = 1;`)}`;
  each(
    [
      [order("strng a = 1;"), plain],
      [afterEmoji("strng"), afterEmoji("string")],
      [order("Lin a = 1;", "message Line {}"), order("Line a = 1;", "message Line {}")],
      [order("string\u00a0a\u00a0= 1;"), plain],
      [plain.replace('"proto3"', "“proto3”"), plain],
      [unmarked, `syntax = "proto3";\r\n${unmarked}`],
    ],
    (source, meant) => {
      assert.equal(applied(source, problemsOf(source)[0].fix), meant);
      assert.deepEqual(problemsOf(meant), []);
    },
  );
});

test("editions and groups are refused by name", () => {
  each(
    [
      ['edition = "2023";\nmessage Order { int32 a = 1; }', /edition/i],
      [order("optional group Line = 1 { optional int32 a = 2; }", "", proto2), /group/i],
    ],
    (source, pattern) => assertRefused(() => Schema.parse(source), undefined, pattern),
  );
});

test("an import is found from any folder above the file, and the nearest wins", () => {
  const forwarding = proto3('import public "b.proto";');
  each(
    [
      ["a.proto", { "a.proto": address(1) }, "0a030a0178"],
      ["common/a.proto", { "p/common/a.proto": address(1), "p/q/a.proto": address(2) }, "0a030a0178"],
      ["a.proto", { "a.proto": address(1), "p/a.proto": address(2) }, "0a03120178"],
      ["a.proto", { "a.proto": forwarding, "b.proto": address(3) }, "0a031a0178"],
    ],
    (path, files, expected) => {
      const schema = Schema.parse(importing(path), { name: "p/q/order.proto", references: filesOf(files) });
      assert.equal(hex(schema.encode('{"to":{"city":"x"}}')), expected);
    },
  );
});

test("a mistake in an import is reported in the file that has it", () => {
  const files = filesOf({ "a.proto": address(0) });
  const [problem] = problemsOf(importing("a.proto"), files);
  assert.deepEqual([problem.range.reference, underlined(files[0].text, problem)], [0, "0"]);
  each(
    [
      [{ "a.proto": proto3('import "b.proto";'), "b.proto": address(1) }, /b\.proto/],
      [{ "a.proto": `${address(1)}import "b.proto";`, "b.proto": proto3('import "a.proto";') }, /import/],
    ],
    (files, pattern) =>
      assertRefused(
        () => Schema.parse(importing("a.proto"), { references: filesOf(files) }),
        "schema",
        pattern,
      ),
  );
});

test("built-in files need not be supplied, and a file that no field needs is only a warning", () => {
  const schema = Schema.parse(
    proto3(`import "google/protobuf/timestamp.proto"; import "google/type/date.proto"; import "options.proto";
      message Order { google.protobuf.Timestamp at = 1; google.type.Date due = 2; }`),
  );
  assert.equal(hex(schema.encode('{"at":"1970-01-01T00:02:30Z","due":{"day":9}}')), "0a0308960112021809");
  assert.deepEqual(
    schema.problems.map(({ severity, message }) => [severity, message.includes("options.proto")]),
    [["warning", true]],
  );
});

test("each side has its own files", () => {
  const { findings } = evaluate({
    writer: importing("a.proto"),
    reader: importing("a.proto"),
    references: filesOf({ "a.proto": address(1) }),
    readerReferences: filesOf({ "a.proto": address(1).replace("string", "int32") }),
  });
  assert.deepEqual(
    findings.map(({ rule, path, readerRange }) => [rule, path, readerRange.reference]),
    [["wire-type", "to.city", 0]],
  );
});

test("Avro and Protobuf do not read each other", () => {
  const sides = [order("int32 a = 1;"), text(record("shop.Order", { a: "int" }))];
  for (const texts of [sides, sides.toReversed()]) {
    const [writer, reader] = texts.map((source) => Schema.parse(source));
    const { compatible, findings, registry } = checkCompatibility({ writer, reader });
    assert.deepEqual(
      [compatible, findings.map(({ rule }) => rule), registry.accepts],
      [false, ["other-language"], false],
    );
    assertRefused(() => new Resolver(writer, reader).decode(writer.encode('{"a":1}')), undefined, /Protobuf/);
    const { problems, resolved } = evaluate({ writer: texts[0], reader: texts[1], record: '{"a":1}' });
    assert.equal(resolved, undefined);
    assert.match(problems[0].message, /Protobuf.*Avro|Avro.*Protobuf/);
  }
});

test("the root is the one message that no other uses, or else must be chosen", () => {
  const used = proto3("message Line { int32 qty = 1; } message Order { Line a = 1; Order parent = 2; }");
  assert.equal(Schema.parse(used).root, "shop.Order");
  const several = `${used}message Refund { sint32 qty = 2; }`;
  assert.equal(assertRefused(() => Schema.parse(several), "ambiguous", /Refund/).remedy, "root");
  assertRefused(() => Schema.parse(several, { root: "Nope" }), undefined, /Nope/);
  assert.deepEqual(
    ["Line", "shop.Refund"].map((root) => hex(Schema.parse(several, { root }).encode('{"qty":1}'))),
    ["0801", "1002"],
  );
});

test("a whole file can be compared, but has no data", () => {
  const [writer, reader] = ["int64", "int32"].map((type) =>
    Schema.parse(order("", `message Refund { ${type} cents = 1; }`), { root: "*" }),
  );
  assert.deepEqual(
    checkCompatibility({ writer, reader }).findings.map(({ rule }) => rule),
    ["narrowed"],
  );
  assertRefused(() => writer.encode("{}"));
  assertRefused(() => new Resolver(writer).decode(bytes("0801")));
});

test("a `.proto` is taken out of Pub/Sub's description of a schema", () => {
  const described = JSON.stringify({ type: "PROTOCOL_BUFFER", definition: proto3("message A {}") });
  assert.equal(Schema.parse(described).root, "shop.A");
});
