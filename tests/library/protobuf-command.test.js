// The command and the workspace, given `.proto` files. Bytes follow Protobuf's encoding specification.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluate, Workspace } from "avro-playground";
import { proto3 } from "./protobuf-support.js";
import { folderWith } from "./run-command.js";
import { dataFile, hex } from "./support.js";

const address = (type) => proto3(`message Address {\n  ${type} floor = 1;\n}`);
const order = (fields, rest = "") =>
  proto3(`import "common/address.proto";\nmessage Order {\n  ${fields}\n  Address to = 2;\n}\n${rest}`);
const V1 = { "order.proto": order("int64 cents = 1;"), "common/address.proto": address("int64") };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const { cwd, run } = folderWith({
  ...V1,
  "narrow.proto": order("int32 cents = 1;"),
  "zigzag.proto": order("sint64 cents = 1;"),
  "note.proto": order("int64 cents = 1; string note = 3;"),
  "refund.proto": order("int64 cents = 1;", "message Refund { string reason = 1; }"),
  ...under("old", V1),
  ...under("new", { ...V1, "common/address.proto": address("int32") }),
});

function checked(args) {
  const { status, out, err } = run(`check ${args} --format json`);
  assert.notEqual(status, 2, err);
  const report = JSON.parse(out);
  assert.equal(report.ok, status === 0);
  return report;
}
const failing = ({ findings }) => findings.filter(({ fails }) => fails);

test("`check` of two files fails on a loss or on the registry's refusal, unless that is allowed", () => {
  for (const [args, ok, accepts, rules] of [
    ["order.proto note.proto", true, true, []],
    ["order.proto narrow.proto", false, true, ["narrowed"]],
    ["order.proto narrow.proto --allow narrowed:cents", true, true, []],
    ["order.proto zigzag.proto", false, false, ["sign-changed"]],
  ]) {
    const report = checked(args);
    const [pair] = report.comparisons;
    assert.deepEqual(
      [report.ok, pair.registry.accepts, failing(pair).map(({ rule }) => rule)],
      [ok, accepts, rules],
      args,
    );
  }
  assert.equal(checked("refund.proto order.proto").ok, false);
  assert.equal(checked("refund.proto order.proto --allow registry-refusal").ok, true);
});

test("`check` of a folder tells a change in an imported file once, with the words that allow it", () => {
  const { status, out } = run("check new --base old");
  assert.deepEqual(
    [status, out.match(/^\S+ loses \[.*?\]/gm)],
    [1, ["new/common/address.proto:4:3: loses [narrowed]"]],
  );
  assert.match(out, /reaches: .*order/i);
  assert.equal(checked(`new --base old ${/--allow \S+/.exec(out)[0]}`).ok, true);
  assert.equal(checked("old --base new").ok, true);
});

test("`encode` and `decode` find imports on disk, and follow Confluent's header", () => {
  const message = "08858080801012020803";
  assert.equal(hex(run("encode order.proto", '{"cents":4294967301,"to":{"floor":3}}').bytes), message);
  assert.equal(
    run("decode order.proto --reader narrow.proto", message).out,
    '{"cents":5,"to":{"floor":"3"}}\n',
  );
  const framed = run("encode refund.proto --root Refund --framing confluent --id 7", '{"reason":"hi"}').bytes;
  assert.equal(hex(framed), "000000000702020a026869");
  assert.equal(run("decode refund.proto", framed).out, '{"reason":"hi"}\n');
  for (const [args, input, pattern] of [
    ["encode order.proto", '{"cent":1}', /cent/],
    ["encode order.proto --container", "{}", /Protobuf|\.proto/],
    ["decode order.proto", "08011202", /\bto\b/],
  ]) {
    const { status, out, err } = run(args, input);
    assert.deepEqual([status, out], [2, ""], args);
    assert.match(err, pattern);
  }
});

test("a workspace imports by path, guards a consumer, takes a proposal, and finds a message's schema", () => {
  const act = (args) => run(`${args} --workspace w.json --by platform`).status;
  const subject = "--subject order.proto";
  assert.equal(act("import order.proto common/address.proto"), 0);
  assert.equal(act(`consumer finance --schema narrow.proto ${subject}`), 0);
  assert.equal(act(`propose zigzag.proto ${subject} --reason Smaller`), 1);
  assert.equal(act(`propose note.proto ${subject} --reason Notes`), 0);
  assert.equal(act("approve 2"), 0);

  const workspace = new Workspace(readFileSync(join(cwd, "w.json"), "utf8"));
  const { versions, consumers } = workspace.subject("order.proto");
  const references = [{ name: "common/address.proto", subject: "common/address.proto", version: 1 }];
  assert.deepEqual(
    [...versions, ...consumers].map((each) => each.references),
    [references, references, references],
  );
  // The registry takes a field with a new number, so only the consumer stands in the way.
  const review = workspace.review("order.proto", { schema: order("int64 cents = 4; string note = 3;") });
  assert.deepEqual(
    [review.judgement, review.registry.errorCode, review.consumers.map((it) => [it.consumer, it.verdict])],
    ["needs-acceptance", undefined, [["finance", "loses"]]],
  );
  const [match, ...others] = workspace.writersOf("00 00 00 00 03 00 12 02 08 03 1a 02 68 69");
  assert.deepEqual([match.subject, match.version, others], ["order.proto", 2, []]);
  assert.deepEqual(JSON.parse(evaluate(match.case).resolved), { to: { floor: "3" }, note: "hi" });
});

test("a frozen workspace with Protobuf subjects opens whole", async () => {
  const frozen = readFileSync(dataFile("frozen/workspace-v3-protobuf.json"), "utf8");
  const workspace = new Workspace(frozen);
  assert.equal(workspace.toText(), frozen);
  assert.equal((await Workspace.fromLink(await workspace.toLink())).toText(), frozen);
  const [match] = workspace.writersOf("00 00 00 00 02 00 08 96 01 12 03 0a 01 78");
  assert.deepEqual(JSON.parse(evaluate(match.case).resolved), { cents: "150", to: { city: "x" } });
  assert.deepEqual(
    [2, 3].map((proposal) => workspace.reviewProposal(proposal).judgement),
    ["refused", "acceptable"],
  );
});
