import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSameJson } from "./support.js";

test("the tests' own comparison tells numbers apart", () => {
  assertSameJson('{"a":1e-45,"b":[5.0]}', '{"b":[5],"a":1.4E-45}');
  for (const [left, right] of [
    ["1717243200000", "1717243210000"],
    ["9007199254740993", "9007199254740992"],
    ["0.1", "0.10000000149011612"],
    ["0.0", "-0.0"],
  ])
    assert.throws(() => assertSameJson(left, right));
});
