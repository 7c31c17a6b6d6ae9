// `check FOLDER`: which files it reads, how it pairs them, and what fails.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gitIn, repositoryWith } from "./repository.js";
import { folderWith } from "./run-command.js";
import { record } from "./support.js";

const avsc = (...parts) => JSON.stringify(record(...parts), null, 2);
const FILES = {
  "s/common/address.avsc": avsc("shop.Address", { city: "string" }),
  "s/order.avsc": avsc("shop.Order", { id: "long", to: "shop.Address" }),
  "s/invoice.avsc": avsc("shop.Invoice", { id: "long", to: "shop.Address" }),
};
const NEEDS_ZIP = { "s/common/address.avsc": avsc("shop.Address", { city: "string", zip: "string" }) };

function checked(changes, { files = FILES, options = "" } = {}) {
  const { run, edit } = repositoryWith(files);
  edit(changes);
  const { status, out, err } = run(`check s --base main --format json ${options}`.trim());
  assert.notEqual(status, 2, err);
  const report = JSON.parse(out);
  assert.equal(report.ok, status === 0);
  return {
    ...report,
    refused: report.comparisons
      .filter(({ registry }) => !registry.accepts)
      .map(({ type, file }) => type ?? file),
    events: report.schemas.map(({ kind, type, file }) => `${kind} ${type ?? file}`),
    failing: report.mistakes.filter(({ fails }) => fails).map(({ file }) => file),
  };
}

test("a change in a shared type is told once, with the schemas that it reaches", () => {
  const { run, edit, git } = repositoryWith(FILES);
  assert.match(run("check s --base main").out, /passes\.\n3 schema files, with no changes/);
  edit(NEEDS_ZIP);
  const before = git("status", "--porcelain");
  const { status, out } = run("check s --base main");
  assert.equal(status, 1);
  assert.deepEqual(out.match(/^.*\[missing-default\]/gm), [
    "s/common/address.avsc:9:5: breaks [missing-default]",
  ]);
  assert.match(out, /reaches: shop.Address, shop.Invoice and shop.Order/);
  assert.equal(git("status", "--porcelain"), before);
  const { refused, comparisons } = checked(NEEDS_ZIP);
  assert.deepEqual(refused, ["shop.Address", "shop.Invoice", "shop.Order"]);
  assert.deepEqual(
    comparisons.map(({ changes, findings }) => [changes[0].path, findings[0].path]),
    ["zip", "to.zip", "to.zip"].map((path) => [path, path]),
  );
});

test("schemas pair by full name, then by alias, then by path", () => {
  const moved = checked({ "s/order.avsc": null, "s/new/o.avsc": FILES["s/order.avsc"] });
  assert.deepEqual([moved.ok, moved.changes, moved.events], [true, [], ["moved shop.Order"]]);
  const narrow = (name, rest) => avsc(name, { id: "int", to: "shop.Address" }, rest);
  assert.deepEqual(checked({ "s/order.avsc": null, "s/o.avsc": narrow("shop.Order") }).refused, [
    "shop.Order",
  ]);
  const aliased = narrow("shop.Sale", { aliases: ["Order"] });
  assert.deepEqual(checked({ "s/order.avsc": null, "s/sale.avsc": aliased }).refused, ["shop.Sale"]);
  assert.deepEqual(checked({ "s/order.avsc": FILES["s/order.avsc"].replace("Order", "Sale") }).refused, [
    "shop.Sale",
  ]);
  const swapped = checked({
    "s/order.avsc": FILES["s/invoice.avsc"],
    "s/invoice.avsc": FILES["s/order.avsc"],
  });
  assert.deepEqual([swapped.ok, swapped.changes], [true, []]);
  const other = checked({ "s/order.avsc": null, "s/sale.avsc": narrow("shop.Sale") });
  assert.deepEqual([other.ok, other.events], [true, ["added shop.Sale", "removed shop.Order"]]);
});

test("versions of one name in several folders keep to their own, even when all move", () => {
  const versions = (folder, second) => ({
    [`${folder}/v1/a.avsc`]: avsc("A", { n: "string" }),
    [`${folder}/v2/a.avsc`]: avsc("A", { n: second }),
  });
  const gone = { "s/x/v1/a.avsc": null, "s/x/v2/a.avsc": null };
  const files = versions("s/x", "int");
  assert.equal(checked({ ...gone, ...versions("s/y", "long") }, { files }).ok, true);
  assert.equal(checked({ ...gone, ...versions("s/y", "string") }, { files }).ok, false);
});

test("a folder that was moved as a whole is still compared", () => {
  const files = { "avro/a.avsc": avsc("A", { n: "long" }), "other/b.avsc": avsc("B", {}) };
  const { refused, events } = checked(
    { "avro/a.avsc": null, "other/b.avsc": null, "s/a.avsc": avsc("A", { n: "int" }) },
    { files },
  );
  assert.deepEqual([refused, events], [["A"], ["moved A"]]);
});

test("in IDL each named type is compared, and imports outside the folder are read from the base too", () => {
  const main = (namespace) =>
    `namespace ${namespace}; import idl "../lib/m.avdl"; record A { m.Money m; } enum E { X, Y } record B {}`;
  const files = { "s/a.avdl": main("a"), "lib/m.avdl": "namespace m; record Money { long cents; }" };
  assert.deepEqual(checked({ "s/a.avdl": main("a").replace(", Y", "") }, { files }).refused, ["a.E"]);
  assert.deepEqual(checked({ "s/a.avdl": main("b").replace(", Y", "") }, { files }).refused, ["b.E"]);
  assert.deepEqual(checked({ "lib/m.avdl": files["lib/m.avdl"].replace("long", "int") }, { files }).refused, [
    "a.A",
  ]);
  assert.deepEqual(checked({ "s/a.avdl": main("a").replace("record B", "record C") }, { files }).events, [
    "added a.C",
    "removed a.B",
  ]);
  assert.deepEqual(checked({ "s/a.avdl": "record {" }, { files }).events, []);
});

test("--ref is read from the base too", () => {
  const files = { "s/order.avsc": FILES["s/order.avsc"], "lib/a.avsc": FILES["s/common/address.avsc"] };
  const changes = { "lib/a.avsc": null, "lib/b.avsc": NEEDS_ZIP["s/common/address.avsc"] };
  assert.deepEqual(checked(changes, { files, options: "--ref lib" }).refused, ["shop.Order"]);
});

test("a mistake fails only if the change brings it in or touches its file", () => {
  const badDefault = (doc) => avsc("D", { n: { of: "int", default: "x" } }, { doc });
  const files = {
    ...FILES,
    "s/bad.avsc": '{"type": "record",',
    "s/typo.avsc": avsc("T", { n: "lng" }),
    "s/d.avsc": badDefault("a"),
  };
  const after = (changes) => checked(changes, { files });
  assert.deepEqual([after({}).ok, after({}).mistakes.length], [true, 2]);
  assert.deepEqual(after({ "s/d.avsc": badDefault("b") }).failing, ["s/d.avsc"]);
  assert.equal(after({ "s/d.avsc": `\ufeff${badDefault("a").replaceAll("\n", "\r\n")}` }).ok, true);
  assert.equal(after({ "s/d.avsc": null, "s/e.avsc": badDefault("a") }).ok, true);
  assert.equal(after({ "s/uses.avsc": avsc("U", { d: "D" }) }).ok, true);
  assert.deepEqual(after({ "s/uses.avsc": avsc("U", { t: "T" }) }).failing, ["s/typo.avsc"]);
  assert.deepEqual(after({ "s/common/address.avsc": null }).failing, ["s/invoice.avsc", "s/order.avsc"]);
  assert.deepEqual(after({ "s/new.avsc": Buffer.from(avsc("N", {}, { doc: "é" }), "latin1") }).failing, [
    "s/new.avsc",
  ]);
  const repaired = after({ "s/bad.avsc": avsc("B", {}), "s/typo.avsc": avsc("T", { n: "long" }) });
  assert.deepEqual([repaired.ok, repaired.events], [true, ["repaired B", "repaired T"]]);
});

test("with no base it validates a folder, or a file with those beside it", () => {
  const { run } = folderWith({
    ...FILES,
    "t/a.avsc": avsc("A", { b: "B" }),
    "t/b.avsc": avsc("B", {}),
    "t/c.avsc": avsc("C", { b: "Bb" }),
  });
  assert.deepEqual(
    ["s", "t/a.avsc", "t", "t/c.avsc", "s/order.avsc"].map((path) => run(`check ${path}`).status),
    [0, 0, 1, 1, 1],
  );
  assert.match(run("check t").out, /^t\/c\.avsc:7:15: error: Unknown type `Bb`/m);
  assert.equal(run("check s/order.avsc --ref s/common").status, 0);
  assert.deepEqual([run("check -", '"int"').status, run("check -", '"nt"').status], [0, 1]);
});

test("it skips what git ignores, follows links, and takes a folder as the base", () => {
  const { run, edit, cwd, commit } = repositoryWith({
    ...FILES,
    ".gitignore": "build\n",
    "real.txt": '"long"',
  });
  symlinkSync("../real.txt", join(cwd, "s/link.avsc"));
  commit();
  edit({ "s/build/junk.avsc": "junk", "build/old/address.avsc": avsc("shop.Address", { city: "int" }) });
  assert.equal(run("check s --base main").status, 0);
  assert.match(run("check s --base build/old").out, /address.avsc:\d+:\d+: breaks \[type-mismatch\]/);
  edit({ "real.txt": '"int"' });
  assert.match(run("check . --base main").out, /^s\/link.avsc:1:1: breaks/m);
  assert.equal(run("check s/order.avsc --base main --ref s/common").status, 0);
});

test("a schema is followed through a new namespace, a split, a merge and a new schema line", () => {
  const [long, int] = ["long", "int"].map((n) => (name, rest) => avsc(name, { n }, rest));
  const refused = (files, changes) =>
    checked({ ...Object.fromEntries(Object.keys(files).map((name) => [name, null])), ...changes }, { files })
      .refused;
  assert.deepEqual(refused({ "s/a/o.avsc": long("a.O") }, { "s/b/o.avsc": int("b.O") }), ["b.O"]);
  assert.deepEqual(
    refused({ "s/all.avsc": `[${long("A")},${long("B")}]` }, { "s/a.avsc": long("A"), "s/b.avsc": int("B") }),
    ["B"],
  );
  assert.deepEqual(
    refused({ "s/a.avsc": long("A"), "s/b.avsc": long("B") }, { "s/all.avsc": `[${long("A")},${int("B")}]` }),
    ["B"],
  );
  assert.deepEqual(
    refused({ "s/a.avsc": int("A"), "s/b.avsc": long("B") }, { "s/a.avsc": int("A", { aliases: ["B"] }) }),
    ["A"],
  );
  const idl = (main) => ({ "s/a.avdl": `schema ${main}; record A {} record B {}` });
  assert.deepEqual(refused(idl("A"), idl("B")), ["B"]);
  assert.deepEqual(refused(idl("union { A, B }"), idl("A")), ["A"]);
  const moved = { "lib/m.avsc": null, "common/m.avsc": int("M") };
  const files = { "s/a.avsc": avsc("A", { m: "M" }), "lib/m.avsc": long("M") };
  assert.deepEqual(checked(moved, { files, options: "--ref common" }).refused, ["A"]);
});

test("a file that is the next numbered version is compared with the one before", () => {
  const version = (type) => avsc("O", type ? { n: { of: type, default: type === "int" ? 0 : "" } } : {});
  for (const [first, second, third] of [
    ["o.avsc", "o_v9.avsc", "o_v10.avsc"],
    ["v1/o.avsc", "v2/o.avsc", "v3/o.avsc"],
  ]) {
    const files = { [`s/${first}`]: version("int"), [`s/${second}`]: version() };
    const next = { [`s/${third}`]: version("string") };
    assert.deepEqual([checked(next, { files }).ok, checked(next, { files }).events], [true, ["continued O"]]);
    assert.equal(checked(next, { files, options: "--level BACKWARD_TRANSITIVE" }).ok, false);
    assert.equal(checked({ [`s/${third}`]: avsc("O", { m: "int" }) }, { files }).ok, false);
  }
});

test("files that share a full name keep to their own versions", () => {
  const [v1, v2] = [avsc("O", { n: "string" }), avsc("O", { n: "long" })];
  const [v3, narrow] = [avsc("O", { n: "long", m: { of: "int", default: 0 } }), avsc("O", { n: "int" })];
  const compact = (text) => JSON.stringify(JSON.parse(text));
  const files = { "s/o_v1.avsc": v1, "s/o_v2.avsc": v2 };
  const gone = { "s/o_v1.avsc": null, "s/o_v2.avsc": null };
  const moved = { ...gone, "s/x/o_v01.avsc": compact(v1), "s/x/o_v02.avdl": "record O { long n; }" };
  for (const [changes, passes] of [
    [moved, true],
    [{ ...moved, "s/x/o_v03.avsc": v3 }, true],
    [{ ...moved, "s/x/o_v03.avsc": v1 }, false],
    [{ "s/o_v1.avsc": null, "s/o_v3.avsc": v3 }, true],
    [{ "s/o_v1.avsc": null, "s/o_v3.avsc": v1 }, false],
    [{ "s/o_v2.avsc": narrow, "s/o_v3.avsc": v3 }, false],
    [
      { "s/o_v3.avsc": v3, "s/V4__retype.avsc": avsc("O", { n: "long", m: { of: "string", default: "" } }) },
      false,
    ],
    [{ "s/o_v2.avsc": avsc("O", { n: ["long", "null"] }), "s/o_2024-06-01.avsc": v2 }, true],
  ])
    assert.equal(checked(changes, { files }).ok, passes, Object.keys(changes).join());
  const teams = { "s/a/o.avsc": v1, "s/b/o.avsc": v2 };
  const tidied = {
    "s/a/o.avsc": null,
    "s/b/o.avsc": null,
    "s/a/avro/o.avsc": compact(v1),
    "s/b/avro/o.avsc": compact(v2),
  };
  assert.deepEqual(checked(tidied, { files: teams }).changes, []);
  const unrelated = { "s/a/o.avsc": null, "s/b/o.avsc": avsc("b.O", { m: "int" }) };
  assert.equal(checked(unrelated, { files: { "s/a/o.avsc": avsc("a.O", { n: "int" }) } }).ok, true);
});

test("namesakes keep their own findings, and an edit is blamed on the file that has it", () => {
  const both = (n) => ({ "s/a/o.avsc": avsc("O", { n }), "s/b/o.avsc": avsc("O", { n }) });
  const { comparisons } = checked(both("int"), { files: both("long") });
  assert.deepEqual(
    comparisons.map(({ findings }) => findings[0].allowance),
    ["a", "b"].map((folder) => `type-mismatch:s/${folder}/o.avsc:O.n`),
  );
  const files = {
    "s/a.avsc": avsc("a.P", {}),
    "s/b.avsc": avsc("b.P", { z: "int" }),
    "s/o.avsc": avsc("O", { p: "a.P" }),
  };
  const { changes } = checked({ "s/o.avsc": avsc("O", { p: "b.P" }) }, { files });
  assert.deepEqual(
    changes.filter(({ change }) => change.kind === "retyped").map(({ file, change }) => [file, change.name]),
    [["s/o.avsc", "O.p"]],
  );
  const forked = checked({ "s/o.avsc": avsc("O", { p: "int" }) }, { files });
  assert.deepEqual(forked.comparisons[0].findings[0].fixes, []);
});

test("levels, and several bases", () => {
  const { run, edit, commit, git } = repositoryWith({ "s/a.avsc": avsc("A", { n: "int" }) });
  git("tag", "v1");
  edit({ "s/a.avsc": avsc("A", {}) });
  assert.deepEqual(
    ["BACKWARD", "FORWARD", "FULL", "NONE"].map((level) => run(`check s --base v1 --level ${level}`).status),
    [0, 1, 1, 0],
  );
  commit();
  edit({ "s/a.avsc": avsc("A", { n: { of: "string", default: "" } }) });
  assert.match(run("check s --base v1 --base main").out, /passes\. Only the last base counts/);
  assert.match(
    run("check s --base v1 --base main --level BACKWARD_TRANSITIVE").out,
    /fails[\s\S]*latest version alone[\s\S]*what v1 wrote/,
  );
});

test("an allowance accepts one finding, and says so when it accepts none", () => {
  const narrow = (name) => avsc(name, { id: "int", to: "shop.Address" });
  const { run, edit } = repositoryWith(FILES);
  edit({ ...NEEDS_ZIP, "s/order.avsc": narrow("shop.Order"), "s/invoice.avsc": narrow("shop.Invoice") });
  const words = run("check s --base main").out.match(/--allow \S+/g);
  const allowing = (options) => run(["check s --base main", ...options].join(" "));
  assert.equal(words.length, 3);
  assert.equal(allowing(words).status, 0);
  for (const left of words)
    assert.deepEqual(allowing(words.filter((each) => each !== left)).out.match(/--allow \S+/g), [left]);
  const short = ["missing-default:zip", "type-mismatch:Order.id", "type-mismatch:Invoice.id"];
  assert.equal(allowing(short.map((each) => `--allow ${each}`)).status, 0);
  const vague = allowing(["--allow missing-default:zip --allow type-mismatch:id"]);
  assert.deepEqual(
    [vague.status, /could mean `s.invoice.avsc:shop.Invoice.id` or/.test(vague.out)],
    [1, true],
  );
  assert.match(allowing([...words, "--allow fixed-size:x"]).out, /passes.*`fixed-size:x` matches nothing/);
  assert.match(allowing(["--allow type-mismach:id"]).err, /Did you mean `type-mismatch`/);
});

test("what cannot be checked says what to do, and never passes", () => {
  const { run, cwd, commit, edit } = repositoryWith({ ...FILES, "docs/a.md": "" });
  commit();
  const refuses = ({ status, err }, pattern) => assert.deepEqual([status, pattern.test(err)], [2, true], err);
  refuses(run("check s --base mian"), /`mian` is neither.*git fetch/);
  refuses(run(["check", "s", "--base", ""]), /neither/);
  refuses(run("check s --base=--help"), /neither/);
  refuses(run("check docs --base main"), /no \.avsc/);
  refuses(run("check s --base docs"), /no \.avsc/);
  refuses(run("check s --base s"), /is the folder that is checked/);
  refuses(run("check s --base main", "", { PATH: "" }), /Install git/);
  refuses(folderWith(FILES).run("check s --base main"), /cannot read a repository/);
  const clone = folderWith({});
  gitIn(clone.cwd)("clone", "--depth=1", `file://${cwd}`, ".");
  refuses(clone.run("check s --base HEAD~1"), /shallow clone.*fetch-depth: 0/);
  edit({ "main/a.avsc": '"int"' });
  refuses(run("check s --base main"), /both a folder and a git ref/);
});

test("git's variables in a hook do not hide the base", () => {
  const { run, cwd, edit } = repositoryWith(FILES);
  edit(NEEDS_ZIP);
  assert.equal(
    run("check s --base main", "", { GIT_DIR: join(cwd, ".git"), GIT_INDEX_FILE: ".git/index" }).status,
    1,
  );
});
