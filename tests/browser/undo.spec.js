// One undo history for the whole case, and a browser history that agrees with it.
import { record, text } from "../library/support.js";
import { button, chooseExample, drop, editor, expect, test, type, verdict } from "./fixtures.js";

const writer = text(record("R", { a: ["int", "string"], b: ["int", "boolean"] }));
const reader = text(record("R", { a: "int", b: "int" }));
const MINE = '{"a": 1, "b": 2}';
const link = (page, name) => page.getByRole("link", { name, exact: true });
const settled = (page) => expect(page.locator(".view")).toHaveAttribute("aria-busy", "false");

test("every kind of change is one step, there and back, on a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open({ writer, reader });
  const texts = async () => (await page.locator("#message .cm-content").allTextContents()).join("\n");
  const states = [await texts()];
  for (const change of [
    () => type(page, "Record", MINE),
    () => button(page, "Show a record").first().click(),
    () => button(page, "Show a record").last().click(),
    async () => {
      await button(page, "Fix it").first().click();
      await button(page, "Apply").first().click();
    },
    () => button(page, "Sample").click(),
    () => drop(editor(page, "Reader schema"), "reader.avsc", '"null"'),
    () => chooseExample(page, "A recursive type"),
  ]) {
    await change();
    await expect.poll(texts).not.toBe(states.at(-1));
    await settled(page);
    states.push(await texts());
  }
  for (const [name, expected] of [
    ["Undo", states.toReversed()],
    ["Redo", states],
  ]) {
    for (const state of expected.slice(1)) {
      await expect(button(page, name)).toBeInViewport();
      await button(page, name).click();
      await expect.poll(texts).toBe(state);
    }
    await expect(button(page, name)).toBeDisabled();
  }
});

test("a run of keys is one step, and the cursor returns to it", async ({ page, open }) => {
  await open({ writer: '"string"', record: '"ab"' });
  await editor(page, "Record").press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("cd");
  await page.keyboard.press("Home");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor(page, "Record")).toHaveText('"ab"');
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await page.keyboard.type("e");
  await expect(editor(page, "Record")).toHaveText('"abcde"');
});

test("Back through another view never brings an older text, even after a reload", async ({ page, open }) => {
  for (const reloads of [false, true]) {
    await open({ writer: '"string"' });
    await type(page, "Record", '"OLD"');
    await link(page, "Registry").click();
    await link(page, "Message").click();
    await type(page, "Record", '"NEW"');
    if (reloads) await page.reload();
    await settled(page);
    await page.goBack();
    await expect(page.getByText("Awaits approval")).toBeVisible();
    await page.goBack();
    await expect(verdict(page)).toBeVisible();
    await expect(editor(page, "Record")).toHaveText('"NEW"');
  }
});

test("undoing a Back or an example leaves each case in the browser's history", async ({ page, open }) => {
  await open({ writer: '"int"', record: "1" });
  await chooseExample(page, "A recursive type");
  await button(page, "Undo").click();
  await type(page, "Record", "2");
  for (const expected of [/Saws/, "2"]) {
    await page.goBack();
    await expect(editor(page, "Record")).toHaveText(expected);
  }
  await button(page, "Undo").click();
  await page.reload();
  await expect(editor(page, "Record")).toContainText("Saws");
  await page.goBack();
  await expect(editor(page, "Record")).toHaveText("2");
});
