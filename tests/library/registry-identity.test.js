// A schema's GUID, and what a workspace knows without reading its own sentences.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, Schema, Workspace } from "avro-playground";
import { hex, record, text } from "./support.js";

const BY = { who: "platform", why: "a test" };

test("a GUID is the MD5 of the text that Avro Java 1.12.1 prints", () => {
  for (const [digest, source] of [
    [
      "c9a720d74798f708aeeff32151c39119",
      `{"type":"record","name":"R","fields":[{"name":"a","type":"double","default":0.00},{"name":"b","type":"float","default":1e3},{"name":"c","type":"double","default":1},{"name":"d","type":"double","default":"NaN"}]}`,
    ],
    [
      "86c714573729939a27c8df2c55e38fef",
      String.raw`{"fields":[{"aliases":["x","x"],"z":1.50,"order":"descending","default":"\u000f\u0008\/é","doc":"a\tb","type":"bytes","name":"a"}],"aliases":["o.Old","n.Older"],"p":null,"doc":null,"name":"n.R","type":"error"}`,
    ],
    [
      "64f44c7e24c692501d28d9a5b9911ac0",
      `{"type":"array","items":{"type":"int","doc":"dropped"},"default":[],"big":1e21,"small":0.00001}`,
    ],
    [
      "6d0fa4199a18bd952758a6d0016a8f1c",
      `{"type":"record","name":"R","fields":[{"name":"a","type":"double","default":"1.50"},{"name":"m","type":{"type":"map","values":"long"},"default":{"k":1,"j":-0,"k":2},"order":"ASCENDING","aliases":[]}]}`,
    ],
    [
      "91b4d8c80e0e46954606fa104e385370",
      `{"type":"enum","name":"E","namespace":"","symbols":["A"],"x":{"b":1,"a":2},"default":"A","doc":""}`,
    ],
  ]) {
    const header = Schema.parse(source, { lenient: true }).frame(new Uint8Array(), {
      framing: "confluent-guid",
    });
    assert.equal(hex(header), `01${digest}`, source);
  }
});

test("an import keeps a reply's own GUID", () => {
  const [workspace, guid] = [new Workspace(), "00112233-4455-6677-8899-aabbccddeeff"];
  const files = [
    { name: "reply", text: JSON.stringify({ subject: "s", version: 1, id: 9, guid, schema: '"int"' }) },
  ];
  workspace.apply({ type: "import", files, level: "NONE", mode: "READWRITE" }, BY);
  const [found] = new Workspace(workspace.toText()).writersOf(`01${guid.replaceAll("-", "")}02`);
  assert.deepEqual([found.id, evaluate(found.case).resolved], [9, "1"]);
});

test("a version that was erased and then imported is not credited to its first author, in either format", () => {
  const workspace = new Workspace();
  const schema = text(record("R", { a: "int" }));
  workspace.apply({ type: "register", subject: "R", draft: { schema } }, BY);
  for (const permanent of [false, true])
    workspace.apply({ type: "delete", subject: "R", version: 1, permanent }, BY);
  workspace.apply({ type: "import", files: [{ name: "r.avsc", text: schema }] }, BY);
  const file = JSON.parse(workspace.toText());
  const reworded = { ...file, log: file.log.map((entry) => ({ ...entry, what: "Other words." })) };
  const older = { ...file, version: 1, log: file.log.map(({ event, ...entry }) => entry) };
  const actionsIn = (stored) =>
    new Workspace(JSON.stringify(stored)).fieldHistory("R", "a")[0].log.map(({ action }) => action);
  assert.deepEqual([reworded, older].map(actionsIn), [["imported"], []]);
});

test("an import judges each new version against those before it, and keeps them all", () => {
  const workspace = new Workspace();
  workspace.apply({ type: "register", subject: "a", draft: { schema: '"int"' } }, BY);
  const entries = ["long", "string", "bytes"].map((type, index) => ({
    subject: "a",
    version: index + 2,
    id: index + 2,
    schema: text(type),
  }));
  const files = [{ name: "schemas.json", text: text(entries) }];
  const { harmful, notes } = workspace.apply(
    { type: "import", files, level: "BACKWARD", mode: "READONLY" },
    BY,
  );
  assert.deepEqual([harmful, notes[0]], [1, "Version 3 of `a` breaks BACKWARD against version 2."]);
  assert.deepEqual(
    workspace.subject("a").versions.map(({ version }) => version),
    [1, 2, 3, 4],
  );
  assert.equal(workspace.log("a").at(-1).what, "Imported versions 2, 3 and 4 of `a`.");
});

test("only an empty subject can be removed, and a time keeps its zone", () => {
  const workspace = new Workspace();
  const remove = () => workspace.apply({ type: "remove-subject", subject: "a" }, BY);
  workspace.apply(
    { type: "propose", subject: "a", draft: { schema: '"int"' } },
    { ...BY, why: "First", at: "2026-03-01T23:30:15-05:00" },
  );
  assert.throws(remove, /pending proposals/);
  workspace.apply({ type: "approve", proposal: 1 }, BY);
  for (const permanent of [false, true]) {
    assert.throws(remove, /has versions/);
    workspace.apply({ type: "delete", subject: "a", version: 1, permanent }, BY);
  }
  remove();
  assert.deepEqual(
    [workspace.overview().subjects, workspace.log()[0].when],
    [[], "2026-03-01 23:30 UTC-05:00"],
  );
});

test("an import that fills a gap says if the version after it now breaks the level", () => {
  const workspace = new Workspace();
  const take = (...versions) => {
    const entries = versions.map(([version, type]) => ({
      subject: "a",
      version,
      id: version,
      schema: text(type),
    }));
    const files = [{ name: "schemas.json", text: text(entries) }];
    return workspace.apply({ type: "import", files, level: "BACKWARD", mode: "READWRITE" }, BY);
  };
  take([1, "int"], [3, "long"], [4, "string"]);
  const { harmful, notes } = take([2, "double"]);
  assert.deepEqual([harmful, notes[0]], [1, "Version 3 of `a` breaks BACKWARD against version 2."]);
});
