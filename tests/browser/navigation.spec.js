import { button, editor, expect, test, type, verdict } from "./fixtures.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

test("Back to another view keeps the latest case for the Message tab", async ({ page, open }) => {
  await open();
  await link(page, "File").click();
  await link(page, "Message").click();
  for (const [mine, reloads] of [
    ['"int"', false],
    ['"long"', true],
  ]) {
    await type(page, "Writer schema", mine);
    await page.goBack();
    await expect(page.getByText("Drop an .avro file")).toBeVisible();
    if (reloads) {
      await page.reload();
      await expect(page.getByText("Drop an .avro file")).toBeVisible();
    }
    await link(page, "Message").click();
    await expect(editor(page, "Writer schema")).toHaveText(mine);
  }
});

test("the manual, and a view clicked with Ctrl or Cmd, open in a new tab", async ({
  page,
  open,
  context,
}) => {
  await open();
  for (const [name, modifiers, address] of [
    ["Docs", [], /docs\/start/],
    ["File", ["ControlOrMeta"], /view=file/],
  ]) {
    const [other] = await Promise.all([context.waitForEvent("page"), link(page, name).click({ modifiers })]);
    await expect(other).toHaveURL(address);
    await other.close();
    await expect(verdict(page)).toBeVisible();
  }
});

test("arrow keys in the Examples menu load nothing until Enter", async ({ page, open }) => {
  await open({ writer: '"int"' });
  await button(page, "Examples").focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("menuitem", { name: "Add a field with a default" })).toBeFocused();
  await expect(editor(page, "Writer schema")).toHaveText('"int"');
  await page.keyboard.press("Enter");
  await expect(editor(page, "Writer schema")).toContainText("discount");
  await expect(button(page, "Examples")).toBeFocused();
  await page.goBack();
  await expect(editor(page, "Writer schema")).toHaveText('"int"');
});
