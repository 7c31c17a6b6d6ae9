// Avro IDL, roots and many files on the page.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fromLink } from "avro-playground";
import { button, clipboard, editor, expect, resolved, tab, test, textOf, type, verdict } from "./fixtures.js";

const record = (name, fields) =>
  JSON.stringify({
    type: "record",
    name,
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  });
const ORDER = "record Order {\n  long id; // counts up\n}";
const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

/** Drops files or folders that are really on disk, since only those have entries to walk. */
async function dropFromDisk(locator, files, names) {
  const top = mkdtempSync(join(tmpdir(), "avro-drop-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), text);
  }
  process.on("exit", () => rmSync(top, { recursive: true }));
  const { x, y } = await locator.boundingBox();
  const session = await locator.page().context().newCDPSession(locator.page());
  const data = { items: [], files: names.map((name) => join(top, name)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + 10, data });
}

test("IDL is coloured, underlined, fixed in place and copied as .avsc", async ({ page, open }) => {
  await open({ writer: '"int"' });
  await type(page, "Writer schema", ORDER);
  await expect(page.locator(".token-keyword")).toHaveText("record");
  await type(page, "Reader schema", ORDER.replace("}", "  string region\n}"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("region");
  await button(page, "Add the semicolon").click();
  await button(page, "Fix it").click();
  await button(page, "Apply").first().click();
  expect(await textOf(editor(page, "Reader schema"))).toBe(ORDER.replace("}", '  string region = "";\n}'));
  await expect(verdict(page)).toContainText("The reader can read the writer's data");
  await button(page, "As .avsc").first().click();
  await expect(editor(page, "Writer schema as .avsc")).toContainText('"name": "id"');
  await button(page, "Copy .avsc").first().click();
  await expect
    .poll(async () => (await clipboard(page)).replace(/\s/g, ""))
    .toBe(record("Order", { id: "long" }));
});

test("with several types there is no verdict until one is the root", async ({ page, open }) => {
  await open({ writer: `${ORDER}\nrecord Refund { int cents; }`, record: '{"cents": 5}' });
  await expect(verdict(page)).toContainText("No verdict until you choose the root");
  await menu(page, "Writer root").selectOption("Refund");
  await expect(resolved(page)).toContainText("5");
  await type(page, "Writer schema", record("Other", { cents: "int" }));
  await expect(verdict(page)).toContainText("can read");
});

test("a folder of 300 files becomes a side's files, and only those in use are shared", async ({
  page,
  open,
}) => {
  const folder = (name, address) => ({
    [`${name}/order.avsc`]: record("Order", { to: "Address" }),
    [`${name}/types/address.avsc`]: record("Address", address),
    [`${name}/.git/old.avsc`]: "{",
    [`${name}/README.md`]: "Not a schema.",
    ...Object.fromEntries(
      Array.from({ length: 298 }, (_, n) => [`${name}/other/t${n}.avsc`, record(`T${n}`, {})]),
    ),
  });
  await open({ writer: "" });
  await dropFromDisk(editor(page, "Writer schema"), folder("v1", { city: "string" }), ["v1"]);
  await expect(page.getByText("Which of these 300 files is the schema?")).toBeVisible();
  await button(page, "order.avsc").click();
  await dropFromDisk(editor(page, "Reader schema"), folder("v2", { city: "string", zip: "int" }), ["v2"]);
  await expect(verdict(page)).toContainText("The reader cannot read");
  await expect(page.getByRole("checkbox", { name: "Shared with the reader" })).not.toBeChecked();
  expect((await page.locator(".editor:visible").first().boundingBox()).height).toBeGreaterThan(150);
  await button(page, /to.zip/).click();
  await expect(editor(page, /^Reader reference/)).toContainText("zip");
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await expect.poll(() => clipboard(page)).toContain("#v2:");
  const { references, readerReferences } = await fromLink(await clipboard(page));
  expect([...references, ...readerReferences].map(({ name }) => name)).toEqual(
    Array(2).fill("types/address.avsc"),
  );
});

test("several files find their schema, and a file that was missing is added", async ({ page, open }) => {
  const files = {
    "a.avsc": record("A", { b: "B" }),
    "main.avsc": record("M", { a: "A" }),
    "b.avdl": "enum B { X }",
  };
  await open({ writer: "" });
  await dropFromDisk(editor(page, "Writer schema"), files, ["a.avsc", "main.avsc"]);
  await expect(page.getByText("Unknown type").first()).toBeVisible();
  await dropFromDisk(editor(page, "Writer schema"), files, ["b.avdl"]);
  await expect(verdict(page)).toContainText("can read");
  await expect(menu(page, "Writer files").locator("option")).toHaveText(["main.avsc", "a.avsc", "b.avdl"]);
});

test("Ctrl+Z after Remove brings the file back, and leaves the others alone", async ({ page, open }) => {
  const references = [record("A", {}), record("B", {})];
  await open({ writer: record("M", { b: "B" }), references });
  await menu(page, "Writer files").selectOption({ label: "A" });
  await button(page, "Remove").click();
  await menu(page, "Writer files").selectOption({ label: "B" });
  await editor(page, "Writer reference 1").press("ControlOrMeta+z");
  await expect(menu(page, "Writer files").locator("option")).toHaveCount(3);
  await menu(page, "Writer files").selectOption({ label: "B" });
  await editor(page, "Writer reference 2").press("ControlOrMeta+z");
  expect(await textOf(editor(page, "Writer reference 2"))).toBe(references[1]);
});

test("a Python dict converts with one click, once the full engine has come", async ({ page, open }) => {
  await open({ writer: record("R", { paid: "boolean" }), record: "{'paid': True}" });
  await button(page, "Convert to JSON").click();
  await expect(resolved(page)).toContainText("true");
});

test("the Registry view takes a dropped folder, and IDL in a draft", async ({ page, site }) => {
  await page.goto(`${site}?view=registry`);
  await expect(editor(page, "Proposed schema")).toBeVisible();
  await dropFromDisk(page.locator("header"), { "idl/order.avdl": ORDER, "idl/notes.txt": "" }, ["idl"]);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(page.getByText("Imported 1 version")).toBeVisible();
  await type(page, "Proposed schema", "record Order { int id; } record Refund {}");
  await menu(page, "Root of the proposed schema").selectOption("Order");
  await expect(page.getByText("BACKWARD fails against version 1")).toBeVisible();
});

test("an embed loads its references from addresses", async ({ page, host }) => {
  const files = {
    "/idl/order.avdl": 'import idl "../common/money.avdl"; record Order { Money total; } record Refund {}',
    "/common/money.avdl": "record Money { long cents; }",
  };
  await host(
    `<script type="module" src="/avro-playground/embed.js"></script>
    <avro-playground writer-src="idl/order.avdl" references-src="/common/money.avdl" root="Order" tab="resolved" record='{"total": {"cents": 250}}'></avro-playground>`,
    { files },
  );
  await expect(resolved(page)).toContainText("250");
  await tab(page, "Findings").click();
  await expect(page.getByText("No mistakes")).toBeVisible();
});

test("a decimal beyond 64 bits is exact, though the first engine leaves it out", async ({ page, open }) => {
  const writer = '{"type": "bytes", "logicalType": "decimal", "precision": 38, "scale": 2}';
  await open({ writer, record: "123456789012345678901234.56" });
  await expect(resolved(page)).toContainText("123456789012345678901234.56");
});

const SHOP = {
  "v1/order.avsc": record("Order", { total: "Money" }),
  "v1/types/money.avsc": record("Money", { cents: "long" }),
  "v2/order.avsc": record("Order", { total: "Money" }),
  "v2/types/money.avsc": record("Money", { cents: "int" }),
};

test("a new version of a file in use replaces it, on that side only", async ({ page, open }) => {
  await open({ writer: "" });
  await dropFromDisk(editor(page, "Writer schema"), SHOP, ["v1"]);
  await expect(verdict(page)).toContainText("can read");
  await dropFromDisk(editor(page, "Reader schema"), SHOP, ["v2/order.avsc"]);
  await expect(page.getByText("so no change there is checked")).toBeVisible();
  await expect(verdict(page)).toContainText("The writer can read");
  await dropFromDisk(editor(page, "Reader schema"), SHOP, ["v2/types/money.avsc"]);
  await expect(verdict(page)).toContainText("The reader cannot read");
});

test("Ctrl+Z takes back a whole action, and then goes on through what was typed", async ({ page, open }) => {
  await open({ writer: '"long"' });
  await type(page, "Reader schema", '"int"');
  await button(page, "⇄ Swap").click();
  await expect(verdict(page)).toContainText("The reader can read");
  await editor(page, "Reader schema").press("ControlOrMeta+z");
  await expect(editor(page, "Writer schema")).toHaveText('"long"');
  await expect(editor(page, "Reader schema")).toHaveText('"int"');
  await editor(page, "Reader schema").press("ControlOrMeta+z");
  await expect(verdict(page)).toContainText("Paste a reader schema");
});

test("a root chosen for one text does not override the next text's own", async ({ page, open }) => {
  await open({ writer: "record Money {} record Tax {}", root: "Money" });
  const idl = "schema Order; record Money {} record Order { Money total; long id; }";
  await type(page, "Writer schema", idl);
  await type(page, "Reader schema", idl.replace("long", "int"));
  await expect(verdict(page)).toContainText("The reader cannot read");
});
