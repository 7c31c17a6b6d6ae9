// How a schema's types find each other among named files, in the library and the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { entryFiles, evaluate, fromLink, Schema } from "avro-playground";
import { folderWith } from "./run-command.js";
import { assertRefused, record, text } from "./support.js";

const file = (name, type) => ({ name, text: typeof type === "string" ? type : text(type) });
const address = (fields = { city: "string" }) => record("Address", fields);
const ORDER = text(record("Order", { to: "Address" }));
const fieldsOf = (references, main = ORDER) =>
  JSON.parse(Schema.parse(main, { references }).toAvsc()).fields[0].type.fields.map(({ name }) => name);

test("a name is sought in its own file, then in the nearest folder", () => {
  const at = (folder) => file(`${folder}a.avsc`, address({ [folder.replace(/\W/g, "_") || "here"]: "int" }));
  const nearestFirst = ["", "x/", "x/y/", "../", "../z/"];
  for (const [index, folder] of nearestFirst.entries())
    assert.deepEqual(fieldsOf(nearestFirst.slice(index).map(at).reverse()), [
      folder.replace(/\W/g, "_") || "here",
    ]);
  assert.deepEqual(fieldsOf([at("")], text(record("Order", { to: address() }))), ["city"]);
});

test("copies that agree are one type, and two that differ are an error that names both", () => {
  assert.deepEqual(
    fieldsOf([file("a.avsc", address()), file("b.avdl", "/** Home. */ record Address { string city; }")]),
    ["city"],
  );
  assertRefused(
    () => fieldsOf([file("a.avsc", address()), file("b.avsc", address({}))]),
    "ambiguous",
    /`a.avsc` and `b.avsc`/,
  );
  const buyer = file("x/buyer.avsc", record("Buyer", { home: address({}) }));
  const main = text(record("Order", { to: "Address", by: "Buyer" }));
  assertRefused(
    () => fieldsOf([file("a.avsc", address()), buyer], main),
    "ambiguous",
    /`a.avsc` and `x\/buyer.avsc`/,
  );
});

test("a copy inside another type never silently beats the type's own file", () => {
  const invoice = file("invoice.avsc", record("Invoice", { to: address({ stale: "int" }) }));
  assert.deepEqual(fieldsOf([invoice]), ["stale"]);
  assert.deepEqual(fieldsOf([invoice, file("a.avsc", address())]), ["city"]);
  for (const name of ["types/a.avsc", "../common/a.avsc"])
    assertRefused(
      () => fieldsOf([invoice, file(name, address())]),
      "ambiguous",
      /`invoice.avsc` and `.*a.avsc`/,
    );
});

test("a file that is not needed may be broken, unless it might have had the type", () => {
  const far = file("../a.avsc", address());
  assert.deepEqual(
    fieldsOf([far, file("junk.avsc", "{"), file("other.avsc", record("Other", { a: "Gone" }))]),
    ["city"],
  );
  const error = assertRefused(() => fieldsOf([far, file("a.avsc", text(address()).slice(0, -1))]), "syntax");
  assert.equal(error.position.reference, 1);
});

test("an import leads from its file's folder, wins over a nearer copy, and may lead back", () => {
  const main = 'import idl "../lib/a.avdl"; record Order { Address to; }';
  const imported = file(
    "../lib/a.avdl",
    'import idl "../app/order.avdl"; record Address { int zip; Order? last; }',
  );
  const references = [file("../app/copy.avsc", address()), imported];
  const schema = Schema.parse(main, { name: "../app/order.avdl", references, root: "Order" });
  assert.match(schema.canonicalForm(), /"zip"/);
  const plain = "record Address { int zip; }";
  for (const given of [file("a.avdl", plain), plain]) assert.deepEqual(fieldsOf([given], main), ["zip"]);
  assertRefused(
    () => fieldsOf([file("other/a.avdl", plain)], main),
    "schema",
    /`..\/lib\/a.avdl` is not among/,
  );
  assert.match(
    Schema.parse("record Order { Address to; }", { references: [file("a.avdl", plain)] }).problems[0].message,
    /not imported/,
  );
});

test("a self-contained writer works with a reader in several files", () => {
  const [writer, changed] = [
    text(record("Order", { to: address() })),
    address({ city: "string", zip: "int" }),
  ];
  for (const references of [[text(changed)], [file("a.avsc", changed)]]) {
    const { findings, problems } = evaluate({ writer, reader: ORDER, references });
    assert.deepEqual([problems, findings.map(({ path }) => path)], [[], ["to.zip"]]);
  }
});

test("the schema of a set of files is the one that no other uses", () => {
  const files = [file("a.avsc", address()), file("o.avsc", ORDER), file("m.avdl", 'import schema "o.avsc";')];
  assert.deepEqual(entryFiles(files), [files[2]]);
  assert.deepEqual(
    entryFiles([...files.slice(0, 2), file("x.avsc", '"int"')]).map(({ name }) => name),
    ["o.avsc", "x.avsc"],
  );
});

const { run } = folderWith({
  "v1/order.avsc": ORDER,
  "v1/types/address.avsc": text(address()),
  "v2/order.avsc": ORDER,
  "v2/types/address.avsc": text(address({ city: "string", zip: { of: "int", default: 7 } })),
  "v2/types/unused.avsc": text(record("Secret", {})),
  "v3/order.avdl":
    'protocol P {\n  import idl "../common/a.avdl";\n  record Order { Address to; }\n  record Refund {}\n}',
  "common/a.avdl": "protocol C {\n  record Address { string city; int zip; }\n}",
  "loose/forgot.avdl": "record Order { Address to; }",
  "loose/astray.avdl": 'import idl "v2/a.avdl"; record Order { Address to; }',
  "loose/kind.avdl": 'import schema "a.avdl"; record Order { Address to; }',
  "loose/a.avdl": "record Address {}",
  "was/common/a.avdl": "protocol C { record Address { string city; } }",
  "was/other/a.avdl": "record Other {}",
  "v4/renamed.avdl":
    'import idl "../common/a.avdl"; @aliases(["Order"]) record Sale { Address to; } record Refund {}',
  "v4/service.avdl": 'protocol S { import idl "../common/a.avdl"; record Ask {} Address get(Ask ask); }',
  "reply.json": JSON.stringify({ definition: '"int"' }),
  "whole.avsc": text(record("Order", { to: address() })),
});

test("--ref takes a folder or several files, and the reader can have its own", async () => {
  const resolved = '{"to":{"city":"a","zip":7}}\n';
  for (const options of [
    "v1/order.avsc --reader v2/order.avsc --ref v1/types --reader-ref v2/types",
    "v1/order.avsc --reader v2/order.avsc --ref v1 v2",
    "whole.avsc --reader v2/order.avsc --ref v2/types/unused.avsc v2/types/address.avsc",
  ])
    assert.equal(run(`decode ${options}`, "0261").out, resolved, options);
  const container = run("encode whole.avsc --container", '{"to":{"city":"a"}}').bytes;
  assert.equal(run("cat --reader v2/order.avsc --reader-ref v2/types", container).out, resolved);
  assert.equal(
    run("fingerprint --ref v2/types/unused.avsc v1/types/address.avsc v1/order.avsc").out,
    run("fingerprint whole.avsc").out,
  );
  assert.equal(run("check --ref v2 v1/order.avsc v2/order.avsc --old-ref v1 --level FULL").status, 0);
  assert.match(
    run("check v1/order.avsc v2/order.avsc --ref v2/types").err,
    /Unknown type `Address`.* --old-ref/,
  );
  assert.deepEqual((await fromLink(run("link v2/order.avsc --ref v2").out.trim())).references.length, 1);
});

test("the command follows imports, asks for the root, and prints .avsc", () => {
  assert.match(run("avsc v3/order.avdl").err, /`Order` and `Refund`. Choose the root.* --root/);
  const expected = record("Order", { to: address({ city: "string", zip: "int" }) });
  assert.deepEqual(JSON.parse(run("avsc v3/order.avdl --root Order").out), expected);
  const { status, out } = run("check whole.avsc v3/order.avdl --root Order");
  assert.equal(status, 1);
  assert.match(
    out,
    /^common\/a.avdl:2:33: breaks \[missing-default\][\s\S]*\+ {3}record Address { string city; int zip = 0; }/m,
  );
  assert.match(run("check whole.avsc v3/order.avdl --root Order --level FORWARD").out, /passes/);
  assert.match(run("import v3 --workspace w.json --by a").out, /Imported 3 versions/);
  assert.equal(run("check --workspace w.json --subject Order v3/order.avdl --root Order").status, 0);
});

test("the command gives IDL only what it imports, and says where it bends", () => {
  for (const [options, status, said] of [
    ["loose/forgot.avdl", 2, /Unknown type `Address`/],
    ["loose/astray.avdl", 2, /`v2\/a.avdl` is not among/],
    ["loose/forgot.avdl --ref loose/a.avdl", 0, /warning: .*not imported/],
    ["loose/astray.avdl --ref loose/a.avdl", 0, /warning: .*`a.avdl` is taken in its place/],
    ["loose/kind.avdl", 0, /1:8: warning: .*`import idl`/],
    ["reply.json", 0, /note: The schema was taken out of the member `definition`/],
    ["v3/order.avdl --root Order --root Refund", 2, /--root takes one value/],
  ]) {
    const result = run(`avsc ${options}`);
    assert.match(result.err, said);
    assert.equal(result.status, status, options);
  }
  assert.match(run("check v3/order.avdl v3/order.avdl --root Order").out, /does not use Refund/);
});

test("--old-ref stands in for an import that old and new share, and the summary names what is not checked", () => {
  const both = "check v3/order.avdl v4/renamed.avdl --root Sale --old-root Order";
  assert.match(run(both).out, /passes.*Old and new both use common\/a.avdl/);
  for (const given of ["was", "was/common/a.avdl"]) {
    const { status, out } = run(`${both} --old-ref ${given}`);
    assert.match(out, /missing-default/);
    assert.equal(status, 1);
  }
  assert.match(run(`${both} --old-ref was/other loose/a.avdl`).err, /could be the old common\/a.avdl/);
  assert.match(run("check v4/service.avdl v4/service.avdl").out, /Only Ask is checked, .* not use Address/);
});
