import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate, fromLink, toCaseFile, toLink } from "avro-playground";
import { folderWith, MAIN } from "./run-command.js";
import { dataFile, record } from "./support.js";

const pretty = (type) => JSON.stringify(type, null, 2);
const order = (fields) => pretty(record("Order", fields));
const FILES = {
  "v1.avsc": order({ id: "long", total: "long" }),
  "adds.avsc": order({ id: "long", total: "long", discount: { of: "int", default: 0 } }),
  "removes.avsc": order({ id: "long" }),
  "breaks.avsc": order({ id: "long", total: "long", region: "string" }),
  "lossy.avsc": order({ id: "double", total: "long" }),
  "retypes.avsc": order({ id: "long", total: { of: "string", default: "" } }),
  "typo.avsc": order({ id: "lng", total: "strng" }),
  "uses.avsc": order({ at: "Address" }),
  "address1.avsc": pretty(record("Address", {})),
  "address2.avsc": pretty(record("Address", { zip: "string" })),
  "sly.avsc": pretty({ type: "enum", name: "E", symbols: ["A"], "x\n::error::\u001b[2J": 1 }),
  "plain.avsc": pretty({ type: "enum", name: "E", symbols: ["A"] }),
  "utf16.avsc": Buffer.from('\ufeff"int"', "utf16le"),
  "case.json": toCaseFile({ writer: '"long"', reader: '"int"' }),
  "codec.avro": readFileSync(dataFile("codecs/deflate.avro")),
};
const { run, cwd } = folderWith(FILES);
const RECORD = '{"id":9007199254740993,"total":1}';

function assertExit(args, status, pattern, input) {
  const result = run(args, input);
  assert.equal(result.status, status, `${args}: ${result.out}${result.err}`);
  assert.match(result.out + result.err, pattern);
  return result;
}

test("every command has help, and bad usage exits 2", () => {
  for (const [, name] of run("--help").out.matchAll(/^ {2}(\w+)/gm))
    assertExit(`${name} --help`, 0, new RegExp(`avro-playground ${name} `));
  assertExit("nonsense", 2, /no command/);
  assertExit("cat --nonsense", 2, /Unknown option/);
  assertExit("encode", 2, /Wrong number/);
  assertExit("check v1.avsc adds.avsc --level SIDEWAYS", 2, /one of: NONE/);
});

test("bad input is refused with its file and line", () => {
  assertExit(
    "fingerprint typo.avsc",
    2,
    /^typo\.avsc:7:15: error: .*`long`\?\ntypo\.avsc:11:15: error: .*`string`\?/,
  );
  assertExit("fingerprint uses.avsc", 2, /option for that is --ref/);
  assertExit("fingerprint gone.avsc", 2, /gone\.avsc: There is no such file/);
  assertExit("fingerprint utf16.avsc", 2, /not UTF-8/);
  assertExit("encode v1.avsc", 2, /^<stdin>:2:9: error: total: Expected/, '{"id":1,\n"total":"x"}');
  assertExit("decode v1.avsc", 2, /total: The input ends at offset 1/, Buffer.of(2));
  assertExit("cat v1.avsc", 2, /JSON text, not an Avro container/);
});

test("encode, decode and fingerprint", () => {
  assertExit("encode v1.avsc --to hex", 0, /^828080808080802002\n$/, RECORD);
  for (const flags of [
    "",
    " --to base64",
    " --to hex --framing confluent --id 7",
    " --framing single-object",
  ]) {
    assert.equal(
      run("decode v1.avsc --reader adds.avsc", run(`encode v1.avsc${flags}`, RECORD).bytes).out,
      '{"id":9007199254740993,"total":1,"discount":0}\n',
    );
  }
  assertExit("decode v1.avsc --reader breaks.avsc", 1, /region/, "0202");
  assert.equal(
    assertExit("decode v1.avsc", 2, /<stdin>:2: error/, "0204\n80\n0608\n").out,
    '{"id":1,"total":2}\n{"id":3,"total":4}\n',
  );
  assertExit("decode v1.avsc", 0, /warning: This is printable text/, "x~");
  assertExit("decode v1.avsc", 2, /both as raw bytes and as text/, "02");
  assertExit("fingerprint", 0, /^b71df49344e154d0\n$/, '"long"');
});

test("cat streams, stops quietly when the pipe closes, and exits 2 on damage", () => {
  assert.equal(run("cat", FILES["codec.avro"]).out.split("\n").length, 51);
  const damaged = assertExit(
    "cat -",
    2,
    /Skipped bytes \d+ to \d+/,
    Buffer.from(FILES["codec.avro"]).fill(0xff, 1000, 1100),
  );
  assert.ok(damaged.out.split("\n").length > 10);
  const file = run("encode v1.avsc --container --codec snappy", `${RECORD}\n`.repeat(100_000)).bytes;
  const { cwd } = folderWith({ "big.avro": file });
  assert.equal(
    execSync(`"${process.execPath}" "${MAIN}" cat big.avro 2>&1 | head -1`, { cwd, encoding: "utf8" }),
    `${RECORD}\n`,
  );
  assertExit("cat --reader breaks.avsc", 1, /cannot read 100000 records/, file);
});

test("check: the finding, its place, a witness, a fix and a link", async () => {
  assertExit("check v1.avsc adds.avsc", 0, /passes/);
  const { out } = assertExit(
    "check v1.avsc breaks.avsc --site https://example.com/p/",
    1,
    /^breaks\.avsc:13:5: breaks \[missing-default\]: `region`.*\n +change: .*\n +witness: \{.*\n +fix: /m,
  );
  const report = evaluate(await fromLink(/https:\/\/example\.com\/p\/#\S+/.exec(out)[0]));
  assert.equal(report.problems[0].kind, "resolution");
  assert.doesNotMatch(run("check v1.avsc breaks.avsc").out, /http/);
  assertExit("check v1.avsc typo.avsc", 2, /typo\.avsc:7/);
  assertExit(
    "check uses.avsc uses.avsc --old-ref address1.avsc --ref address2.avsc",
    1,
    /^address2\.avsc:5:5: breaks/m,
  );
});

test("check: levels, losses and formats", () => {
  assertExit("check v1.avsc removes.avsc", 0, /passes/);
  assertExit("check --level full v1.avsc removes.avsc", 1, /v1\.avsc reading what removes\.avsc wrote/);
  assertExit("check --level BACKWARD v1.avsc removes.avsc retypes.avsc", 0, /passes/);
  assertExit("check --level BACKWARD_TRANSITIVE v1.avsc removes.avsc retypes.avsc", 1, /what v1\.avsc wrote/);
  assertExit("check v1.avsc lossy.avsc", 1, /--allow precision-loss/);
  assertExit("check v1.avsc lossy.avsc --allow precision-loss", 0, /loses \(allowed\)/);
  assertExit("check v1.avsc breaks.avsc --allow missing-default", 2, /deliberate loss/);
  const { ok, comparisons } = JSON.parse(run("check v1.avsc breaks.avsc --format json").out);
  assert.deepEqual(
    [ok, comparisons[0].findings[0].line, comparisons[0].registry.errors[0].location],
    [false, 13, "/fields/2"],
  );
  assertExit(
    "check v1.avsc breaks.avsc --format github",
    1,
    /^::error file=breaks\.avsc,line=13,col=5,title=missing-default::.*%0Awitness/,
  );
  for (const format of ["text", "github"]) {
    const { out } = assertExit(`check plain.avsc sly.avsc --format ${format}`, 0, /properties-differ/);
    assert.ok(!/^::error/m.test(out) && !out.includes("\u001b"));
  }
});

test("check takes a link or a case file, and link makes one", async () => {
  assertExit("check case.json", 1, /type-mismatch/);
  assertExit(["check", await toLink({ writer: '"int"', reader: '"long"', record: "1" })], 0, /passes/);
  assertExit(["check", await toLink({ writer: '"int"', record: "true" })], 2, /record:1:1: error/);
  const link = run("link v1.avsc adds.avsc - --site https://example.com/", RECORD).out.trim();
  assert.deepEqual(await fromLink(link), {
    writer: FILES["v1.avsc"],
    reader: FILES["adds.avsc"],
    record: RECORD,
  });
});

test("a workspace: CI fails for finance, a script proposes and a person decides", async () => {
  const on = (words) => `${words} --workspace w.json`;
  assertExit(on("import v1.avsc --by ci"), 0, /1 version/);
  assertExit(on("consumer finance --subject Order --version 1 --by finance"), 0, /version 1/);
  assertExit(on("set --subject Order --owner platform --by platform"), 0, /owner/);
  assertExit(on("check adds.avsc --subject Order"), 0, /passes/);
  assertExit(on("check removes.avsc --subject Order"), 1, /BACKWARD allows it, but it would stop `finance`/);
  assertExit(on("check removes.avsc --subject Ordr"), 2, /Did you mean `Order`/);
  assert.equal(
    JSON.parse(run(on("propose adds.avsc --subject Order --by agent --reason discounts --format json")).out)
      .proposal,
    1,
  );
  assertExit(on("propose removes.avsc --subject Order --by agent --reason tidy"), 1, /finance/);
  const before = readFileSync(join(cwd, "w.json"), "utf8");
  assertExit(on("approve 1 --by agent"), 2, /owned by platform/);
  assert.equal(readFileSync(join(cwd, "w.json"), "utf8"), before);
  assertExit(on("approve 1 --by platform"), 0, /now version 2/);
  assertExit(on("log --subject Order --field discount"), 0, /agent proposed it.*platform approved it/);
  const together = ["a", "b", "c", "d"].map((name) =>
    once(
      spawn(process.execPath, [MAIN, ...on(`consumer ${name} --subject Order --latest --by x`).split(" ")], {
        cwd,
      }),
      "exit",
    ),
  );
  await Promise.all(together);
  assert.equal(JSON.parse(run(on("log --format json")).out).filter(({ who }) => who === "x").length, 4);
});

test("a workspace: CI fails for a rollback that would stop a consumer", () => {
  const { run } = folderWith({ ...FILES, "needs.avsc": order({ discount: "int" }) });
  const on = (words) => run(`${words} --workspace w.json`);
  on("import v1.avsc adds.avsc --by ci");
  on("consumer finance --subject Order --schema needs.avsc --by finance");
  assert.equal(on("check adds.avsc --subject Order").status, 0);
  const { status, out } = on("check v1.avsc --subject Order");
  assert.equal(status, 1);
  assert.match(out, /already version 1.*would stop `finance`/);
});

test("serve gives the site on the loopback address, and nothing outside it", async (context) => {
  const server = spawn(process.execPath, [MAIN, "serve", "--port", "0"]);
  context.after(() => server.kill());
  const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  assert.match(await (await fetch(address)).text(), /<title>Avro Playground/);
  assert.equal((await fetch(`${address}..%2f..%2fpackage.json`)).status, 404);
  assertExit(`serve --port ${new URL(address).port}`, 2, /in use/);
});
