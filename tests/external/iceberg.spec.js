import { readFileSync } from "node:fs";
import { drop, editor, expect, tab, test } from "../browser/fixtures.js";
import { shared } from "./shared.js";

test("job: what is in this Iceberg manifest?", async ({ page, open }) => {
  const manifest = (extension) =>
    readFileSync(shared(`conformance/files/iceberg/lineitem-manifest.${extension}`));
  const { data_file } = JSON.parse(manifest("jsonl").toString().split("\n")[0]);
  await open();
  await drop(page.locator("header"), "manifest.avro", manifest("avro"));
  await expect(page.getByRole("columnheader", { name: "data_file.file_path" })).toBeVisible();
  await expect(editor(page, "The chosen row")).toContainText(data_file.file_path);
  await expect(editor(page, "The chosen row")).toContainText(`"record_count": ${data_file.record_count}`);
  await tab(page, "Metadata").click();
  await expect(page.getByRole("tabpanel")).toContainText("partition-spec");
});
