// Avro IDL and protocols: Java's answers, mistakes where they are, roots, and fixes written in IDL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkCompatibility, evaluate, Schema, Workspace, writeContainer } from "avro-playground";
import { assertExplained, breaks, compare } from "./explanations.js";
import { evolve, random, randomSchema } from "./generators.js";
import { toIdl, withNamespaces } from "./idl-generator.js";
import { applied, assertJavasTypes, assertRefused, eachRow, readAll, record, rows, text } from "./support.js";

const errors = (input) => evaluate(input).problems.filter(({ severity }) => severity === "error");
const inOrder = (fields, rest = "") => `schema Order;\nrecord Order {\n${fields}\n}\n${rest}`;

test("every row gives Avro Java's answer", () => {
  eachRow(rows("idl.jsonl"), ({ schema, references, valid, ...expected }) => {
    if (valid) assertJavasTypes(schema, { references }, expected);
    else assertRefused(() => Schema.parse(schema, { references }));
  });
});

test("a mistake is shown where it is, and its quick fix is in IDL", () => {
  for (const [fields, at, pattern, mended] of [
    ["long id\nstring name;", "id", /expected `;` after this, found `string`/, "long id;\nstring name;"],
    ["Strng s;", "Strng", /Did you mean `string`/, "string s;"],
    ["array<int>? a;", "?", /only a primitive or a name/, "union { null, array<int> } a;"],
    ['@aliases(["x"]) int a;', '@aliases(["x"])', /between its type and its name/, 'int @aliases(["x"]) a;'],
    ['@order("ignore") int a;', '@order("ignore")', /nothing on a type/, 'int @order("ignore") a;'],
    ['int @logicalType("date") a;', '"date"', /ignored on the field/, '@logicalType("date") int a;'],
    ["int a, b = null, c;", "null", /has no null/, "int a; union { null, int } b = null; int c;"],
    ['int a = "5";', '"5"', /not a valid `int`/, "int a = 5;"],
    ["string a = NEW;", "NEW", /needs quotes/, 'string a = "NEW";'],
    [
      "union { int, /* or */ null } a = null;",
      "null;",
      /first branch/,
      "union { null, int /* or */  } a = null;",
    ],
    ["union { int, null, } a;", ", }", /no comma/, "union { int, null } a;"],
    ["int\u00a0a;", "\u00a0", /only looks like a space/, "int a;"],
    ['@logicalType("date") union { null, int } a;', "@logicalType", /union keeps no annotation/],
    ['@logicalType("uuid") date a;', "@logicalType", /another `logicalType`/],
    ["timestamp_us a;", "timestamp_us", /timestamp-micros/, '@logicalType("timestamp-micros") long a;'],
    ["time_ns a;", "time_ns", /Unknown type `time_ns`. Declare/],
    ["optional string a;", "a", /expected `;`, found `a`/],
    ["boolean b = True;", "True", /expected `true`/],
    ["@default(3) int a;", "@default", /gives the field no default/],
    ["decimal(2, 3) a;", "decimal", /scale from 0 to the precision/],
    ["enum E { A }", "enum", /cannot be declared inside/],
    ['string a = "\\d";', "\\", /no such escape/],
    ["long a = 9223372036854775808;", "922", /does not fit in a long/],
    ["int a; /* open", "/*", /comment is never closed/],
  ]) {
    const writer = inOrder(fields);
    const [{ message, range, fix }] = evaluate({ writer }).problems;
    assert.match(message, pattern);
    assert.ok(
      writer.slice(range.from).startsWith(at) || writer.slice(range.from, range.to).includes(at),
      fields,
    );
    assert.equal(fix && applied(writer, fix), mended && inOrder(mended));
  }
});

test("IDL that starts wrongly is still taken for IDL", () => {
  for (const [source, pattern] of [
    ['import "a.avdl"; record A {}', /expected `idl`/],
    ["# Copyright\nrecord A {}", /no use for the character `#`/],
    ["Record A {}", /expected `record`/],
  ])
    assertRefused(() => Schema.parse(source), "syntax", pattern);
});

test("IDL as people save it gives the same schema", () => {
  const clean = inOrder("/** Counts up. */\nlong id;");
  for (const saved of [
    `\ufeff${clean}`,
    clean.replaceAll("\n", "\r\n"),
    `${clean}// the end`,
    `${clean}\x1a`,
  ])
    assert.equal(Schema.parse(saved).toAvsc(), Schema.parse(clean).toAvsc());
});

test("the root is the file's own schema, or the one type that no other uses, or the user's choice", () => {
  const types = "record Line { int qty; Line? next; } record Order { array<Line> lines; }";
  const [one, two] = [types, `${types} record Refund { Line line; }`].map(
    (body) => `@namespace("shop") protocol P { ${body} }`,
  );
  assert.equal(Schema.parse(one).root, "shop.Order");
  assert.deepEqual(Schema.parse(one).types, ["shop.Line", "shop.Order"]);
  assert.equal(
    assertRefused(() => Schema.parse(two), "ambiguous", /`shop.Order` and `shop.Refund`/).remedy,
    "root",
  );
  assert.equal(Schema.parse(two, { root: "Refund" }).root, "shop.Refund");
  assertRefused(
    () => Schema.parse(two, { root: "shop.Ordr" }),
    "schema",
    /none of this schema's named types/,
  );
  assertRefused(() => Schema.parse("protocol P {}"), "schema", /declares no type/);
  assertRefused(
    () => Schema.parse("record A { B b; } record B { A? a; } enum C { X }"),
    "ambiguous",
    /`A`, `B` and `C`/,
  );

  const asked = evaluate({ writer: two, reader: two });
  assert.deepEqual([asked.verdict, asked.writer.contents.types.length], [undefined, 3]);
  assert.equal(evaluate({ writer: two, reader: one, root: "shop.Line" }).reader.name, "shop.Line");
  assert.equal(evaluate({ writer: two, reader: one, root: "shop.Refund" }).verdict, "breaks");
  assert.equal(evaluate({ writer: two, root: "shop.Order", readerRoot: "shop.Refund" }).verdict, "breaks");
});

test("a protocol in JSON, and a list of types, take a root too", async () => {
  const types = [record("Line", { qty: "int" }), record("Order", { note: "string", line: "Line" })];
  const protocol = text({
    protocol: "P",
    namespace: "shop",
    types: types.toReversed(),
    messages: { ping: {} },
  });
  assert.equal(Schema.parse(protocol).root, "shop.Order");
  const input = { writer: text(types), bytes: "08 6e6f7465 06" };
  const [unread] = errors(input);
  assert.match(unread.message, /one whole `Order`. Choose that as the root/);
  assert.doesNotMatch(unread.message, /another schema/);
  assert.equal(evaluate({ ...input, root: "Order" }).resolved, '{"note":"note","line":{"qty":3}}');
  // Other libraries read a file's header as JSON, and take all of it for the schema.
  for (const source of [
    text(types),
    protocol,
    "record Order { string note; Line line; } record Line { int qty; }",
  ]) {
    const schema = Schema.parse(source, { root: "Order" });
    const { header } = await readAll(writeContainer(schema, '{"note":"","line":{"qty":1}}'));
    assert.equal(JSON.parse(header.schema).name, "Order");
  }
});

test("findings point into IDL, and fixes keep its comments and its layout", () => {
  const writer = inOrder("  long id;\n  Stage stage;", "enum Stage { NEW, SENT }");
  const reader = inOrder(
    "  /** Counts up. */\n  int id; // small\n  Stage stage;\n  string region; // new",
    "enum Stage {\n  NEW // first\n}",
  );
  const findings = compare(writer, reader).findings;
  const fixed = (path, index = 0) => findings.find((finding) => finding.path === path).fixes[index];
  const { from, to } = findings.find(({ path }) => path === "region").readerRange;
  assert.equal(reader.slice(from, to), "string region;");
  assert.equal(fixed("id").reader, reader.replace("int id", "long id"));
  assert.equal(fixed("region").reader, reader.replace("region;", 'region = "";'));
  assert.equal(
    fixed("region", 1).reader,
    reader.replace("string region;", "union { null, string } region = null;"),
  );
  assert.equal(fixed("region", 2).writer, writer.replace("stage;", "stage;\n  string region;"));
  assert.equal(fixed("stage").reader, reader.replace("NEW // first", "NEW, // first\n  SENT"));
});

test("a fix that replaces a type keeps its comments, its annotations and the file's tabs", () => {
  const fixes = (writer, reader) =>
    compare(writer, reader).findings[0].fixes.flatMap((fix) => fix.reader ?? []);
  assert.equal(fixes(inOrder("long a;"), inOrder("@pii(true) int a;"))[0], inOrder("@pii(true) long a;"));
  assert.equal(
    fixes(inOrder("boolean a;"), inOrder("union { null, // rare\n int } a;")).at(-1),
    inOrder("// rare\n boolean a;"),
  );
  assert.deepEqual(
    fixes(inOrder("union { A, B } u;", "record A {} record B { int y; }"), inOrder("\tA u;", "record A {}")),
    [inOrder("\tunion { A, B } u;", "\nrecord B {\n\tint y;\n}\nrecord A {}")],
  );
});

test("a fix declares a type that it copies, edits an imported file, and keeps the root", () => {
  const writer = text(
    record("Order", { to: record("geo.Address", { record: { of: "string", doc: "A */ B" } }) }),
  );
  const [{ reader }] = compare(writer, inOrder("  int to;")).findings[0].fixes;
  assert.equal(Schema.parse(reader).canonicalForm(), Schema.parse(writer).canonicalForm());
  assert.match(
    reader,
    /geo\.Address to;\n}\n\n@namespace\("geo"\) record Address {\n.*\n {2}string `record`;/,
  );

  const [old, changed] = ["", "int zip;"].map((more) => [{ name: "a.avdl", text: `record A { ${more} }` }]);
  const main = 'import idl "a.avdl"; record Order { A a; }';
  const [before, after] = [old, changed].map((references) => Schema.parse(main, { references }));
  const [fix] = checkCompatibility({ writer: before, reader: after }).findings[0].fixes;
  assert.deepEqual(fix.readerReferences, [{ name: "a.avdl", text: "record A { int zip = 0; }" }]);

  const input = { writer: "record Order { int a; }", reader: "record Order { A a; } record A {}" };
  const [widened] = compare(input.writer, input.reader).findings[0].fixes;
  assert.equal(evaluate({ ...input, ...widened }).verdict, "reads");
});

test("every break of a generated pair in IDL has a witness, and the fixes that it has in JSON", () => {
  let broken = 0;
  const seeds = Array.from({ length: Number(process.env.SEEDS ?? 1500) }, (_, id) => ({ id }));
  eachRow(seeds, ({ id }) => {
    const rng = random(id);
    const type = randomSchema(rng);
    const pair = [type, evolve(rng, type)].map(withNamespaces);
    const json = pair.map((each) => JSON.stringify(each));
    if (json.some((writer) => errors({ writer }).length > 0)) return;
    const [writer, reader] = pair.map((each) => toIdl(rng, each));
    try {
      assert.deepEqual(JSON.parse(Schema.parse(reader).toAvsc()), JSON.parse(Schema.parse(json[1]).toAvsc()));
      const findings = assertExplained(writer, reader);
      broken += findings.length;
      const inJson = breaks(compare(...json));
      for (const [index, { fixes }] of findings.entries()) {
        assert.equal(fixes[0].side, inJson[index].fixes[0].side, `${fixes[0].title} leads`);
        for (const fix of fixes.filter(({ title }) => !title.startsWith("Remove `"))) {
          const comments = (source) => source.match(/\bc\d+\b/g)?.sort();
          assert.deepEqual(comments(fix[fix.side]), comments({ writer, reader }[fix.side]), fix.title);
        }
      }
    } catch (error) {
      throw new Error(`${error.message}\n${writer}\n${reader}`);
    }
  });
  assert.ok(broken > seeds.length / 5, `only ${broken} breaks`);
});

test("the registry stores IDL as the JSON that it stands for, and imports a folder of it", () => {
  const [workspace, by] = [new Workspace(), { who: "platform", why: "a test" }];
  const common = { name: "idl/common.avdl", text: "protocol C { record Money { long cents; } }" };
  const order =
    'protocol P { import idl "common.avdl"; record Order { Money total; } record Refund { Money back; } }';
  const files = [{ name: "idl/order.avdl", text: order }, common];
  assert.equal(workspace.apply({ type: "import", files }, by).skipped, 0);
  assert.deepEqual(
    workspace.overview().subjects.map(({ name }) => name),
    ["Money", "Order", "Refund"],
  );
  const draft = { schema: order, name: "idl/order.avdl", referenceTexts: [common], root: "Order" };
  assert.equal(workspace.review("Order", draft).judgement, "existing");
  assertRefused(
    () => workspace.review("Order", { ...draft, root: undefined }),
    "ambiguous",
    /Choose the root/,
  );

  const next = { schema: 'record Order { Money total; string note = ""; }' };
  const { proposal } = workspace.apply({ type: "propose", subject: "Order", draft: next }, by);
  workspace.apply({ type: "approve", proposal }, by);
  const { schema, versions } = new Workspace(workspace.toText()).subject("Order");
  assert.deepEqual(
    JSON.parse(schema),
    record(
      "Order",
      { total: "Money" },
      {
        fields: [
          { name: "total", type: "Money" },
          { name: "note", type: "string", default: "" },
        ],
      },
    ),
  );
  assert.deepEqual(versions[1].references, [{ name: "Money", subject: "Money", version: 1 }]);
});
