import assert from "node:assert/strict";
import { checkCompatibility, Schema } from "avro-playground";

export const proto3 = (body) => `syntax = "proto3";\npackage shop;\n${body}\n`;
export const proto2 = (body) => `syntax = "proto2";\npackage shop;\n${body}\n`;
export const order = (fields, rest = "", file = proto3) => file(`message Order {\n  ${fields}\n}\n${rest}`);

export const compared = (writer, reader, { root = "Order", ...options } = {}) =>
  checkCompatibility({
    writer: Schema.parse(writer, { root }),
    reader: Schema.parse(reader, { root }),
    ...options,
  });

export const worstOf = (findings) =>
  ["breaks", "loses"].find((severity) => findings.some((finding) => finding.severity === severity)) ?? "safe";

/** Python prints a float with other digits than ours, so two numbers agree if they are one float. */
export function isSameValue(own, theirs) {
  if (typeof own === "number" && typeof theirs === "number")
    return (
      own === theirs ||
      (!Number.isSafeInteger(own) && Math.fround(own) === Math.fround(theirs) && String(own).length < 17) ||
      (Math.abs(own) > 2 ** 32 && Math.fround(own) === Math.fround(theirs))
    );
  if (typeof own !== "object" || !own || typeof theirs !== "object" || !theirs) return own === theirs;
  const keys = Object.keys(own);
  return (
    Array.isArray(own) === Array.isArray(theirs) &&
    keys.length === Object.keys(theirs).length &&
    keys.every((key) => isSameValue(own[key], theirs[key]))
  );
}

export function assertSameValue(own, theirs) {
  assert.ok(own !== undefined && isSameValue(JSON.parse(own), JSON.parse(theirs)), `${own} is not ${theirs}`);
}
