import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { AvroError, init, readContainer, Schema } from "avro-playground";

await init();

export const dataFile = (name) => new URL(`../data/${name}`, import.meta.url);
export const jsonLines = (text) => text.split("\n").filter(Boolean);
export const rows = (name) => jsonLines(readFileSync(dataFile(name), "utf8")).map((line) => JSON.parse(line));
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const bytes = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
export const text = (value) =>
  typeof value === "string" && /^\s*["[{/]/.test(value) ? value : JSON.stringify(value);
export const schema = (value, options) => Schema.parse(text(value), options);
export const record = (name, fields, rest) => ({
  type: "record",
  name,
  fields: Object.entries(fields).map(([name, type]) =>
    type?.of ? { name, type: type.of, ...type, of: undefined } : { name, type },
  ),
  ...rest,
});

/** JSON with each number as the text that spells it. */
export function lossless(json) {
  return JSON.parse(
    json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
      token[0] === '"' ? token : `{"#":"${token}"}`,
    ),
  );
}

/** Integers must be equal. Java prints some floats with more digits than they need, so a float's width decides. */
function isSameNumber(left, right) {
  if ([left, right].every((token) => /^-?\d+$/.test(token))) return left === right;
  const isShort = (token) =>
    /[.e]/i.test(token) && token.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "").length <= 9;
  const round = isShort(left) && isShort(right) ? Math.fround : Number;
  return Object.is(round(left), round(right));
}

/** Compares values, whatever their layout. */
export function assertSameJson(actual, expected, message) {
  const aligned = (left, right) => {
    if (left?.["#"] && right?.["#"]) return isSameNumber(left["#"], right["#"]) ? right : left;
    if (typeof left !== "object" || left === null) return left;
    const entries = Object.entries(left).map(([key, value]) => [key, aligned(value, right?.[key])]);
    return Array.isArray(left) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  };
  assert.deepEqual(aligned(lossless(actual), lossless(expected)), lossless(expected), message);
}

/** The text after a quick fix. */
export const applied = (text, { edits }) =>
  edits
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to), text);

export function assertRefused(action, kind, pattern = /./) {
  let thrown;
  assert.throws(action, (error) => {
    thrown = error;
    return error instanceof AvroError;
  });
  if (kind) assert.equal(thrown.kind, kind, thrown.message);
  assert.match(thrown.message, pattern);
  return thrown;
}

/** Runs `check` on every row, and names each one that fails. */
export function eachRow(list, check) {
  assert.ok(list.length > 0);
  const failures = list.flatMap((row) => {
    try {
      check(row);
      return [];
    } catch (error) {
      return [`${row.id}: ${error.message.slice(0, 1500)}`];
    }
  });
  assert.ok(
    failures.length === 0,
    `${failures.length} of ${list.length} rows failed:\n${failures.slice(0, 12).join("\n")}`,
  );
}

export async function readAll(source, options) {
  const result = { records: [], damage: [], unreadable: [] };
  for await (const event of readContainer(source, options)) {
    if (event.type === "header") result.header = event;
    else if (event.type === "records")
      result.records.push(...jsonLines(Buffer.from(event.jsonLines).toString()));
    else result[event.type].push(event);
  }
  return result;
}

/** `main` and each of `types` have the canonical form and the `.avsc` that Avro Java's IDL reader gives. */
export function assertJavasTypes(text, options, { main, types }) {
  const roots = [...(main ? [[undefined, main]] : []), ...Object.entries(types)];
  if (roots.length === 0) assertRefused(() => Schema.parse(text, options), "schema", /declares no type/);
  for (const [root, { canonical, avsc }] of roots) {
    const schema = Schema.parse(text, { ...options, root });
    assert.equal(schema.canonicalForm(), canonical);
    assert.equal(JSON.stringify(lossless(schema.toAvsc())), JSON.stringify(lossless(avsc)));
    assert.deepEqual(schema.types.sort(), Object.keys(types).sort());
  }
}
