// The Registry view in two tabs at once.
import { ADDS, order, V1, withDefault } from "../library/rehearsal.js";
import { button, editor, expect, test, type } from "./fixtures.js";
import { chosenWorkspace, fileOf, openAt, register } from "./workspace-fixtures.js";

const draft = (page) => editor(page, "Proposed schema");
const withMore = (...names) =>
  order({
    id: "long",
    total: "long",
    ...Object.fromEntries(names.map((name) => [name, withDefault("int", 0)])),
  });

async function registerIn(page, schema, version) {
  await type(page, "Proposed schema", schema);
  await button(page, "Register now").click();
  await expect(page.getByText(`now version ${version} of`)).toBeVisible();
}

let other;
test.beforeEach(async ({ page, open, context, site }) => {
  await open();
  await openAt(page, "a", fileOf(register("a", V1)));
  other = await context.newPage();
  await other.goto(`${site}?view=registry`);
  await expect(chosenWorkspace(other)).toHaveText("team");
});

test("an editor follows the other tab's version, unless it has unsaved work", async ({ page }) => {
  await registerIn(page, ADDS, 2);
  await registerIn(other, withMore("discount", "theirs"), 3);
  await expect(draft(page)).toContainText("theirs");
  await type(page, "Proposed schema", withMore("discount", "theirs", "mine"));
  await registerIn(other, withMore("discount", "theirs", "later"), 4);
  await expect(page.getByText("Version 4 became the latest")).toBeVisible();
  await expect(draft(page)).toContainText("mine");
  await expect(page.getByRole("row", { name: /later is removed/ })).toBeVisible();
  await button(page, "Start again from version 4").click();
  await expect(draft(page)).toContainText("later");
  await draft(page).press("ControlOrMeta+z");
  await expect(page.getByText("Version 4 became the latest")).toBeVisible();
  await type(page, "Proposed schema", V1);
  await expect(page.getByRole("tabpanel")).toContainText("already version 1");
  await expect(page.getByRole("row", { name: /is removed/ })).toHaveCount(3);
});

test("each keeps its own workspace, and is told when that is renamed or deleted", async ({ page }) => {
  await other.getByRole("combobox", { name: "Workspace" }).selectOption("Example");
  await expect(other.getByText("Awaits approval")).toBeVisible();
  await page.reload();
  await expect(draft(page)).toContainText("total");
  await expect(chosenWorkspace(page)).toHaveText("team");
  other.on("dialog", (dialog) => dialog.accept("Payments"));
  await other.getByRole("combobox", { name: "Workspace" }).selectOption("team");
  await expect(other.getByRole("heading", { name: "a", exact: true })).toBeVisible();
  await button(other, "Rename").click();
  await expect(chosenWorkspace(page)).toHaveText("Payments");
  await button(other, "Delete").click();
  await expect(page.getByRole("alert")).toContainText("deleted in another tab");
  await button(page, "Keep it").click();
  await expect(other.getByRole("combobox", { name: "Workspace" })).toContainText("Payments");
  await page.reload();
  await expect(draft(page)).toContainText("total");
  await expect(chosenWorkspace(page)).toHaveText("Payments");
});
