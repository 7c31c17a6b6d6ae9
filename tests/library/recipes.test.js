// The manual's recipes for CI, run as their systems would run them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blocksOf } from "./manual.js";
import { gitIn, repositoryWith } from "./repository.js";
import { folderWith, MAIN, writeFiles } from "./run-command.js";

const recipe = (title) =>
  ["yaml", "sh"]
    .flatMap((kind) => blocksOf("docs/repositories.md", kind))
    .find((block) => block.title === title).code;

/** A clone of a branch that changes `long` to `type`, with the package in place of `npm ci`. */
function cloneWith(type, ...options) {
  const origin = repositoryWith({
    "schemas/a.avsc": '"long"',
    "package.json": "{}",
    ".gitignore": "node_modules",
  });
  origin.git("switch", "--create", "topic");
  origin.edit({ "schemas/a.avsc": type });
  origin.commit();
  const { cwd } = folderWith({});
  gitIn(cwd)("clone", ...options, `file://${origin.cwd}`, ".");
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(MAIN, join(cwd, "node_modules/.bin/avro-playground"));
  const shell = (script, env) =>
    spawnSync("bash", ["-e", "-c", script], { cwd, env: { ...process.env, ...env }, encoding: "utf8" });
  return { cwd, shell };
}

for (const [type, status] of [
  ['{"type": "long"}', 0],
  ['"int"', 1],
]) {
  const verdict = status ? /fails/ : /passes/;

  test(`GitHub Actions, for ${type}`, () => {
    const { cwd, shell } = cloneWith(type);
    const env = { GITHUB_BASE_REF: "main", GITHUB_STEP_SUMMARY: join(cwd, "summary") };
    const steps = recipe(".github/workflows/schemas.yml")
      .match(/(?<=run: )npx.*/g)
      .map((step) => shell(step, env));
    assert.deepEqual(
      steps.map((step) => step.status),
      [status, status],
    );
    assert.match(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"), verdict);
    assert.match(steps[1].stdout, status ? /^::error file=schemas\/a.avsc,line=1/ : /^::notice/);
  });

  test(`GitLab, in a shallow clone, for ${type}`, () => {
    const script = recipe(".gitlab-ci.yml")
      .match(/(?<=- )(git|npx) .*/g)
      .join("\n");
    const result = cloneWith(type, "--depth=1").shell(script, {
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    });
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stdout, verdict);
  });

  test(`the hook, for ${type}`, () => {
    const { cwd, shell } = cloneWith('"long"');
    writeFiles(cwd, { ".git/hooks/pre-commit": recipe(".git/hooks/pre-commit"), "schemas/a.avsc": type });
    chmodSync(join(cwd, ".git/hooks/pre-commit"), 0o755);
    const result = shell(
      "git -c user.name=test -c user.email=test@example.com commit --all --message Change",
    );
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, verdict);
  });
}
