// Which Protobuf messages are compared with which, when they are renamed, moved, extended or packed in an `Any`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkRepository, evaluate, Workspace } from "avro-playground";
import { compared, order, proto2, proto3 } from "./protobuf-support.js";
import { folderWith } from "./run-command.js";
import "./support.js";

const listed = (files) => Object.entries(files).map(([name, text]) => ({ name, text }));
const checked = (old, files) =>
  checkRepository({ files: listed(files), bases: [{ name: "main", files: listed(old) }] });
const failing = (report) =>
  report.comparisons.flatMap(({ findings }) => findings.filter(({ fails }) => fails).map(({ rule }) => rule));

const [WIDE, TEXT] = ["int64", "string"].map((type) => order(`${type} cents = 1;`));
const OTHER = "message Refund { string reason = 1; }";
const EXTENDED = proto2("message A { extensions 100 [verification = UNVERIFIED]; }");
const extension = (type) => proto2(`import "a.proto"; extend A { optional ${type} x = 100; }`);

for (const [name, old, files, rules] of [
  ["a numbered file", { "v1/o.proto": WIDE }, { "v1/o.proto": WIDE, "v2/o.proto": TEXT }, ["wire-type"]],
  [
    "a numbered package, which is a new type",
    { "v1/o.proto": WIDE },
    { "v1/o.proto": WIDE, "v2/o.proto": TEXT.replace("shop", "shop.v2") },
    [],
  ],
  [
    "a new package and folder",
    { "shop/o.proto": WIDE },
    { "sales/o.proto": TEXT.replace("shop", "sales") },
    ["wire-type"],
  ],
  [
    "a message that is renamed beside another",
    { "o.proto": WIDE + OTHER },
    { "o.proto": TEXT.replace("Order", "Purchase") + OTHER },
    ["wire-type"],
  ],
  [
    "a message that goes, and an unlike one that comes",
    { "o.proto": WIDE + OTHER },
    { "o.proto": proto3(`message Note { string text = 1; } ${OTHER}`) },
    [],
  ],
  [
    "an extension in a file of its own",
    { "a.proto": EXTENDED, "x.proto": extension("int64") },
    { "a.proto": EXTENDED, "x.proto": extension("string") },
    ["wire-type"],
  ],
  [
    "an enum that moves between two files",
    { "a.proto": proto3("enum E { Z = 0; X = 1; Y = 2; }"), "o.proto": WIDE },
    { "a.proto": proto3(""), "o.proto": `${WIDE}enum E { Z = 0; X = 2; Y = 1; }` },
    ["enum-renumbered"],
  ],
])
  test(`a folder check follows ${name}`, () => assert.deepEqual(failing(checked(old, files)), rules));

test("an old version that only we cannot read is not passed as repaired", () => {
  const old = order("int64 cents = 1; google.rpc.Status status = 2;", 'import "google/rpc/status.proto";');
  const { ok, mistakes } = checked({ "o.proto": old }, { "o.proto": TEXT });
  assert.equal(ok, false);
  assert.match(mistakes[0].message, /google\/rpc\/status\.proto/);
});

test("only the import that a type points to is an error", () => {
  const writer = order("Money total = 1;", 'import "money.proto"; import "buf/validate/validate.proto";');
  const errors = evaluate({ writer }).problems.filter(({ severity }) => severity === "error");
  assert.deepEqual(
    errors.map(({ message }) => /\w+\.proto/.exec(message)[0]),
    ["money.proto"],
  );
});

test("a fix edits neither a type that a field has only switched to, nor an older writer", () => {
  const types = "message Wide { int64 x = 1; } message Narrow { int32 x = 1; }";
  const [writer, reader] = ["Wide", "Narrow"].map((type) => order(`${type} m = 1;`, types));
  const [{ fixes }] = compared(writer, reader, { newer: "reader" }).findings;
  assert.equal(fixes[0].reader, writer);
  assert.ok(fixes.every((fix) => fix.side === "reader" && fix.reader.includes(types)));
});

test("a message in an `Any` is compared, with a witness that holds it", () => {
  const [writer, reader] = ["int64", "int32"].map((type) =>
    order("google.protobuf.Any a = 1;", `import "google/protobuf/any.proto"; message X { ${type} n = 1; }`),
  );
  const [{ rule, witness }] = compared(writer, reader).findings;
  const { resolved, lines } = evaluate({ writer, reader, root: "Order", record: witness });
  assert.deepEqual(
    [rule, JSON.parse(witness).a.n, JSON.parse(resolved).a, lines[1].mark],
    ["narrowed", "4294967301", { "@type": "type.googleapis.com/shop.X", n: 5 }, "changed"],
  );
});

test("a consumer's own message is guarded, a matrix cell opens its loss, and namesake files stay apart", () => {
  const { cwd, run } = folderWith({
    "o.proto": proto3(`${OTHER} message Order { int64 cents = 1; }`),
    "mine.proto": proto3("message Mine { int64 cents = 1; }"),
    "narrow.proto": proto3(`${OTHER} message Order { int32 cents = 1; }`),
    "users/o.proto": proto3("message User { string name = 1; }"),
  });
  for (const args of [
    "import o.proto --level NONE",
    "import users/o.proto",
    "import users/o.proto",
    "propose narrow.proto --subject o.proto --reason Smaller",
    "approve 1",
    "consumer mine --subject o.proto --schema mine.proto",
  ])
    assert.equal(run(`${args} --workspace w.json --by platform`).status, 0, args);
  const workspace = new Workspace(readFileSync(join(cwd, "w.json"), "utf8"));
  const { consumers } = workspace.review("o.proto", { schema: TEXT + OTHER });
  assert.deepEqual(
    consumers.map(({ verdict }) => verdict),
    ["loses"],
  );
  assert.equal(evaluate(workspace.caseOf("o.proto", 2, 1)).verdict, "loses");
  assert.equal(workspace.subject("users/o.proto").versions.length, 1);
});
