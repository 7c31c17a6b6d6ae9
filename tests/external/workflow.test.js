import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { blocksOf } from "../library/manual.js";

test("actionlint accepts the manual's workflow, and would refuse a faulty one", () => {
  const { code } = blocksOf("docs/repositories.md", "yaml").find(({ title }) => title.startsWith(".github"));
  const lint = (input) => spawnSync("actionlint", ["-"], { input, encoding: "utf8" });
  assert.deepEqual([lint(code).status, lint(code).stdout], [0, ""]);
  assert.equal(lint(code.replace("cancelled", "canceled")).status, 1);
});
