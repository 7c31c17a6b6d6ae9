// Real commits from three public repositories, each checked with one command, against Avro Java's verdicts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gitIn } from "../library/repository.js";
import { folderWith } from "../library/run-command.js";
import { eachRow, jsonLines } from "../library/support.js";
import { shared } from "./shared.js";

for (const [name, count, by] of [
  ["radar", 70, "file"],
  ["gbif", 45, "file"],
  ["bdg", 40, "type"],
]) {
  test(`${name}: each commit's refused schemas are Java's`, () => {
    const { cwd, run } = folderWith({});
    const git = gitIn(cwd);
    git("init", "--quiet");
    execFileSync("git", ["fast-import", "--quiet"], {
      cwd,
      input: readFileSync(shared(`histories/${name}.fast-import`)),
    });
    const rows = jsonLines(readFileSync(shared(`histories/${name}.jsonl`), "utf8")).map((line) =>
      JSON.parse(line),
    );
    assert.equal(rows.length, count);
    eachRow(
      rows.map((row) => ({ id: row.commit, ...row })),
      ({ commit, folder, refused }) => {
        git("checkout", "--quiet", `after-${commit}`);
        const { status, out } = run(`check ${folder} --base before-${commit} --format json`);
        const { ok, comparisons, mistakes } = JSON.parse(out);
        const ours = comparisons.filter(({ registry }) => !registry.accepts).map((pair) => pair[by]);
        assert.deepEqual(ours.sort(), refused.sort());
        assert.equal(status, ok ? 0 : 1);
        // Java's checker looks for neither losses nor mistakes, and nothing else may fail a commit that it passes.
        const findings = comparisons.flatMap(({ findings }) => findings);
        const hasMore =
          findings.some(({ severity }) => severity === "loses") || mistakes.some(({ fails }) => fails);
        assert.equal(ok, refused.length === 0 && !hasMore);
      },
    );
  });
}
