// What the File view tells of real files, and that nothing in it fails in silence.
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeContainer } from "avro-playground";
import { folderWith } from "../library/run-command.js";
import { dataFile, record, schema, text } from "../library/support.js";
import { button, downloaded, editor, expect, hexGrid, tab, test, type } from "./fixtures.js";

const hard = (name) => readFileSync(dataFile(`hard-files/${name}`));
const table = (page) => page.getByRole("grid", { name: "Rows of the file" });
const picker = (page) => page.locator("#file input[type=file]");
const choose = (page, buffer) =>
  picker(page).setInputFiles({ name: "data.avro", mimeType: "application/octet-stream", buffer });

async function fileOf(fields, rows) {
  const parts = [];
  for await (const part of writeContainer(
    schema(record("R", fields)),
    rows.map((row) => JSON.stringify(row)).join("\n"),
  ))
    parts.push(part);
  return Buffer.concat(parts);
}

const NESTED = { id: "int", path: "string", at: ["null", record("At", { town: "string" })] };
const nested = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    path: id === 7 ? "C:\\temp" : "x",
    at: id % 2 ? { town: `t${id}` } : null,
  }));

test.beforeEach(({ page, site }) => page.goto(`${site}?view=file`));

test("each hard file gives its records, and says what is wrong with it", async ({ page }) => {
  for (const [name, count, said] of [
    [
      "one-latin1-string-snappy.avro",
      "999 records, and 1 invalid",
      /Row \d+ is invalid\. \w+: A string must be UTF-8/,
    ],
    ["header-sync-flipped.avro", "50 records", /header's sync marker is damaged/],
    ["joined.avro", "4 records", /starts at offset 306, after row 2/],
    ["parcels.avro.gz", "2 records", /Leeds/],
    ["zstd-skippable.avro", "1,000 records", /zstandard/],
    ["dup-def-doc.avro", "1 record", /"X"/],
    ["deflate-syncflush.avro", "1,000 records", /deflate/],
    [
      "manifest-bounds.avro",
      "1 record",
      /lower_bounds\.price.*"2024-06-01"\s*2\.50\s*"Aachen".*125\.94\s*"Zürich"/s,
    ],
  ]) {
    await choose(page, hard(name));
    await expect(page.locator("#file .foot [role=status]"), name).toHaveText(count);
    await expect(page.locator("#file .columns"), name).toContainText(said);
  }
});

test("bytes show as text, export exactly, and open in the Message view", async ({ page }) => {
  await choose(page, hard("capture-json.avro"));
  await expect(table(page)).toContainText('{"city":"Zürich","temp":"4°C"}');
  const lines = (await downloaded(page, () => button(page, "Export JSON Lines").click()))
    .toString()
    .split("\n");
  const bodies = lines.slice(0, 2).map((line) => Buffer.from(JSON.parse(line).Body, "latin1"));
  expect(bodies[0].toString()).toBe('{"city":"Zürich","temp":"4°C"}');
  await page.getByLabel("Go to row").fill("2");
  await expect(editor(page, "The chosen row")).toContainText(`0x${bodies[1].toString("hex")}`);
  await page.getByLabel("Open a bytes value in Message view").selectOption({ label: "Body" });
  await expect(editor(page, "Message bytes")).toHaveText(bodies[1].toString("hex"));
});

test("nested columns, their widths, search and its export, through gzip and a join", async ({ page }) => {
  const file = await fileOf(NESTED, nested(60_000));
  await choose(page, gzipSync(Buffer.concat([file, await fileOf({ other: "int" }, [{ other: 5 }]), file])));
  await expect(page.getByText("120,001 records")).toBeVisible();
  await expect(table(page).getByRole("columnheader")).toHaveText(["Row", "id", "path", "at.town"]);
  await page.getByLabel("Go to row").fill("60001");
  await expect(table(page).getByRole("row", { selected: true })).toContainText('{"other":5}');
  await page.getByLabel("Go to row").fill("120001");
  const id = table(page).getByRole("gridcell", { name: "59999", exact: true });
  expect(await id.evaluate((cell) => cell.scrollWidth <= cell.clientWidth)).toBe(true);
  for (const [query, found] of [
    ["C:\\temp", "2 matching rows"],
    ["town", "0 matching rows"],
    ["t1", /The first 1,000 matching rows; there are more/],
    ['"id": 1005', "2 matching rows"],
  ]) {
    await page.getByLabel("Search").fill(query);
    await expect(page.locator("#file .foot [role=status]")).toHaveText(found);
  }
  const matches = await downloaded(page, () => button(page, "Export only matches").click());
  expect(matches.toString()).toBe('{"id":1005,"path":"x","at":{"town":"t1005"}}\n'.repeat(2));
  await downloaded(page, () => button(page, "Export JSON Lines").click());
  await expect(page.getByText(/has 120,001 records\. The search does not apply/)).toBeVisible();
  await page.getByLabel("Go to row").fill("2.5");
  await expect(page.getByText(/no such row\. Give a whole number from 1 to 120,001/)).toBeVisible();
});

test("a row takes the file's own bytes to the Message view", async ({ page }) => {
  const file = await fileOf({ list: { type: "array", items: "int" } }, [{ list: [1, 2] }]);
  // The same array in two blocks, which we would never write.
  await choose(
    page,
    Buffer.concat([file.subarray(0, -21), Buffer.from("0a0202020400", "hex"), file.subarray(-16)]),
  );
  await button(page, "Open row 1 in Message view").click();
  await expect(hexGrid(page).getByRole("option")).toHaveText(["02", "02", "02", "04", "00"]);
});

test("a file that changes on disk says so", async ({ page }) => {
  const path = join(folderWith({ "a.avro": await fileOf(NESTED, nested(5000)) }).cwd, "a.avro");
  await picker(page).setInputFiles(path);
  await expect(page.getByText("5,000 records")).toBeVisible();
  writeFileSync(path, "changed");
  utimesSync(path, 1e9, 1e9);
  await page.getByLabel("Go to row").fill("4000");
  await expect(page.getByRole("alert")).toContainText("changed on disk");
});

test("an export outlives a change of dialect", async ({ page }) => {
  await choose(page, await fileOf(NESTED, nested(2)));
  await expect(page.getByText("2 records")).toBeVisible();
  await page.workers()[0].evaluate(() => {
    const [read, held] = [
      Blob.prototype.arrayBuffer,
      new Promise((resume) => Object.assign(self, { resume })),
    ];
    Blob.prototype.arrayBuffer = function () {
      return held.then(() => read.call(this));
    };
  });
  const exported = await downloaded(page, async () => {
    await button(page, "Export JSON Lines").click();
    await page.getByLabel("Dialect", { exact: true }).selectOption("avro");
    await page.workers()[0].evaluate(() => self.resume());
  });
  expect(exported.toString()).toContain('"at":{"town":"t1"}');
});

test("Write refuses a schema with an error, and counts its records", async ({ page }) => {
  await tab(page, "Write a file").click();
  await type(page, "Schema to write with", text(record("R", { a: { of: "int", default: "x" } })));
  await type(page, "Records to write", '{"a":1} {"a":2}');
  await button(page, "Write .avro file").click();
  await expect(page.getByText(/fix it first\. No file was written/)).toBeVisible();
  await type(page, "Schema to write with", text(record("R", { a: "int" })));
  await downloaded(page, () => button(page, "Write .avro file").click());
  await expect(page.getByText(/Wrote records.avro: 2 records/)).toBeVisible();
});
