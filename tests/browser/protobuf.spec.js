import { readFileSync } from "node:fs";
import { dataFile } from "../library/support.js";
import { button, chooseExample, editor, expect, resolved, tab, test } from "./fixtures.js";
import { openAt } from "./workspace-fixtures.js";

test("a Protobuf example shows its loss, and the fix removes it", async ({ page, open }) => {
  await open();
  await chooseExample(page, "Protobuf: int64 to int32");
  await expect(resolved(page)).toContainText(/"cents": 5\s*cut/);
  await tab(page, "Round trip").click();
  await expect(page.getByText('comes back as "5"')).toHaveCount(2);
  await tab(page, "Findings").click();
  await expect(button(page, /cents.*int64.*int32/)).toBeVisible();
  await button(page, "Fix it").click();
  await button(page, "Apply").first().click();
  await expect(editor(page, "Reader schema")).toContainText("int64 cents = 2;");
  await expect(resolved(page)).toContainText('"cents": "4294967301"');
  await expect(button(page, "Fix it")).toHaveCount(0);
});

test("the root that a header chose stays when the message becomes a record", async ({ page, open }) => {
  const writer = 'syntax = "proto3"; message A { int32 a = 1; } message B { int64 s = 1; }';
  await open({ writer, bytes: "00 00 00 00 07 02 02 08 05" });
  await button(page, "Edit as JSON").click();
  await expect(editor(page, "Record")).toContainText('"s": "5"');
  await expect(page.getByText("Bytes · 2")).toBeVisible();
});

test("the Registry view holds a Protobuf subject, and approves its next version", async ({ page, site }) => {
  await page.goto(`${site}?view=registry`);
  await expect(page.locator(".card").first()).toBeVisible();
  await openAt(page, "order.proto", readFileSync(dataFile("frozen/workspace-v3-protobuf.json")));
  await expect(editor(page, "Proposed schema")).toContainText("string note = 3;");
  const card = page.locator(".card", { hasText: "Spring campaign" });
  await expect(card).toContainText("BACKWARD allows it");
  await button(card, "Approve as platform").click();
  await expect(card).toContainText("now version 3");
  await expect(editor(page, "Proposed schema")).toContainText("string coupon = 4;");
});
