// How an embed sits in someone else's page.
import { toLink } from "avro-playground";
import { record } from "../library/support.js";
import { button, editor, expect, hexGrid, resolved, tab, test, verdict } from "./fixtures.js";

const SCRIPT = '<script type="module" src="/avro-playground/embed.js"></script>';
const ONE_LINE = `writer='"int"' reader='"long"' record="1337"`;
const NAMES = ["id", "customer", "email", "qty", "total", "currency", "paid", "channel", "weight", "coupon"];
const each = (value) => Object.fromEntries(NAMES.map((name) => [name, value]));
const pretty = (value) => JSON.stringify(value, null, 2);
const TEN_FIELDS = await toLink({
  writer: pretty(record("Order", each("int"))),
  reader: pretty(record("Order", each("long"))),
  record: pretty(each(7)),
});

const embed = (attributes) => `<avro-playground ${attributes}></avro-playground>`;
const column = (width, content) => `${SCRIPT}<div style="width:${width}px">${content}</div>`;
const boxOf = (page) => page.locator("avro-playground").boundingBox();

for (const width of [680, 328]) {
  test(`at ${width} px it is small, leads with the verdict, and no header wraps`, async ({ page, host }) => {
    for (const [attributes, tallest] of [
      [ONE_LINE, 260],
      [`link="${TEN_FIELDS}"`, 560],
    ]) {
      await host(column(width, embed(attributes)));
      await expect(resolved(page)).toContainText("int → long");
      const box = await boxOf(page);
      expect(box.height).toBeLessThanOrEqual(tallest);
      expect((await verdict(page).boundingBox()).y - box.y).toBeLessThan(20);
      await expect(button(page, "Format")).toHaveCount(0);
      for (const toggle of ["Expand", "Collapse"]) {
        const heights = await page
          .locator(".bar:visible")
          .evaluateAll((bars) => bars.map((bar) => bar.offsetHeight));
        expect(Math.max(...heights)).toBeLessThan(48);
        await button(page, toggle).click();
        await expect(button(page, "Format")).toHaveCount(toggle === "Expand" ? 3 : 0);
      }
      expect((await boxOf(page)).height).toBe(box.height);
    }
  });
}

test("it opens on the author's tab, or else on its link's", async ({ page, host }) => {
  await host(column(328, embed(`link="${TEN_FIELDS}" tab="record bytes"`)));
  await expect(hexGrid(page)).toHaveText("0e".repeat(10));
  await expect(editor(page, "Record")).toBeVisible();
  await expect(page.locator('[aria-label="Writer schema"]')).toBeHidden();
  await host(column(680, embed(`link="https://example.com/?tab=sizes${TEN_FIELDS}"`)));
  await expect(tab(page, "Sizes")).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("link", { name: "Open in playground" })).toHaveAttribute(
    "href",
    /\?tab=sizes#v1/,
  );
  await page.getByLabel("More results").selectOption("Rollout order");
  await expect(page.getByRole("tabpanel")).toContainText("Upgrade consumers first");
});

test("listed panes are all on show", async ({ page, host }) => {
  await host(column(680, embed(`${ONE_LINE} panes="bytes resolved"`)));
  await expect(hexGrid(page)).toHaveText("f214");
  await expect(resolved(page)).toContainText("1337");
  await expect(page.getByRole("textbox")).toHaveCount(0);
});

test("it keeps its width in a parent that is flex, or that fits its content", async ({ page, host }) => {
  for (const style of [
    "display:flex",
    "display:flex;flex-direction:column;align-items:center",
    "float:left",
  ]) {
    await host(column(680, `<div style="${style}">${embed(ONE_LINE)}</div>`));
    await expect(resolved(page)).toContainText("1337");
    expect((await boxOf(page)).width).toBe(680);
  }
});

test("its height is reserved, so that an anchor lands and stays", async ({ page, host }) => {
  const embeds = [ONE_LINE, `link="${TEN_FIELDS}"`, 'writer-src="/w.avsc" record="1"'].map(embed).join("");
  const gap = '<div style="height:3000px"></div>';
  const html = `<style>*{overflow-anchor:none}</style>${gap}${embeds}<h2 id="after">After</h2>${gap}`;
  await host(column(680, html), { files: { "/w.avsc": '"int"' } });
  const place = () => page.locator("#after").evaluate((heading) => heading.offsetTop);
  const reserved = await place();
  await page.goto(`${page.url()}#after`);
  await expect(hexGrid(page)).toHaveText("02");
  await expect(page.locator("#after")).toBeInViewport();
  await page.locator("avro-playground").first().scrollIntoViewIfNeeded();
  await expect(verdict(page)).toContainText(["can read", "can read"]);
  expect(await place()).toBe(reserved);
});

test("read-only, the author's case comes back", async ({ page, host }) => {
  await host(column(680, embed(`readonly writer='["int","string"]' reader='"int"' record="5"`)));
  await button(page, "Show a record").click();
  await expect(editor(page, "Record")).toContainText('"');
  await button(page, "Reset").click();
  await expect(editor(page, "Record")).toHaveText("5");
  await expect(button(page, "Reset")).toHaveCount(0);
  await expect(button(page, "Show a record")).toBeVisible();
});

test("it asks for nothing that the reader cannot do", async ({ page, host }) => {
  for (const looks of [
    'readonly panes="writer reader record verdict bytes findings"',
    'panes="verdict bytes findings"',
  ]) {
    await host(column(680, embed(`writer='"int"' ${looks}`)));
    await expect(page.getByText("No mistakes")).toBeVisible();
    for (const name of ["Changes", "Registry check", "Round trip", "Findings"]) {
      await tab(page, name).click();
      await expect(page.getByText("Working it out")).toHaveCount(0);
      await expect(page.locator(".view")).not.toContainText(/Paste|Type a|Sample|drop/);
    }
  }
});

test("a cut link or a missing file is the first thing in it", async ({ page, host }) => {
  for (const [attributes, why] of [
    [`link="${TEN_FIELDS.slice(0, -9)}"`, "cut short"],
    ['src="/avro-playground/none.json"', "none.json could not be loaded"],
    ['writer-src="/answered-with-a-page.avsc"', "could not be loaded"],
  ]) {
    await host(column(680, embed(attributes)));
    await expect(page.getByRole("alert")).toContainText(why);
    expect((await page.getByRole("alert").boundingBox()).y - (await boxOf(page)).y).toBeLessThan(2);
    await expect(page.getByRole("textbox")).toHaveCount(0);
  }
});

test("in the smallest embed, a fix, a change and a mistake being typed are all in view", async ({
  page,
  host,
}) => {
  await host(column(328, embed(`writer='"long"' reader='"int"' record="1337"`)));
  await button(page, "Fix it").click();
  await expect(button(page, "Apply").first()).toBeInViewport({ ratio: 1 });
  await page.getByLabel("More results").selectOption("Changes");
  await expect(page.getByRole("row").nth(1)).toBeInViewport({ ratio: 0.5 });
  await editor(page, "Reader schema").press("End");
  await page.keyboard.press("Backspace");
  await expect(page.locator(".results > .notice")).toBeInViewport();
  await expect(editor(page, "Reader schema").locator(".cm-line")).toBeInViewport({ ratio: 1 });
});

test("an author's mistake is named, and its input is the one on show", async ({ page, host }) => {
  for (const [attributes, named] of [
    [`panes="bytes resolved" writer='"lng"' record="1"`, "lng"],
    [`${ONE_LINE} tab="finding"`, 'no tab called "finding"'],
  ]) {
    await host(column(680, embed(attributes)));
    await expect(page.getByRole("alert")).toContainText(named);
  }
  await host(column(328, embed(`link="${TEN_FIELDS}" reader='"lng"'`)));
  await expect(editor(page, "Reader schema")).toBeVisible();
});
