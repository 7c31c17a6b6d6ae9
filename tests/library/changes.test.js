// `diffSchemas`, and what each change is said to do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check, checkCompatibility, diffSchemas, evaluate, Schema } from "avro-playground";
import { evolve, random, randomSchema } from "./generators.js";
import { eachRow, record, schema } from "./support.js";

const diff = (before, after) =>
  diffSchemas({ before: schema(before), after: schema(after) }).map(({ kind, path, before, after }) => [
    kind,
    path,
    before,
    after,
  ]);
const field = (before, after) => diff(record("R", { f: before }), record("R", { f: after }));
const symbols = (list, rest) => ({ type: "enum", name: "E", symbols: list.split(""), ...rest });
const effects = (before, after) =>
  check({ versions: [schema(before)], candidate: schema(after) }).changes.map(
    ({ change, effects }) => `${change.name}: ${effects.map(({ words }) => words).join(" / ")}`,
  );

test("each kind of change to a field", () => {
  assert.deepEqual(
    diff(
      record("R", { total: "int", currency: { of: "string", default: "USD" }, old: "int", gone: "long" }),
      record("R", {
        total: "long",
        currency: { of: "string", default: "EUR" },
        now: { of: "int", aliases: ["old"] },
        more: ["null", "int"],
      }),
    ),
    [
      ["retyped", "total", "int", "long"],
      ["default", "currency", '"USD"', '"EUR"'],
      ["renamed", "now", "old", "now"],
      ["added", "more", undefined, "[null, int]"],
      ["removed", "gone", "long", undefined],
    ],
  );
  assert.deepEqual(
    field({ of: "int", doc: "a", pii: true }, { of: "int", doc: "b", order: "ignore", aliases: ["g"] }),
    [
      ["aliases", "f", "[]", '["g"]'],
      ["order", "f", "ascending", "ignore"],
      ["doc", "f", "a", "b"],
      ["property", "f", "true", undefined],
    ],
  );
  assert.deepEqual(diff(record("R", { a: "int", b: "int" }), record("R", { b: "int", a: "int" })), [
    ["reordered", "", '["a","b"]', '["b","a"]'],
  ]);
});

test("each kind of change to a type", () => {
  const [list, fixed] = [
    (items) => ({ type: "array", items }),
    (size) => ({ type: "fixed", name: "F", size }),
  ];
  assert.deepEqual(field(list({ type: "map", values: "int" }), list({ type: "map", values: "long" })), [
    ["retyped", "f[]{}", "int", "long"],
  ]);
  assert.deepEqual(field(["null", "int"], ["int", "null"]), [["retyped", "f", "[null, int]", "[int, null]"]]);
  assert.deepEqual(field("int", { type: "int", logicalType: "date" }), [["retyped", "f", "int", "date"]]);
  assert.deepEqual(field(fixed(4), fixed(8)), [["size", "f", "4", "8"]]);
  assert.deepEqual(field(symbols("AB"), symbols("AC", { default: "A" })), [
    ["symbols", "f", '["A","B"]', '["A","C"]'],
    ["default", "f", undefined, '"A"'],
  ]);
  assert.deepEqual(diff(record("a.R", {}), record("b.R", {})), [["namespace", "", "a", "b"]]);
  assert.deepEqual(diff(record("R", {}), record("S", {}, { aliases: ["R"] })), [["renamed", "", "R", "S"]]);
  assert.deepEqual(field(record("A", {}), ["null", record("A", { n: "int" })]), [
    ["retyped", "f", "A", "[null, A]"],
    ["added", "f.n", undefined, "int"],
  ]);
});

test("a type that is used twice, or inside itself, changes once, in the new names", () => {
  const tree = (name, n, aliases) =>
    record("R", { [name]: { of: record("T", { n, next: ["null", "T"] }), aliases }, again: "T" });
  assert.deepEqual(diff(tree("a", "int"), tree("b", "long", ["a"])), [
    ["renamed", "b", "a", "b"],
    ["retyped", "b.n", "int", "long"],
  ]);
});

test("a type that has moved to another place still has its changes listed", () => {
  assert.deepEqual(field(record("A", { n: "int" }), { type: "array", items: record("A", { n: "long" }) }), [
    ["retyped", "f", "A", "array<A>"],
    ["retyped", "f[].n", "int", "long"],
  ]);
});

test("another type in a field's place is a change to the field, and to neither type", () => {
  const names = (before, after) => effects(before, after).map((line) => line.split(":")[0]);
  const events = (second) => record("R", { e: [record("Made", { id: "int" }), second] });
  assert.deepEqual(names(events(record("Gone", { why: "int" })), events(record("Sent", { by: "int" }))), [
    "R.e",
  ]);
  const order = (ship) => record("R", { bill: record("A", { z: "int" }), ship });
  assert.deepEqual(names(order("A"), order(record("v2.A", { z: "long" }))), ["R.ship", "R.ship.z"]);
  const optional = (name, v) => record("R", { u: ["null", record(name, { v })] });
  assert.match(effects(optional("a.X", "int"), optional("b.X", "int"))[0], /^X: /);
});

test("syntax and layout are no change", () => {
  const idl = Schema.parse('/** Doc */ record R { int? n = null; @k({"a": 1, "b": 2}) string s; }');
  const json = record(
    "R",
    { n: { of: ["null", { type: "int" }], default: null }, s: { type: "string", k: { b: 2, a: 1 } } },
    { doc: "Doc" },
  );
  assert.deepEqual(diffSchemas({ before: idl, after: schema(json) }), []);
});

test("each change has its own effect in each direction", () => {
  assert.deepEqual(
    effects(
      record("R", { n: { of: "int", default: 1 }, e: symbols("A"), old: "boolean", gone: "bytes" }),
      record("R", {
        n: { of: "long", default: 2 },
        e: symbols("AB"),
        now: { of: "boolean", aliases: ["old"] },
        more: { of: "float", default: 0, doc: "" },
      }),
    ),
    [
      "R.n: only if the value is missing / only if the value is missing",
      "R.n: reads it / breaks",
      "E: reads it / breaks on some values",
      "R.now: reads it by alias / breaks",
      "R.more: takes the default / skips it",
      "R.gone: skips it / breaks",
    ],
  );
  const twice = (name) => record("R", { a: record(name, {}), b: name });
  assert.deepEqual(effects(twice("A"), twice("B")), ["R.a: breaks / breaks", "R.b: breaks / breaks"]);
});

test("generated pairs: a difference always shows, and the effects add up to the verdicts", () => {
  const seeds = Array.from({ length: 1500 }, (_, id) => ({ id }));
  eachRow(seeds, ({ id }) => {
    const rng = random(id);
    const type = randomSchema(rng);
    const texts = [type, evolve(rng, type)].map((each) => JSON.stringify(each));
    const { verdict, reverseVerdict, advice } = evaluate({ writer: texts[0], reader: texts[1] });
    if (!verdict) return;
    const [before, after] = texts.map((text) => Schema.parse(text, { lenient: true }));
    assert.deepEqual(diffSchemas({ before, after: Schema.parse(before.toAvsc()) }), []);
    const { changes, causes } = check({ versions: [before], candidate: after, level: "FULL", brief: true });
    assert.equal(changes.length > 0, before.toAvsc() !== after.toAvsc(), texts.join("\n"));
    const breaks = (side) => changes.some(({ effects }) => effects[side].verdict === "breaks");
    const hasOlderCause = causes.some(({ change }) => change?.kind === "none");
    if (!hasOlderCause)
      assert.deepEqual(
        [breaks(0), breaks(1)],
        [verdict === "breaks", reverseVerdict === "breaks"],
        texts.join("\n"),
      );
    assert.equal(checkCompatibility({ writer: before, reader: after }).compatible, verdict !== "breaks");
    for (const { message } of advice)
      assert.doesNotMatch(message, /no safe order.*(Fully|Backward|Forward) compatible/);
  });
});
