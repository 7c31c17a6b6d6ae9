// A part of the page that cannot be fetched.
import { button, editor, expect, resolved, tab, test, type } from "./fixtures.js";

for (const [part, need] of [
  ["registry-view", (page) => page.getByRole("link", { name: "Registry" }).click()],
  ["share-dialog", (page) => button(page, "Share").click()],
  ["changes-pane", (page) => tab(page, "Changes").click()],
  ["full_bg", (page) => button(page, "Fix it").click()],
]) {
  test(`without ${part} the page says so, and a reload keeps the work`, async ({ page, open, context }) => {
    await context.route(`**/${part}*`, (route) => route.abort());
    await open({ writer: '"long"', reader: '"int"' });
    await type(page, "Record", "77");
    await expect(page.locator(".view")).toHaveAttribute("aria-busy", "false");
    await need(page);
    await expect(page.locator("#banner")).toContainText("could not be fetched");
    await expect(page.getByText(/TypeError|dynamically imported/)).toHaveCount(0);
    await context.unrouteAll();
    await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
    await page.getByRole("link", { name: "Message" }).click();
    await expect(editor(page, "Record")).toHaveText("77");
  });
}

test("an embed says so too", async ({ page, host, context }) => {
  for (const part of ["element.js", "small_bg*"]) {
    await context.route(`**/${part}`, (route) => route.abort());
    await host(`<script type="module" src="/avro-playground/embed.js"></script>
      <avro-playground writer='"int"' record="7" tab="resolved"></avro-playground>`);
    await expect(page.getByRole("alert")).toContainText("Check the connection");
    await context.unrouteAll();
    await button(page, "Reload").click();
    await expect(resolved(page)).toHaveText("7");
  }
});

test("so does a page whose own script does not come", async ({ page, site, context }) => {
  await context.route("**/assets/index-*.js", (route) => route.abort());
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await context.unrouteAll();
  await button(page, "Reload").click();
  await expect(resolved(page)).toContainText("Martin");
});
