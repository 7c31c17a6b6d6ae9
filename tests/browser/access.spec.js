// Every view, light and dark, wide and narrow: axe finds nothing, and nothing scrolls sideways.
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { dataFile } from "../library/support.js";
import { button, chooseExample, drop, expect, resolved, tab, test, type } from "./fixtures.js";

async function audit(page, state) {
  await expect(page.locator("[aria-busy=true]:visible")).toHaveCount(0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`),
      state,
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), state)
    .toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 768],
  ["dark", 360],
]) {
  test.describe(`${colorScheme} at ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 900 } });

    test("the Message view", async ({ page, open }) => {
      await open();
      await resolved(page).getByRole("option").nth(2).click();
      await audit(page, "opening");
      await button(page, "Examples").click();
      await audit(page, "examples");
      await page.keyboard.press("Escape");
      for (const example of [
        "Read, modify, write",
        "One record in six formats",
        "A message from Kafka",
        "Start empty",
        "A referenced type changes",
      ]) {
        await chooseExample(page, example);
        await expect(page.getByText("Working it out")).toHaveCount(0);
        await audit(page, example);
      }
      await button(page, "Fix it").click();
      await button(page, /^Fingerprint/)
        .first()
        .click();
      await expect(button(page, "Apply").first()).toBeVisible();
      await audit(page, "fixes");
      await type(page, "Writer schema", '{"type": "strng"}');
      await expect(button(page, "Change to string")).toBeVisible();
      await audit(page, "broken");
      for (const dialog of ["Share", "Embed"]) {
        await button(page, dialog).click();
        await expect(page.getByRole("dialog")).toBeVisible();
        if (dialog === "Embed")
          await expect(page.getByRole("dialog").getByText("No verdict until")).toBeVisible();
        await audit(page, dialog);
        await page.keyboard.press("Escape");
      }
    });

    test("the File and Registry views, and the manual", async ({ page, site }) => {
      await page.goto(`${site}?view=file`);
      await expect(page.getByText("Drop an .avro file")).toBeVisible();
      await audit(page, "no file");
      await drop(
        page.locator("header"),
        "cut.avro",
        readFileSync(dataFile("codecs/null.avro")).subarray(0, -40),
      );
      await expect(page.getByRole("gridcell").nth(8)).toBeAttached();
      for (const name of ["Schema", "Metadata", "Write a file"]) {
        await tab(page, name).click();
        await audit(page, name);
      }
      await page.getByRole("link", { name: "Registry" }).click();
      for (const name of ["Proposals", "History", "Consumers", "Producer", "Log"]) {
        await tab(page, name).click();
        await audit(page, name);
      }
      for (const name of ["Registry settings", "Find a message's schema", "Import…"]) {
        await button(page, name).click();
        await audit(page, name);
      }
      await page.goto(`${site}docs/page.html`);
      await audit(page, "manual");
    });

    test("an embed", async ({ page, host, site }) => {
      await host(
        `<meta name="color-scheme" content="light dark"><script type="module" src="${site}embed.js"></script>${`<avro-playground writer='"long"' reader='"int"' record="1"></avro-playground>`.repeat(2)}`,
      );
      await expect(button(page, "Fix it").first()).toBeVisible();
      await audit(page, "embed");
    });
  });
}
