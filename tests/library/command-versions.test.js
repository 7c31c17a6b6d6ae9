// Which file is which version, and where each finds its types.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate, fromLink, Workspace } from "avro-playground";
import { folderWith } from "./run-command.js";
import { record, text } from "./support.js";

const ORDER = text(record("Order", { buyer: "Buyer" }));
const buyer = (id) => text(record("Buyer", { id }));
const order = (id) => text(record("Order", { id }));
const FOLDERS = {
  "old/order.avsc": ORDER,
  "old/buyer.avsc": buyer("long"),
  "new/order.avsc": ORDER,
  "new/buyer.avsc": buyer("boolean"),
};
const IMPORT = "import --workspace w.json --by platform";
const saved = (cwd) => new Workspace(readFileSync(join(cwd, "w.json"), "utf8"));

test("a version finds its types in its own folder", async () => {
  const { run } = folderWith(FOLDERS);
  for (const references of ["", " --ref new/buyer.avsc", " --ref old/buyer.avsc"]) {
    const { status, out } = run(`check old/order.avsc new/order.avsc${references}`);
    assert.equal(status, 1, references);
    assert.match(out, /new\/buyer.avsc:1:\d+: breaks \[type-mismatch\]: `buyer.id`/);
  }
  const link = run("link old/order.avsc new/order.avsc --ref new/buyer.avsc").out;
  assert.equal(evaluate(await fromLink(link)).verdict, "breaks");
  assert.equal(run("decode old/order.avsc --reader new/order.avsc --ref new/buyer.avsc", "00").status, 1);
});

test("--ref serves an older version only beside the candidate, and --old-ref always", () => {
  const { run } = folderWith({
    ...FOLDERS,
    "alone/order.avsc": ORDER,
    "new/previous.avsc": ORDER,
    "old/copy.avsc": buyer("int"),
  });
  for (const old of ["alone", "old"]) {
    const { status, err } = run(`check ${old}/order.avsc new/order.avsc --ref new/buyer.avsc`);
    assert.equal(status, 2);
    assert.match(err, /Buyer.*--old-ref/);
  }
  const beside = "check new/previous.avsc new/order.avsc --ref new/buyer.avsc";
  assert.match(run(beside).out, /passes\. Old and new both use new\/buyer.avsc/);
  assert.equal(run(`${beside} --old-ref old/buyer.avsc`).status, 1);
});

test("check and import keep the order given, unless it is the shell's", () => {
  const dated = ["order-31-12-2025.avsc", "order-02-01-2026.avsc"];
  const { run } = folderWith({
    "v1.avsc": order("int"),
    "v9.avsc": order("long"),
    "v10.avsc": order("string"),
    [dated[0]]: order("int"),
    [dated[1]]: order("long"),
  });
  const checked = run("check v1.avsc v10.avsc v9.avsc");
  assert.match(checked.out, /v10.avsc under BACKWARD: fails.*order of the numbers/);
  assert.match(run("check v9.avsc v1.avsc").out, /v1.avsc under BACKWARD: fails\.$/m);
  assert.equal(run(`check ${dated.join(" ")}`).status, 0);
  assert.match(
    run(`${IMPORT} ${dated.join(" ")}`).out,
    /2025.avsc is version 1, order-02-01-2026.avsc is version 2/,
  );
  assert.match(run(`${IMPORT} v1.avsc v10.avsc v9.avsc`).out, /order of the numbers.*v10.avsc is version 3/s);
});

test("each imported file takes its references from its own folder", () => {
  const { run, cwd } = folderWith(FOLDERS);
  assert.equal(run(`${IMPORT} old/buyer.avsc old/order.avsc new/buyer.avsc new/order.avsc`).status, 0);
  const { versions } = saved(cwd).subject("Order");
  assert.deepEqual(
    versions.map(({ references }) => references),
    [1, 2].map((version) => [{ name: "Buyer", subject: "Buyer", version }]),
  );
  assert.equal(saved(cwd).matrix("Order", [2], [1])[0][0].verdict, "breaks");
});

test("an import fails for a file that it cannot take", () => {
  const replies = {
    "empty.json": "",
    "list.json": "[]",
    "page.json": "<html>401</html>",
    "denied.json": '{"message":"No"}',
    "subjects.json": '["orders-value"]',
  };
  const { run, cwd } = folderWith({
    ...replies,
    ...FOLDERS,
    "config.json": '{"compatibilityLevel":"FULL"}',
    "order.avsc": ORDER,
  });
  for (const name of Object.keys(replies)) {
    const { status, err } = run(`${IMPORT} ${name} config.json`);
    assert.deepEqual([status, err.includes(name)], [2, true], name);
  }
  assert.throws(() => saved(cwd), /ENOENT/);
  const { status, out } = run(`${IMPORT} old/buyer.avsc new/buyer.avsc order.avsc`);
  assert.equal(status, 2);
  assert.match(out, /Skipped order.avsc.*old\/buyer.avsc.*new\/buyer.avsc/);
});

test("a misspelt subject is announced, and passes no check", () => {
  const { run } = folderWith({ "order.avsc": order("long") });
  run(`${IMPORT} order.avsc`);
  assert.match(
    run("set --workspace w.json --by platform --subject Ordr --level FULL").out,
    /new subject.*Did you mean `Order`/,
  );
  const { status, err } = run("check --workspace w.json --subject Ordr order.avsc");
  assert.deepEqual([status, /has no versions/.test(err)], [2, true]);
});

test("check fails for what the registry's parser refuses, and passes a type that is defined twice alike", () => {
  const twice = record("Order", {
    id: "long",
    a: { of: ["null", record("P", {})], default: null },
    b: { of: ["null", record("P", {}, { doc: "Again" })], default: null },
  });
  const { run } = folderWith({
    "old.avsc": order("long"),
    "noted.avsc": `${order("long")} // Mine`,
    "twice.avsc": text(twice),
  });
  for (const level of ["BACKWARD", "NONE"])
    assert.equal(run(`check old.avsc noted.avsc --level ${level}`).status, 1);
  assert.equal(run("check old.avsc twice.avsc").status, 0);
});

test("a changed type beside the candidate counts against a workspace too", () => {
  const { run } = folderWith({ ...FOLDERS, "alone/order.avsc": ORDER });
  run(`${IMPORT} old/buyer.avsc old/order.avsc`);
  const status = (folder) => run(`check --workspace w.json --subject Order ${folder}/order.avsc`).status;
  assert.deepEqual(["old", "alone", "new"].map(status), [0, 0, 1]);
});

test("one older version's --old-ref does not replace another's own types", () => {
  const { run } = folderWith({ ...FOLDERS, "mid/order.avsc": ORDER, "mid/buyer.avsc": buyer("boolean") });
  const check =
    "check --level BACKWARD_TRANSITIVE old/order.avsc mid/order.avsc new/order.avsc --old-ref mid/buyer.avsc";
  assert.deepEqual([run(check).status, run(`${check} --old-ref old/buyer.avsc`).status], [1, 1]);
});

test("a broken file beside a version is named, as is an order that looks like a shell's", () => {
  const { run } = folderWith({
    ...FOLDERS,
    "new/buyer.avsc": "{,}",
    "1.10.0.avsc": '"int"',
    "1.9.1.avsc": '"int"',
  });
  assert.match(run("check old/order.avsc new/order.avsc").err, /^new\/buyer.avsc:1:2: error/m);
  assert.match(run("check 1.10.0.avsc 1.9.1.avsc").out, /1.10.0.avsc older than 1.9.1.avsc/);
});

test("an import says when its last file goes back to an earlier version", () => {
  const { run } = folderWith({ "v1.avsc": order("int"), "v2.avsc": order("long"), "v3.avsc": order("int") });
  const { out, err } = run(`${IMPORT} v1.avsc v2.avsc v3.avsc`);
  assert.match(out + err, /v3\.avsc goes back to version 1.*version 2 of `Order` still comes after it/);
});
