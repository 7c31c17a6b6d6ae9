// A wrong argument is a `usage` error: never a trap, and never taken for something else.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as library from "avro-playground";
import { assertRefused, hex, readAll, schema } from "./support.js";

const { checkCompatibility, evaluate, Resolver, Schema, Workspace } = library;
const WHO = { who: "platform" };
const int = schema('"int"');
const one = Uint8Array.of(2);
const draft = { schema: '"int"' };
const workspace = new Workspace();
workspace.apply({ type: "register", subject: "orders", draft }, WHO);

const drained = async (result) => {
  const value = await result;
  if (value?.[Symbol.asyncIterator]) for await (const _ of value);
};

/** Each public call, with arguments that are right. */
const CALLS = [
  [Schema.parse, '"int"', { references: [] }],
  [(...args) => new Resolver(...args), int, int],
  [(...args) => new Workspace(...args), workspace.toText()],
  [Workspace.fromLink, await workspace.toLink()],
  ...[
    ["encode", "1", { dialect: "avro" }],
    ["frame", one, { framing: "confluent", id: 1 }],
    ["unframe", one, { framing: "bare" }],
    ["sample", { dialect: "avro" }],
    ["fingerprint", "md5"],
  ].map(([name, ...args]) => [int[name].bind(int), ...args]),
  [(...args) => new Resolver(int).decode(...args), one, { dialect: "avro" }],
  ...[
    ["apply", { type: "set-level", scope: "orders", level: "FULL" }, WHO],
    ["subject", "orders"],
    ["review", "orders", draft],
    ["produce", { subject: "orders", draft }],
    ["matrix", "orders", [1], [1]],
    ["caseOf", "orders", 1, 1],
    ["diff", "orders", 1, 1],
    ["writersOf", "000000000102"],
    ["log", "orders"],
    ["toLink", "https://example.com/"],
  ].map(([name, ...args]) => [workspace[name].bind(workspace), ...args]),
  [checkCompatibility, { writer: int, reader: int }],
  ...[evaluate, library.roundTrip, library.otherFormats, library.toCaseFile].map((call) => [
    call,
    { writer: '"int"' },
  ]),
  [library.toLink, { writer: '"int"' }, "https://example.com/"],
  [library.fromLink, await library.toLink({ writer: '"int"' })],
  [library.fromCaseFile, library.toCaseFile({ writer: '"int"' })],
  [library.isCaseFile, "{}"],
  [library.pairings, "FULL", 2],
  [library.writeContainer, int, "1", { codec: "null" }],
];

test("every call refuses every argument of the wrong kind", async () => {
  for (const [call, ...right] of CALLS) {
    await drained(call(...right));
    for (const [index, argument] of right.entries()) {
      const misspelt = argument.constructor === Object ? { ...argument, mispelt: 1 } : { a: 1 };
      for (const wrong of [-1.5, true, new ArrayBuffer(1), new Float32Array(1), [{}], () => {}, misspelt]) {
        await assert.rejects(
          async () => drained(call(...right.with(index, wrong))),
          { name: "AvroError", kind: "usage" },
          `${call.name}, argument ${index}: ${wrong}`,
        );
      }
    }
  }
  assert.equal(hex(int.encode("1")), "02");
});

test("a wrong member is refused too, and changes nothing", async () => {
  const before = workspace.toText();
  for (const call of [
    () => workspace.apply({ type: "set-level", subject: "orders", level: "NONE" }, WHO),
    () => workspace.apply({ type: "set-consumer", subject: "orders", name: "a", version: Number.NaN }, WHO),
    () => workspace.apply({ type: "register", subject: "a", draft: { ...draft, refs: [] } }, WHO),
    () => workspace.reviewProposal("1"),
    () => workspace.fieldHistory("orders", 5),
    () => Schema.parse('"int"', { references: '"long"' }),
    () => checkCompatibility({ writer: '"int"', reader: int }),
    () => checkCompatibility({ writer: int, reader: int, newer: "both" }),
    () => evaluate({ writer: '"int"', raeder: '"string"' }),
    () => new Schema('"int"'),
  ])
    assertRefused(call, "usage");
  assert.equal(workspace.toText(), before);
  for (const [source, options] of [
    [new ArrayBuffer(8)],
    ["orders.avro"],
    [one, { reader: '"int"' }],
    [one, { from: 4 }],
  ])
    await assert.rejects(readAll(source, options), { kind: "usage" });
});
