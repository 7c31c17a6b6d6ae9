import { readFileSync } from "node:fs";
import { writeContainer } from "avro-playground";
import { dataFile, readAll, record, schema, text } from "../library/support.js";
import {
  button,
  downloaded,
  drop,
  editor,
  expect,
  resolved,
  tab,
  test,
  type,
  warnsOnLeaving,
} from "./fixtures.js";

const table = (page) => page.getByRole("grid", { name: "Rows of the file" });
const choose = (page, buffer) =>
  page
    .locator("#file input[type=file]")
    .setInputFiles({ name: "data.avro", mimeType: "application/octet-stream", buffer });

async function fileOf(fields, json, options) {
  const parts = [];
  for await (const part of writeContainer(schema(record("R", fields)), json, options)) parts.push(part);
  return Buffer.concat(parts);
}

test("a large file: first rows, any row, search, a reader, export, and on to the Message view", async ({
  page,
  site,
}) => {
  const lines = Array.from({ length: 400_000 }, (_, id) => `{"id":${id},"name":"<b>row ${id}</b>"}\n`);
  await page.goto(`${site}?view=file`);
  await choose(page, await fileOf({ id: "int", name: "string" }, lines.join(""), { codec: "snappy" }));
  await expect(table(page)).toContainText('"<b>row 3</b>"');
  await expect(page.getByText("400,000 records")).toBeVisible();
  await page.getByLabel("Go to row").fill("400000");
  await expect(table(page).getByRole("row", { selected: true })).toContainText("row 399999");
  await page.getByLabel("Search").fill("ROW 31415<");
  await expect(table(page).getByRole("row")).toHaveText([/Row/, /^31,416/]);
  await tab(page, "Reader schema").click();
  await type(
    page.locator("#file"),
    "Reader schema",
    text(record("R", { name: "string", rank: { of: "int", default: 7 } })),
  );
  await expect(table(page).getByRole("columnheader")).toHaveText(["Row", "name", "rank"]);
  const exported = (await downloaded(page, () => button(page, "Export JSON Lines").click()))
    .toString()
    .split("\n");
  expect([exported.length, exported[399_999]]).toEqual([400_001, '{"name":"<b>row 399999</b>","rank":7}']);
  await button(page, "Open row 31,416 in Message view").click();
  await expect(resolved(page)).toContainText(/"id": 31415\s*dropped.*"rank": 7/s);
});

test("a damaged file lists what was skipped, and another format is named", async ({ page, open }) => {
  await open();
  await drop(
    editor(page, "Record"),
    "bad.avro",
    readFileSync(dataFile("codecs/xz.avro")).fill(0, 1000, 1050),
  );
  await expect(
    page.getByText(/Skipped bytes \d+ to \d+\. The block does not end where its size says/),
  ).toBeVisible();
  await expect(table(page).getByRole("row").nth(3)).toBeVisible();
  await choose(page, Buffer.from("PAR1 and more"));
  await expect(page.getByRole("alert")).toContainText("This is a Parquet file");
  await expect(table(page)).toBeHidden();
});

test("JSON records are written to a file", async ({ page, site }) => {
  await page.goto(`${site}?view=file`);
  await tab(page, "Write a file").click();
  await type(page, "Schema to write with", '"long"');
  await type(page, "Records to write", "1\ntrue");
  await button(page, "Write .avro file").click();
  await expect(page.getByText(/Record 2 \(line 2.*No file was written/)).toBeVisible();
  await type(page, "Records to write", "[1, 9007199254740993]");
  const { records, header } = await readAll(
    await downloaded(page, () => button(page, "Write .avro file").click()),
  );
  expect([records, header.codec]).toEqual([["1", "9007199254740993"], "deflate"]);
});

test("leaving asks first while typed text is in no file", async ({ page, site }) => {
  await page.goto(`${site}?view=file`);
  await tab(page, "Write a file").click();
  expect(await warnsOnLeaving(page)).toBe(false);
  await type(page, "Schema to write with", '"long"');
  await type(page, "Records to write", "1");
  expect(await warnsOnLeaving(page)).toBe(true);
  await downloaded(page, () => button(page, "Write .avro file").click());
  await expect.poll(() => warnsOnLeaving(page)).toBe(false);
});

test("the schema to write with is completed, underlined and fixed", async ({ page, site }) => {
  await page.goto(`${site}?view=file`);
  await tab(page, "Write a file").click();
  await type(page, "Schema to write with", '"strng"');
  await page.locator("#file .cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").click();
  await expect(editor(page, "Schema to write with")).toHaveText('"string"');
  await type(page, "Schema to write with", '{"type": ');
  await page.keyboard.type('"rec');
  await expect(page.getByRole("option", { name: /^record/ })).toBeVisible();
});

test("a reader schema that outlives its file is announced, and can be set aside", async ({ page, site }) => {
  const view = page.locator("#file");
  await page.goto(`${site}?view=file`);
  await choose(page, await fileOf({ id: "int" }, '{"id": 1}'));
  await tab(page, "Reader schema").click();
  await type(view, "Reader schema", text(record("R", { id: "lng" })));
  await expect(view.locator(".cm-lintRange-error")).toContainText("lng");
  await choose(page, await fileOf({ name: "string" }, '{"name": "Ada"}'));
  await button(page, "Use the file's own schema").click();
  await expect(table(page)).toContainText("Ada");
  await expect(editor(view, "Reader schema")).toContainText("lng");
  await type(view, "Reader schema", text(record("R", { name: "long" })));
  await expect(view).toContainText("Your reader schema is applied");
  await expect(table(page).locator(".unreadable code").first()).toBeVisible();
  await expect(view.locator(".columns")).not.toContainText("`");
  await button(page, "Use the file's own schema").click();
  await expect(table(page)).toContainText("Ada");
  await button(page, "Apply the reader schema").click();
  await expect(table(page).locator(".unreadable")).toBeVisible();
});

test("an export and a written file that run together are both whole", async ({ page, site }) => {
  const lines = Array.from({ length: 100_000 }, (_, id) => `{"id":${id},"name":"${"x".repeat(30)}"}\n`).join(
    "",
  );
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await page.goto(`${site}?view=file`);
  await tab(page, "Write a file").click();
  await type(page, "Schema to write with", '"long"');
  await type(page, "Records to write", "1 2 3");
  await tab(page, "Read a file").click();
  await choose(page, await fileOf({ id: "int", name: "string" }, lines));
  await expect(page.getByText("100,000 records")).toBeVisible();
  // The export cannot read the file until the other has been written.
  await page.workers()[0].evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    const held = new Promise((resume) => Object.assign(self, { resume }));
    Blob.prototype.arrayBuffer = async function () {
      if (this.size > 1000) await held;
      return read.call(this);
    };
  });
  await button(page, "Export JSON Lines").click();
  await tab(page, "Write a file").click();
  await button(page, "Write .avro file").click();
  await expect(page.getByText(/Wrote records.avro/)).toBeVisible();
  await page.workers()[0].evaluate(() => self.resume());
  await expect.poll(() => downloads.length).toBe(2);
  const [written, exported] = await Promise.all(
    downloads.map(async (each) => readFileSync(await each.path())),
  );
  expect((await readAll(written)).records).toEqual(["1", "2", "3"]);
  expect(exported.toString() === lines).toBe(true);
});
