import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { evaluate, Workspace } from "avro-playground";
import { ADDS, order, REMOVES, rehearsal, V1, withDefault } from "./rehearsal.js";
import { assertRefused, dataFile, hex, record, schema, text } from "./support.js";

test("the same schema gets the same id, and a live version is returned as it is", () => {
  const { register, act } = rehearsal();
  const numbers = (subject, schema) =>
    ((outcome) => [outcome.version, outcome.id])(register(subject, schema));
  assert.deepEqual(
    [
      numbers("a", V1),
      numbers("a", ADDS),
      numbers("b", `// spaced\n${JSON.stringify(JSON.parse(ADDS), null, 2)}`),
    ],
    [
      [1, 1],
      [2, 2],
      [1, 2],
    ],
  );
  assert.deepEqual(numbers("a", text({ ...JSON.parse(ADDS), doc: "new" })), [3, 3]);
  assert.deepEqual(numbers(":.staging:a", ADDS), [1, 1]);
  act("set-mode", { mode: "READONLY" });
  assert.deepEqual(numbers("a", V1), [1, 1]);
});

test("deleting: soft, then for good, and never while in use", () => {
  const { workspace, register, act } = rehearsal();
  register("address", text(record("Address", { city: "string" })));
  register("customer", text(record("Customer", { at: "Address" })), [
    { name: "Address", subject: "address", version: -1 },
  ]);
  register("supplier", text(record("Supplier", { at: "Address" })));
  assert.deepEqual(workspace.subject("address").versions[0].usedBy, [
    "customer version 1",
    "supplier version 1",
  ]);
  const remove = (subject, permanent) => act("delete", { subject, version: 1, permanent });
  assertRefused(() => remove("address"), "registry", /used by.*42206/);
  assertRefused(() => remove("customer", true), "registry", /40407/);
  for (const subject of ["customer", "supplier", "address"]) remove(subject);
  assertRefused(() => remove("address", true), "registry", /42206/);
  const again = register("address", text(record("Address", { city: "string" })));
  assert.deepEqual([again.version, again.id], [2, 1]);
  remove("supplier", true);
  const fresh = register("supplier", text(record("Supplier", { at: "Address" })));
  assert.deepEqual([fresh.version, fresh.id], [1, 4]);
});

test("each level compares what it should", () => {
  const history = [order({ a: "string" }), order({ b: withDefault("int", 0) })];
  const candidates = {
    "breaks backward with v1": order({ a: withDefault("int", 0), b: withDefault("int", 0) }),
    "breaks backward": order({ a: "string", c: "int" }),
    "breaks forward": order({ a: withDefault("string", ""), b: withDefault("long", 0) }),
    "breaks forward with v1": order({ c: withDefault("boolean", true) }),
  };
  for (const [level, expected] of Object.entries({
    NONE: "yyyy",
    BACKWARD: "ynyy",
    BACKWARD_TRANSITIVE: "nnyy",
    FORWARD: "yyny",
    FORWARD_TRANSITIVE: "nynn",
    FULL: "ynny",
    FULL_TRANSITIVE: "nnnn",
  })) {
    const { workspace, register, act } = rehearsal();
    for (const schema of history) register("s", schema);
    act("set-level", { level });
    assert.equal(
      Object.values(candidates)
        .map((schema) => (workspace.review("s", { schema }).registry.errorCode ? "n" : "y"))
        .join(""),
      expected,
      level,
    );
  }
});

test("every failing version is reported, beside the registry's own answer", () => {
  const { workspace, register, act } = rehearsal();
  for (const schema of [V1, ADDS]) register("s", schema);
  act("set-level", { scope: "s", level: "BACKWARD_TRANSITIVE" });
  const review = workspace.review("s", { schema: order({ id: "int" }) });
  assert.deepEqual(
    [review.judgement, review.versions.map(({ version }) => version), review.registry.errorCode],
    ["refused", [2, 1], 40901],
  );
  assert.match(review.registry.message, /version 2 .*TYPE_MISMATCH at \/fields\/0\/type/);
  assert.deepEqual(
    workspace
      .matrix("s", [1, 2], [1, 2])
      .flat()
      .map(({ verdict }) => verdict),
    ["reads", "reads", "reads", "reads"],
  );
  assert.deepEqual(
    workspace.diff("s", 1, 2).map(({ change, effects }) => [change.kind, change.path, effects[0].words]),
    [["added", "discount", "takes the default"]],
  );
  assert.equal(evaluate(workspace.caseOf("s", 2, 1)).resolved, '{"id":1042,"total":4999,"discount":0}');
});

test("a new schema is parsed as strictly as the registry does", () => {
  const { workspace } = rehearsal();
  const code = (fields) => workspace.review("s", { schema: order(fields) }).registry.errorCode;
  assert.deepEqual(
    [code({ a: withDefault("string", null) }), code({ é: "int" }), code({ a: withDefault("int", "1") })],
    [42201, 42201, 42201],
  );
  assert.deepEqual(
    [
      code({ a: withDefault("double", "1.5") }),
      code({ a: withDefault({ type: "enum", name: "E", symbols: ["A"] }, "B") }),
    ],
    [undefined, undefined],
  );
});

test("a subject's level overrides the registry's", () => {
  const { act, inForce } = rehearsal();
  act("set-level", { scope: "user-events", level: "FULL" });
  assert.deepEqual([inForce("other").level, inForce("other").levelFrom], ["BACKWARD", "the default"]);
  act("set-level", { level: "FORWARD" });
  assert.deepEqual(
    ["user-events", "other"].map(inForce).map(({ level, levelFrom }) => [level, levelFrom]),
    [
      ["FULL", "the subject"],
      ["FORWARD", "the registry"],
    ],
  );
});

test("a READONLY subject is frozen in a READWRITE registry", () => {
  const { act, register } = rehearsal();
  register("production-config", V1);
  act("set-mode", { scope: "production-config", mode: "READONLY" });
  assert.equal(register("production-config", ADDS).review.registry.errorCode, 42205);
  assertRefused(() => act("set-level", { scope: "production-config", level: "NONE" }), "registry", /42205/);
  assertRefused(() => act("delete", { subject: "production-config", version: 1 }), "registry", /42205/);
  assert.equal(register("other", ADDS).refused, false);
});

test("a READONLY registry creates no subject, yet a READWRITE one takes versions", () => {
  const { act, register } = rehearsal();
  register("staging-config", V1);
  act("set-mode", { scope: "staging-config", mode: "READWRITE" });
  act("set-mode", { mode: "READONLY" });
  assert.deepEqual([register("new", V1).refused, register("staging-config", ADDS).version], [true, 2]);
});

test("Confluent and Google differ on named contexts", () => {
  const { act, inForce } = rehearsal();
  act("set-level", { level: "FULL" });
  assert.equal(inForce(":.eu:s").level, "BACKWARD");
  act("set-level", { scope: ":.__GLOBAL:", level: "FORWARD" });
  assert.deepEqual([inForce(":.eu:s").level, inForce(":.:s").level], ["FORWARD", "FULL"]);
  act("set-level", { scope: ":.eu:", level: "NONE" });
  assert.deepEqual([inForce(":.eu:s").level, inForce(":.eu:s").levelFrom], ["NONE", "the context .eu"]);
  act("set-flavour", { flavour: "google" });
  assert.equal(inForce(":.eu:s").level, "FULL");
});

test("what happens to a producer", () => {
  const { workspace, register } = rehearsal();
  for (const schema of [V1, ADDS]) register("s", schema);
  const breaking = order({ id: "string" });
  for (const [schema, settings, expected] of [
    [V1, {}, "existing 1"],
    [REMOVES, { useLatest: true }, "new-version 3"],
    [breaking, {}, "error 40901"],
    [V1, { autoRegister: false }, "existing 1"],
    [REMOVES, { autoRegister: false }, "error 40403"],
    [V1, { autoRegister: false, useLatest: true }, "latest 2"],
    [breaking, { autoRegister: false, useLatest: true }, "error undefined"],
    [V1, { autoRegister: false, subject: "none" }, "error 40401"],
  ]) {
    const { outcome, id, errorCode } = workspace.produce({ subject: "s", draft: { schema }, ...settings });
    assert.equal(`${outcome} ${id ?? errorCode}`, expected);
  }
});

test("a change that would stop a consumer is refused by name, though the level allows it", () => {
  for (const reads of [{ version: 1 }, { draft: { schema: order({ total: "long" }) } }]) {
    const { workspace, register, act } = rehearsal();
    register("Order", V1);
    act("set-consumer", { subject: "Order", name: "finance", ...reads });
    const { refused, review } = act("propose", { subject: "Order", draft: { schema: REMOVES } });
    assert.deepEqual(
      [refused, review.registry.errorCode, review.summary],
      [true, undefined, "Refused: BACKWARD allows it, but it would stop `finance`."],
    );
    assertRefused(() => act("approve", { proposal: 1 }), "registry", /refused already/);
    assert.equal(workspace.subject("Order").versions.length, 1);
  }
  const { register, act } = rehearsal();
  for (const schema of [order({ a: "string" }), V1.replaceAll('"long"}', '"long","default":0}')])
    register("s", schema);
  act("set-consumer", { subject: "s", name: "audit" });
  assert.match(register("s", order({ a: withDefault("int", 0) })).message, /would stop `audit`/);
});

test("only the owner's approval makes a version, and the checks run again then", () => {
  const { workspace, register, act } = rehearsal();
  register("Order", V1);
  act("set-owner", { subject: "Order", owner: "platform" });
  assertRefused(() => register("Order", ADDS), "registry", /must be proposed/);
  for (const schema of [ADDS, REMOVES, order({})])
    assert.equal(act("propose", { subject: "Order", draft: { schema } }).refused, false);
  assertRefused(() => act("approve", { proposal: 1 }), "registry", /owned by platform/);
  assert.equal(act("approve", { proposal: 1 }, "platform").version, 2);
  act("set-consumer", { subject: "Order", name: "finance", version: 1 });
  assert.match(act("approve", { proposal: 2 }, "platform").message, /no longer passes.*`finance`/);
  act("reject", { proposal: 3 }, "platform");
  assert.deepEqual(
    workspace.subject("Order").proposals.map(({ status }) => status),
    ["approved", "refused", "rejected"],
  );
  assert.deepEqual(
    workspace
      .log()
      .slice(-4)
      .map(({ action }) => action),
    ["approved", "consumer", "refused", "rejected"],
  );
  assert.match(
    workspace.fieldHistory("Order", "discount")[0].summary,
    /appeared in version 2: sales proposed it \("because"\), and platform approved it/,
  );
});

test("a loss needs explicit acceptance, once", () => {
  const { register, act } = rehearsal();
  const symbols = (list, rest) => text({ type: "enum", name: "E", symbols: list, default: "A", ...rest });
  register("s", symbols(["A"]));
  act("set-consumer", { subject: "s", name: "finance", version: 1 });
  assert.equal(
    act("propose", { subject: "s", draft: { schema: symbols(["A", "B"]) } }).review.judgement,
    "needs-acceptance",
  );
  assertRefused(() => act("approve", { proposal: 1 }), "registry", /`finance` would lose data/);
  assert.match(
    act("approve", { proposal: 1, acceptLoss: true }).message,
    /accepted that `finance` loses data/,
  );
  assert.equal(register("s", symbols(["A", "B"], { doc: "Only the doc is new" })).version, 3);
  assertRefused(() => register("s", symbols(["A", "B", "C"])), "registry", /would lose data/);
});

test("a registry's list keeps its numbers, and its level and mode are asked for", () => {
  const { workspace, act, register, inForce } = rehearsal();
  const entries = [
    {
      subject: "orders",
      version: 7,
      id: 742,
      schema: order({ a: withDefault("string", null), at: "Address" }),
      references: [{ name: "Address", subject: "z", version: 2 }],
    },
    { subject: "clicks", version: 1, id: 5, schemaType: "JSON", schema: '{"type": "object"}' },
    { subject: "z", version: 2, id: 9, schema: text(record("Address", {})) },
  ];
  const files = [{ name: "schemas.json", text: JSON.stringify(entries) }];
  assertRefused(() => act("import", { files }), "registry", /no compatibility level or mode/);
  assert.deepEqual(workspace.overview().subjects, []);
  const { notes } = act("import", {
    files: [...files, { name: "config", text: '{"compatibilityLevel":"FULL"}' }],
    mode: "READWRITE",
  });
  assert.match(notes[0], /Skipped `clicks`, which is JSON/);
  assert.deepEqual([inForce("orders").level, register("new", V1).id], ["FULL", 743]);
  assert.equal(evaluate(workspace.writersOf("00000002e60261")[0].case).resolved, '{"a":"a","at":{}}');
  const framed = (framing) => hex(schema(V1).frame(Uint8Array.of(2, 4), { framing }));
  assert.equal(framed("confluent-guid").slice(2, 34), createHash("md5").update(V1).digest("hex"));
  for (const framing of ["single-object", "confluent-guid"])
    assert.equal(workspace.writersOf(framed(framing))[0].subject, "new");
  assertRefused(
    () => workspace.writersOf("000000006302"),
    "registry",
    /schema 99, which is not in this workspace/,
  );
  assertRefused(
    () =>
      act("import", {
        files: [{ name: "x", text: JSON.stringify([{ ...entries[2], subject: "y", schema: '"int"' }]) }],
      }),
    "registry",
    /id 9 belongs to another schema/,
  );
  const thousand = Array.from({ length: 1000 }, (_, index) => ({
    subject: `s${index}`,
    version: 1,
    id: 1000,
    schema: '"int"',
  }));
  assert.match(
    act("import", { files: [{ name: "x", text: JSON.stringify(thousand) }] }).notes[0],
    /exactly 1,000 entries/,
  );
});

test("schema files are imported in any order, with references found by name", () => {
  const { workspace, act } = rehearsal();
  const files = Object.entries({
    "a.avsc": record("A", { b: "n.B" }),
    "b-v10.avsc": record("n.B", { x: "long" }),
    "b-v2.avsc": record("n.B", { x: "int" }),
    "bad.avsc": record("C", { x: "Gone" }),
  });
  const { notes } = act("import", { files: files.map(([name, schema]) => ({ name, text: text(schema) })) });
  assert.deepEqual(workspace.subject("A").versions[0].references, [
    { name: "n.B", subject: "n.B", version: 2 },
  ]);
  assert.match(workspace.subject("n.B").schema, /long/);
  assert.match(notes.join(), /^Skipped bad\.avsc.*`Gone`/);
});

test("a frozen workspace opens whole, as a file and as a link", async () => {
  const frozen = readFileSync(dataFile("frozen/workspace-v1.json"), "utf8");
  const migrated = JSON.parse(frozen);
  migrated.version = 3;
  migrated.log.find(({ action }) => action === "deleted").event = {
    type: "deleted",
    version: 1,
    permanent: false,
  };
  for (const opened of [
    new Workspace(`\ufeff${frozen.replaceAll("\n", "\r\n")}`),
    await Workspace.fromLink(readFileSync(dataFile("frozen/workspace-v1.link"), "utf8")),
    await Workspace.fromLink(await new Workspace(frozen).toLink()),
  ])
    assert.deepEqual(JSON.parse(opened.toText()), migrated);
  const second = readFileSync(dataFile("frozen/workspace-v2.json"), "utf8");
  assert.equal(new Workspace(second).toText(), second.replace('"version": 2', '"version": 3'));
  const third = readFileSync(dataFile("frozen/workspace-v3.json"), "utf8");
  assert.equal(new Workspace(third).toText(), third);
  assert.equal(new Workspace(frozen).reviewProposal(1).judgement, "acceptable");
  for (const [changed, pattern] of [
    [frozen.slice(0, 500), /damaged/],
    [frozen.replace('"version": 1', '"version": 4'), /newer release/],
    [frozen.replace('"owner"', '"ownr"'), /unknown field `ownr`/],
    [frozen.replace('  "log"', '<<<<<<< HEAD\n  "log"'), /merge conflict/],
    ["{}", /not a workspace/],
  ]) {
    assertRefused(() => new Workspace(changed), undefined, pattern);
  }
});

test("files with no numbers in their names become versions in the order given, and the import says so", () => {
  const { act } = rehearsal();
  const files = { "old.avsc": V1, "new.avsc": ADDS, "a.key.avsc": '"string"', "a.value.avsc": '"int"' };
  assert.deepEqual(
    act("import", { files: Object.entries(files).map(([name, text]) => ({ name, text })) }).notes,
    [
      "In `Order`, old.avsc is version 1, new.avsc is version 2.",
      "In `a.key`, a.key.avsc is version 1.",
      "In `a.value`, a.value.avsc is version 1.",
    ],
  );
  act("set-level", { scope: "", level: "FULL" });
  assert.match(
    act("import", { files: [{ name: "config", text: '{"compatibilityLevel":"NONE"}' }] }).message,
    /from FULL to NONE/,
  );
});

test("a subject's level goes with the hard delete of its last version", () => {
  const { act, register, inForce } = rehearsal();
  register("a", V1);
  act("set-level", { scope: "a", level: "NONE" });
  act("delete", { subject: "a", version: 1, permanent: false });
  assert.equal(inForce("a").level, "NONE");
  act("delete", { subject: "a", version: 1, permanent: true });
  assert.equal(inForce("a").level, "BACKWARD");
});

test("a review names a field that a consumer will get only the default for", () => {
  const { workspace, act, register } = rehearsal();
  register("a", ADDS);
  act("set-consumer", { subject: "a", name: "finance", version: 1 });
  const { judgement, summary } = workspace.review("a", { schema: V1 });
  assert.equal(judgement, "acceptable");
  assert.match(summary, /`finance` gets only the default for `discount`/);
});

test("each symbol that newly collapses needs acceptance, however many already do", () => {
  const { workspace, act, register } = rehearsal();
  const symbols = (letters) => text({ type: "enum", name: "E", symbols: [...letters], default: "U" });
  register("a", symbols("UABCDEFGHI"));
  act("set-consumer", { subject: "a", name: "finance", draft: { schema: symbols("U") } });
  assert.equal(workspace.review("a", { schema: symbols("UABCDEFGHJ") }).judgement, "needs-acceptance");
  assert.equal(workspace.review("a", { schema: symbols("UABC") }).judgement, "acceptable");
});
