// How the Message view looks and behaves when there is no result.
import { record, text } from "../library/support.js";
import { button, editor, expect, hexGrid, test, type, verdict } from "./fixtures.js";

const writer = text(record("R", { id: "long" }));
const reader = text(record("R", { id: "long", region: "string" }));

test("a mismatch between the schemas blames no byte, but damage does", async ({ page, open }) => {
  await open({ writer, reader });
  await button(page, "Show a record").click();
  await expect(page.getByText("region: This field is in the reader")).toBeVisible();
  await expect(hexGrid(page).getByRole("option").first()).toBeVisible();
  await expect(page.locator(".faulty")).toHaveCount(0);
  await expect(page.getByText("Read so far")).toHaveCount(0);
  await open({ writer: text(record("R", { id: "long", on: "boolean" })), bytes: "02 07", framing: "bare" });
  await expect(hexGrid(page).locator(".faulty")).toHaveText("07");
  await expect(page.getByText("Read so far")).toBeVisible();
});

test("the keyboard goes from Apply to Undo, and stays there", async ({ page, open }) => {
  await open({ writer, reader });
  await button(page, "Fix it").click();
  await button(page, "Apply").first().press("Enter");
  await expect(button(page, "Undo")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(page, "Undo")).toBeFocused();
  await expect(verdict(page)).toContainText("The reader cannot read");
});

test("on a phone, panes with nothing to list collapse", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open({ writer, reader, record: "{}" });
  for (const index of [0, 1])
    expect((await page.locator(".bytes-row > .pane").nth(index).boundingBox()).height).toBeLessThan(150);
});

test("advice that holds either way is given once", async ({ page, open }) => {
  await open({ writer: '"int"', reader: '"string"' });
  await expect(page.locator(".advice p")).toHaveText([/^There is no safe order/]);
});

test("an empty writer is not a mistake", async ({ page, open }) => {
  await open({ writer: "" });
  await expect(page.getByText("Paste or drop a schema to begin")).toBeVisible();
  await expect(page.locator(".view .bad, .cm-lintPoint")).toHaveCount(0);
  await type(page, "Writer schema", "{");
  await expect(page.locator(".status.bad")).toBeVisible();
});

test("in a list of messages, an error's names are code and a record's backticks stay", async ({
  page,
  open,
}) => {
  await open({ writer: text(record("R", { note: "string" })), bytes: "BmBhYA==\nBmA=", notation: "base64" });
  const entries = page.getByRole("list", { name: "Messages" }).getByRole("button");
  await expect(entries.first()).toContainText("`a`");
  await expect(entries.last().locator("code").first()).toHaveText("string");
  await expect(editor(page, "Message bytes")).toHaveCSS("font-variant-ligatures", "none");
});
