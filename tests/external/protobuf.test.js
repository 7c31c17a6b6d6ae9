// Generated pairs against protoc and Google's Python runtime. PROTOBUF_PAIRS asks for more of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Resolver, roundTrip, Schema } from "avro-playground";
import { random } from "../library/generators.js";
import { evolveProto, protoText, randomProto, randomRecord } from "../library/protobuf-generator.js";
import { assertSameValue, compared, worstOf } from "../library/protobuf-support.js";
import { bytes, eachRow, hex } from "../library/support.js";
import { python } from "./shared.js";

const PAIRS = Number(process.env.PROTOBUF_PAIRS ?? 1000);
const BATCH = 1000;
const root = "Order";
/** These put a value under another name, which Python cannot tell from a rename. */
const BY_NAME = ["number-reused"];

function generated(seed) {
  const rng = random(seed);
  const old = randomProto(rng);
  const protos = [old, evolveProto(rng, old)];
  if (rng.chance(0.5)) protos.reverse();
  const [writer, reader] = protos.map((proto) => protoText(proto, `case${seed}`));
  const { findings } = compared(writer, reader);
  const grave = findings
    .filter(({ severity }) => severity !== "note")
    .map(({ rule, severity, message, witness }) => ({ rule, severity, message, witness }));
  const examples = [0, 1, 2].map(() => ({ record: JSON.stringify(randomRecord(rng, protos[0])) }));
  examples.push(...grave.flatMap((finding) => (finding.witness ? { record: finding.witness, finding } : [])));
  const schema = Schema.parse(writer, { root });
  const records = examples.map(({ record }) => [record, hex(schema.encode(record))]);
  return { id: seed, writer, reader, grave, examples, records };
}

function assertAgrees({ writer, reader, grave, examples, records, answers }) {
  const [worst, [written, read]] = [
    worstOf(grave),
    [writer, reader].map((text) => Schema.parse(text, { root })),
  ];
  const resolver = new Resolver(written, read);
  assert.deepEqual(
    grave.filter(({ witness }) => !witness).map(({ message }) => message),
    [],
    `${writer}\n${reader}`,
  );
  for (const [index, { record, finding }] of examples.entries()) {
    const [answer, own] = [answers[index], records[index][1]];
    try {
      // Python sorts a map's entries, which moves bytes but changes none.
      assert.ok(answer.isSameMessage && own.length === answer.hex.length, `${own} is not ${answer.hex}`);
      if (!/map<|Struct/.test(writer)) assert.equal(own, answer.hex);
      if (answer.fails) assert.throws(() => resolver.decode(bytes(own)), { kind: "resolution" });
      else assert.ok(resolver.decode(bytes(own)));
      if (answer.resolved) assertSameValue(resolver.decode(bytes(own)), answer.resolved);
      if (answer.returned && index === 0)
        assertSameValue(roundTrip({ writer, reader, root, record }).json, answer.returned);
      assert.ok(!answer.fails || worst === "breaks", "It fails with no break.");
      assert.ok(!answer.isChanged || worst !== "safe", "It changes with no alarm.");
      if (finding?.severity === "breaks") assert.ok(answer.fails, "The witness does not fail.");
      else if (finding && !BY_NAME.includes(finding.rule))
        assert.ok(answer.fails || answer.isChanged, "The witness does not change.");
    } catch (error) {
      throw new Error(`${error.message}\n${finding?.message ?? ""}\n${record}\n${writer}\n${reader}`);
    }
  }
}

test(`on ${PAIRS} pairs we agree with Google's runtime, each witness shows its finding, and no change goes unseen`, (t) => {
  const [cases, rules] = [[], new Map()];
  while (cases.length < PAIRS) {
    const batch = Array.from({ length: Math.min(BATCH, PAIRS - cases.length) }, (_, index) =>
      generated(cases.length + index),
    );
    const answers = python("protobuf_runtime.py", [], JSON.stringify(batch, ["writer", "reader", "records"]));
    cases.push(...batch.map((each, index) => ({ ...each, answers: answers[index] })));
  }
  eachRow(cases, assertAgrees);
  for (const { rule } of cases.flatMap(({ grave }) => grave)) rules.set(rule, (rules.get(rule) ?? 0) + 1);
  t.diagnostic(JSON.stringify(Object.fromEntries(rules)));
  assert.equal(rules.size, 13);
});
