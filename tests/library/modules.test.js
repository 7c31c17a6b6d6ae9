import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const source = new URL("../../crate/src/", import.meta.url);
const read = (path) => readFileSync(new URL(path, source), "utf8");

test("each of the engine's modules uses only those that lib.rs lists before it", () => {
  const order = [...read("lib.rs").matchAll(/^(?:pub )?mod (\w+);/gm)].map(([, name]) => name);
  const uses = readdirSync(source, { recursive: true })
    .filter((path) => path.endsWith(".rs") && path !== "lib.rs")
    .flatMap((path) =>
      [...read(path).matchAll(/\bcrate::(\w+)/g)].map(([, used]) => [path, /^\w+/.exec(path)[0], used]),
    );
  assert.ok(uses.length > 100);
  assert.deepEqual(
    uses.filter(([, own, used]) => order.indexOf(used) > order.indexOf(own)),
    [],
  );
});
