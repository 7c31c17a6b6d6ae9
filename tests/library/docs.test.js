// The manual's samples run, and say what really happens.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { rules } from "avro-playground";
import { compare } from "./explanations.js";
import { blocksOf, page, root } from "./manual.js";
import { folderWith, MAIN } from "./run-command.js";

const pages = [
  "README.md",
  ...readdirSync(new URL("docs", root))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

for (const name of pages) {
  for (const [index, { code }] of blocksOf(name, "js").entries()) {
    test(`${name}: JavaScript sample ${index + 1}`, () => {
      const asserting = code.replace(/^(.+); \/\/ → (.+)$/gm, "assert.deepEqual($1, $2);");
      assert.notEqual(asserting, code);
      execFileSync(process.execPath, ["--input-type=module"], {
        cwd: root,
        input: `import assert from "node:assert/strict";\n${asserting}`,
      });
    });
  }

  if (blocksOf(name, "console").length > 0) {
    test(`${name}: commands`, () => {
      const { cwd } = folderWith(
        Object.fromEntries(
          ["json", "avdl", "proto"]
            .flatMap((kind) => blocksOf(name, kind))
            .flatMap(({ title = "", code }) => title.split(" ").map((path) => [path, code])),
        ),
      );
      for (const step of blocksOf(name, "console").flatMap(({ code }) => code.split(/^\$ /m).slice(1))) {
        const [command, ...expected] = step.split("\n");
        const { stdout, stderr } = spawnSync(
          command.replace("avro-playground", `"${process.execPath}" "${MAIN}"`),
          { cwd, shell: true, encoding: "utf8" },
        );
        const pattern = expected
          .join("\n")
          .trim()
          .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
          .replaceAll("…", "[^]*");
        assert.match(stdout.trim(), new RegExp(`^${pattern}$`), `${command}\n${stdout}${stderr}`);
      }
    });
  }
}

test("links between pages lead somewhere", () => {
  for (const name of pages) {
    for (const [, path, anchor] of page(name).matchAll(/\]\((?!http)([^)#]+)(?:#([^)]+))?\)/g)) {
      const target = new URL(path, new URL(name, root));
      assert.ok(existsSync(target), `${name}: ${path}`);
      if (anchor)
        assert.match(
          page(target),
          new RegExp(`^#+ ${anchor.replaceAll("-", ".")}$`, "im"),
          `${name}: ${path}#${anchor}`,
        );
    }
  }
});

test("docs/rules.md has every rule, under its severity, with an example that gives just that", () => {
  const documented = page("docs/rules.md")
    .split(/^## /m)
    .slice(1)
    .flatMap((section) =>
      section
        .split(/^### /m)
        .slice(1)
        .map((rule) => {
          const [id] = rule.split("\n");
          const [, writer, reader] = /```(?:json|proto)\n(.+)\n(.+)\n/.exec(rule) ?? [];
          if (id !== "registry-refusal") {
            assert.deepEqual(
              compare(writer, reader, "reader").findings.map(({ rule }) => rule),
              [id],
            );
            assert.deepEqual(compare(writer, writer).findings, []);
          }
          return { id, severity: section.split("\n")[0].toLowerCase() };
        }),
    );
  assert.deepEqual(documented, rules());
});
