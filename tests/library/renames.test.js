// Guesses that a new field is a dropped one under another name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "avro-playground";
import { compare } from "./explanations.js";
import { record, text } from "./support.js";

const fields = (names, rest) =>
  Object.fromEntries(
    names.split(", ").map((entry) => {
      const [name, doc] = entry.split(": ");
      return [name, { of: "string", doc, ...rest }];
    }),
  );
const pair = (before, after, rest = { default: "" }) =>
  [before, after].map((names) => text(record("R", fields(names, rest))));
const guesses = (before, after, rule = "probable-rename") =>
  compare(...pair(before, after))
    .findings.filter((finding) => finding.rule === rule)
    .map(({ rename }) => rename.join(" ").replaceAll("R.", ""));

test("words and docs pair the fields, and position does not", () => {
  for (const [before, after, expected] of [
    [
      "eclipticLambda, eclipticBeta",
      "label, eclLambda, eclBeta",
      ["eclipticLambda eclLambda", "eclipticBeta eclBeta"],
    ],
    ["startDateTime, endDateTime", "endTime, startTime", ["endDateTime endTime", "startDateTime startTime"]],
    ["user, userId", "user_id", ["userId user_id"]],
    ["cost: What the buyer paid", "tax, price: What the buyer paid", ["cost price"]],
    ["id: TODO, cost: TODO", "id: TODO, colour: TODO", []],
    ["fax", "website", []],
    ["name", "firstName, lastName", []],
  ])
    assert.deepEqual(guesses(before, after).sort(), expected.sort(), before);
});

test("a thousand respelt fields all pair, in any order", () => {
  const numbers = Array.from({ length: 1000 }, (_, index) => index);
  const names = (list, prefix) => list.map((index) => `${prefix}${index}`).join(", ");
  const found = guesses(names(numbers, "some_field_"), names(numbers.toReversed(), "someField"));
  assert.equal(found.filter((entry) => /_(\d+) someField\1$/.test(entry)).length, 1000);
});

test("without evidence a note asks, and offers the alias", () => {
  const [writer, reader] = pair("fax", "website");
  const [note, ...rest] = compare(writer, reader).findings;
  assert.deepEqual([note.rule, note.severity, rest], ["possible-rename", "note", []]);
  assert.deepEqual(JSON.parse(note.fixes[0].reader).fields[0].aliases, ["fax"]);
  assert.equal(evaluate({ writer, reader, newer: "reader" }).advice[0].order, "any order");
  assert.match(compare(...pair("fax", "website", {})).findings[0].fixes[0].title, /default/);
});

test("a guess is worded as one, and can be denied for both directions", () => {
  const [writer, reader] = pair("email", "emailAddress");
  const report = evaluate({ writer, reader, newer: "reader" });
  assert.deepEqual([report.verdict, report.guessed], ["loses", true]);
  assert.match(
    report.advice[0].message,
    /^If a field was renamed, there is no safe order; if not, upgrade in any order/,
  );
  const denied = evaluate({ writer, reader, notRenames: [report.findings[0].rename] });
  assert.deepEqual([denied.verdict, denied.reverseVerdict], ["reads", "reads"]);
});

test("the same name respelt is a rename whatever its type, and the fix mends both", () => {
  const writer = text(record("R", { user_id: "long" }));
  const [finding] = compare(
    writer,
    text(record("R", { userId: { of: ["null", "string"], default: null } })),
  ).findings;
  assert.equal(finding.rule, "probable-rename");
  assert.deepEqual(
    compare(writer, finding.fixes[0].reader).findings.map(({ rule }) => rule),
    ["field-aliased"],
  );
});
