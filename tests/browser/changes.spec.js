// The Changes table, and a page that has room for real schemas.
import { checkCase, formatReport } from "avro-playground";
import { record } from "../library/support.js";
import { button, clipboard, editor, expect, resolved, tab, test, textOf, verdict } from "./fixtures.js";

const pretty = (fields) => JSON.stringify(record("Order", fields), null, 2);
const padding = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`pad${index}`, "int"]));
const PAIR = {
  writer: pretty({
    first: "string",
    ...padding,
    total: "long",
    qty: "int",
    note: { of: "string", doc: "a" },
  }),
  reader: pretty({
    first: "int",
    ...padding,
    total: "double",
    qty: "long",
    note: { of: "string", doc: "b" },
  }),
};
const row = (page, name) => page.getByRole("row", { name: new RegExp(`^Order.${name} `) });
const pane = (page, name) => page.locator(".pane", { has: button(page, `Maximise the ${name} pane`) });

test("each change has its effects, and can be counted, filtered and found", async ({ page, open }) => {
  await open(PAIR);
  await tab(page, "Changes").click();
  await expect(row(page, "qty")).toContainText(/int to long.*reads it.*breaks/s);
  await expect(page.locator(".change-filter")).toContainText(/3 breaking.*1 losing data/s);
  await button(page, /1 harmless/).click();
  await expect(page.locator("tr.choice")).toHaveText([/note has another doc/]);
  await button(page, /1 harmless/).click();
  await page.getByRole("searchbox", { name: "Filter the changes" }).fill("DOUBLE");
  await expect(page.locator("tr.choice")).toHaveCount(1);
  await row(page, "total").click();
  for (const [name, type] of [
    ["Writer schema", '"long"'],
    ["Reader schema", '"double"'],
  ])
    await expect(editor(page, name).getByText(type).first()).toBeInViewport();
});

test("a cause in the reverse direction has its witness and its fixes, with no swap", async ({
  page,
  open,
}) => {
  await open({ writer: pretty({ qty: "int" }), reader: pretty({ qty: "long" }) });
  await button(page, "See both directions").click();
  await row(page, "qty").click();
  await button(page, "Show a record").click();
  await expect(page.locator(".diff")).toHaveText('{"qty":3}');
  await button(page, "Fix it").click();
  await button(page.locator(".fix", { hasText: "edits your writer" }), "Apply")
    .first()
    .click();
  await expect(page.getByText("No changes: the two schemas say the same.")).toBeVisible();
  expect(await textOf(editor(page, "Writer schema"))).toBe(pretty({ qty: "long" }));
});

test("a witness shows its own cause past an earlier break", async ({ page, open }) => {
  await open(PAIR);
  await button(page.getByRole("listitem").filter({ hasText: "precision-loss" }), "Show a record").click();
  await expect(pane(page, "resolved").locator(".notice")).toContainText(
    "9007199254740993 becomes 9007199254740992",
  );
  await expect(resolved(page).getByText("9007199254740992")).toBeInViewport({ ratio: 1 });
});

test("a value that changed is never cut off", async ({ page, open }) => {
  const [writer, reader] = ["long", "double"].map((type) => pretty({ theIdentifierOfTheTransaction: type }));
  await open({ writer, reader, record: '{"theIdentifierOfTheTransaction": 1234567890123456789}' });
  await expect(resolved(page).locator(".token-literal")).toBeInViewport({ ratio: 1 });
});

test("the results take the room of empty panes, and panes can be resized and maximised", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1400, height: 800 });
  await open(PAIR);
  const box = (name) => pane(page, name).boundingBox();
  expect((await box("findings")).width).toBeGreaterThan(1300);
  const [before, edge] = [
    await box("writer"),
    await page.getByRole("separator", { name: "Resize the results" }).boundingBox(),
  ];
  await page.mouse.move(300, edge.y + 4);
  await page.mouse.down();
  await page.mouse.move(300, edge.y + 104);
  await page.mouse.up();
  await page.getByRole("separator", { name: "Resize the reader pane" }).press("ArrowRight");
  const after = await box("writer");
  expect(
    [after.width - before.width, after.height - before.height].map((pixels) => Math.round(pixels / 10)),
  ).toEqual([4, 10]);
  await button(page, "Maximise the findings pane").click();
  expect((await box("findings")).height).toBeGreaterThan(600);
  await expect(verdict(page)).toBeVisible();
  await button(page, "Maximise the findings pane").click();
  expect(await box("writer")).toEqual(after);
});

test("the page's report is the command's, with a link", async ({ page, open }) => {
  await open(PAIR);
  await button(page, "Share").click();
  await button(page, "Copy Markdown report").click();
  const expected = await formatReport(checkCase(PAIR, { brief: true }), { format: "markdown" });
  await expect.poll(async () => (await clipboard(page)).split("\n[Open")[0]).toBe(expected);
  expect(expected).toMatch(/^### ❌ The case of Order: fails/);
});
