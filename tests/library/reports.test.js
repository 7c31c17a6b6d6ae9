// What `check` prints, in each format.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkRepository, formatReport, Schema } from "avro-playground";
import { marked } from "marked";
import { folderWith } from "./run-command.js";
import { record } from "./support.js";

const pretty = (type) => JSON.stringify(type, null, 2);
const many = (count, type) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`field${index}`, type]));
const SITE = "https://example.com/";

function printed(before, after, format, { name = "a.avsc", site, ...options } = {}) {
  const files = (type) => [{ name, text: typeof type === "string" ? type : pretty(type) }];
  const bases = [{ name: "main", files: files(before) }];
  return formatReport(checkRepository({ files: files(after), bases, brief: true, cases: true, ...options }), {
    format,
    site,
  });
}

test("text opens with a summary, and a harmless change is still told", async () => {
  const price = (total, currency) =>
    record("Price", { total, currency: { of: "string", default: currency } });
  const out = await printed(price("int", "USD"), price("long", "EUR"));
  assert.match(
    out,
    /^\. against main under BACKWARD: passes\.\n1 schema file\. 2 changes\.\nUpgrade consumers first/,
  );
  assert.match(out, /Price.total changes from `int` to `long`.*\n.*from `"USD"` to `"EUR"`/);
});

test("what repeats is grouped, and each witness shows its own part", async () => {
  const warned = record("R", many(105, { of: ["null", "int"], default: 1 }));
  const { out, err } = folderWith({ old: pretty(record("R", {})), new: pretty(warned) }).run("check old new");
  assert.ok((out + err).split("\n").length < 15, out + err);
  assert.match(out, /104 more like it/);
  const wide = (type) => record("R", { ...many(40, "string"), in: record("In", many(16, type)) });
  const text = await printed(wide("long"), wide("int"));
  assert.deepEqual(
    text.match(/(?<=witness: ).*/g),
    [0, 1, 2, 3, 4].map((index) => `{…,"in":{${index ? "…," : ""}"field${index}":42,…}}`),
  );
  assert.equal(new Set(text.match(/--allow \S+/g)).size, 16);
});

test("a fix is whole lines of the new version, which mend it when pasted", () => {
  const symbols = (list) => ({ type: "enum", name: "E", symbols: list });
  const doc = "A long doc, which puts the edit far from the start of its line. ".repeat(3);
  const pairs = [
    [
      "BACKWARD",
      pretty(record("R", {})),
      `{"type": "record", "name": "R", "fields": [\n\t{"doc": "${doc}", "name": "a", "type": "int"}\n]}`,
    ],
    ["BACKWARD", pretty(record("R", { e: symbols(["A", "B"]) })), pretty(record("R", { e: symbols(["A"]) }))],
    ["FORWARD", pretty(record("R", { e: symbols(["A"]) })), pretty(record("R", { e: symbols(["A", "B"]) }))],
    ["FORWARD", "record R {\n  int a;\n  int b;\n}", "record R {\n  int a;\n}"],
  ];
  for (const [level, before, after] of pairs) {
    const { out } = folderWith({ before, after }).run(`check before after --level ${level}`);
    const lines = after.split("\n");
    for (const [, at, hunk] of [...out.matchAll(/^ {6}@ line (\d+)\n((?: {6}[-+] .*\n)+)/gm)].reverse()) {
      const [removed, added] = ["-", "\\+"].map(
        (sign) => hunk.match(new RegExp(`(?<=^ {6}${sign} ).*`, "gm")) ?? [],
      );
      assert.deepEqual(lines.splice(at - 1, removed.length, ...added), removed);
    }
    Schema.parse(lines.join("\n"));
    assert.equal(
      folderWith({ before, after: lines.join("\n") }).run(`check before after --level ${level}`).status,
      0,
      out,
    );
  }
});

test("Markdown has the verdict, the rollout, the changes and the fixes, in that order", async () => {
  const out = await printed(record("R", { n: "long" }), record("R", { n: "int" }), "markdown", {
    site: SITE,
  });
  assert.match(
    out,
    /^### .*fails\n[\s\S]*producers first[\s\S]*\| `R.n` changes from `long` to `int` \| ❌ breaks \| ✅ reads it \|[\s\S]*```diff[\s\S]*example\.com\/#v1:/,
  );
  assert.doesNotMatch(
    await printed(record("R", { n: "long" }), record("R", { n: "int" }), "markdown"),
    /http/,
  );
});

test("users' text stays text in every format", async () => {
  const texts = [
    "<img src=x>",
    "`<b>`",
    "``` <i>",
    "a|b\\|c\\\\|d",
    "[x](//e.org)",
    "http://e.org www.e.org a@e.org @team #1",
    "**b** _i_ ~~s~~ &amp;",
    "x\n# h\n::error::",
    "##[error]",
    "\u202e\u001b[2J\u2028",
  ];
  for (const sly of texts) {
    const before = record("R", { a: "long", fromHere: "string" });
    const after = record("R", {
      a: { of: "int", [sly]: sly },
      from_here: { of: "string", default: sly },
      [`b${sly}`]: "int",
    });
    for (const format of ["text", "json", "github", "markdown"]) {
      const out = await printed(before, after, format, {
        name: `::${sly}.avsc`,
        allow: [`fixed-size:${sly}`],
      });
      assert.doesNotMatch(out, /(?!\n)[\p{Cc}\u202e\u2028]|##\[/u, out);
      if (format === "json") assert.ok(JSON.parse(out).changes.some(({ change }) => change.key === sly));
      if (format === "text") assert.doesNotMatch(out, /^\s*::/m);
      if (format === "github")
        for (const line of out.trim().split("\n")) assert.match(line, /^::\w+ (file=|title=)/);
      if (format !== "markdown") continue;
      const page = marked.parse(out).replace(/<code[^>]*>[^<]*<\/code>/g, "CODE");
      assert.doesNotMatch(page, /<(img|b|i|a|em|del|h1)\b|@|#1|&amp;|`/, out);
      assert.equal(page.match(/<td>[✅❌⚠]/gu).length, 2 * (page.match(/<tr>/g).length - 1), out);
    }
  }
});

test("8,000 findings fit each format's limits", () => {
  const doc = (index) => ({ doc: `${Math.sin(index)}`.repeat(40) });
  const wide = (type) =>
    record(
      "R",
      Object.fromEntries(
        Object.keys(many(8000)).map((name, index) => [
          name,
          { of: type(index), ...(index < 50 && doc(index)) },
        ]),
      ),
    );
  const { run } = folderWith({
    old: pretty(wide(() => "string")),
    new: pretty(wide((index) => ({ type: "fixed", name: `F${index}`, size: 1 }))),
  });
  const [github, markdown, text] = ["github", "markdown", "text"].map((format) =>
    run(`check old new --site ${SITE} --format ${format}`),
  );
  assert.deepEqual([github.status, markdown.status, text.status], [1, 1, 1]);
  assert.ok(github.out.split("\n").every((line) => line.length < 4096));
  assert.match(github.out, /8000 breaks.*Only 200 of 8,000/);
  assert.ok(Buffer.byteLength(markdown.out) < 65_536);
  assert.ok(text.out.split("\n").length < 600);
});

test("an annotation has its link once and whole, and a path from the repository's root", () => {
  const { run, cwd } = folderWith({
    old: pretty(record("R", many(3, "long"))),
    new: pretty(record("R", many(3, "int"))),
  });
  const { out } = run(`check old new --site ${SITE} --format github`, "", { GITHUB_WORKSPACE: `${cwd}/..` });
  assert.equal(out.match(/example\.com/g).length, 1);
  assert.match(out, /^::error file=avro-playground-\w+\/new,line=7/);
});
