// The Registry view changes only what the user means it to.
import { join } from "node:path";
import { Workspace } from "avro-playground";
import { folderWith } from "../library/run-command.js";
import { record, text } from "../library/support.js";
import { button, downloaded, drop, expect, tab, test, type } from "./fixtures.js";

const ORDER = text(record("Order", { buyer: "Buyer" }));
const buyer = (id) => text(record("Buyer", { id }));
const register = (subject, schema) => ({ type: "register", subject, draft: { schema } });
const chosenWorkspace = (page) => page.getByRole("combobox", { name: "Workspace" }).locator("option:checked");
const exported = async (page) =>
  new Workspace(String(await downloaded(page, () => button(page, "Export").click())));

function fileOf(...actions) {
  const workspace = new Workspace();
  for (const action of actions) workspace.apply(action, { who: "platform", why: "Because" });
  return workspace.toText();
}

/** As the first thing that a fresh profile does. */
async function openAt(page, subject, file) {
  await drop(page.locator("header"), "team.json", file);
  await expect(page.getByText("Opened team.json")).toBeVisible();
  await page.getByRole("option", { name: new RegExp(`^${subject}\\s`) }).click();
  await expect(page.getByRole("heading", { name: subject, exact: true })).toBeVisible();
}

test.beforeEach(({ open }) => open());

test("a dropped workspace is the one on show, and a copy of one is a workspace of its own", async ({
  page,
}) => {
  await openAt(page, "a", fileOf(register("a", '"int"')));
  await expect(chosenWorkspace(page)).toHaveText("team");
  await drop(page.locator("header"), "copy.json", (await exported(page)).toText());
  await expect(chosenWorkspace(page)).toHaveText("copy");
  await page.getByLabel("Level of a").selectOption("NONE");
  await expect(page.locator(".facts")).toContainText("NONE from");
  await page.getByRole("combobox", { name: "Workspace" }).selectOption("team");
  await expect(page.locator(".facts")).toContainText("BACKWARD from");
});

test("a double click decides one proposal, and removes one consumer", async ({ page }) => {
  const proposal = (tag) => ({
    type: "propose",
    subject: "a",
    draft: { schema: text({ type: "int", tag }) },
  });
  const consumer = (name) => ({ type: "set-consumer", subject: "a", name, version: 1 });
  await openAt(
    page,
    "a",
    fileOf(register("a", '"int"'), ...["1", "2", "3"].map(proposal), ...["x", "y"].map(consumer)),
  );
  await expect(button(page, "Reject")).toHaveCount(3);
  await expect(page.locator(".answer[aria-busy=true]")).toHaveCount(0);
  await button(page, "Reject").first().dblclick({ delay: 200 });
  await tab(page, "Consumers").click();
  await button(page, "Remove").first().dblclick({ delay: 200 });
  const { proposals, consumers } = (await exported(page)).subject("a");
  expect([proposals.map(({ status }) => status), consumers.length]).toEqual([
    ["pending", "pending", "rejected"],
    1,
  ]);
});

test("a draft keeps its references until the user changes them", async ({ page }) => {
  const consumer = { type: "set-consumer", subject: "Order", name: "finance", draft: { schema: ORDER } };
  await openAt(
    page,
    "Order",
    fileOf(
      register("Buyer", buyer("int")),
      register("Order", ORDER),
      consumer,
      register("Buyer", buyer("long")),
    ),
  );
  await expect(page.getByRole("tabpanel")).toContainText("already version 1");
  await tab(page, "Producer").click();
  await page.getByLabel("auto.register.schemas").uncheck();
  await expect(page.getByRole("tabpanel")).toContainText("finds its schema as version 1");
  await tab(page, "Consumers").click();
  await button(page, "Edit").click();
  await button(page, "Save consumer").click();
  await expect(page.getByText("reads Order with its own schema")).toBeVisible();
  await tab(page, "Proposals").click();
  await page.getByLabel("Reference Buyer").selectOption("Buyer version 2");
  await expect(page.getByRole("tabpanel")).toContainText("it would stop finance");
  await type(page, "Proposed schema", text(record("Order", { buyer: JSON.parse(buyer("int")) })));
  await expect(page.getByRole("tabpanel")).toContainText("already version 1");
  await expect(page.getByLabel("Reference Buyer")).toHaveCount(0);
});

test("when two subjects define a type, the user chooses", async ({ page }) => {
  await openAt(
    page,
    "c",
    fileOf(register("a", buyer("int")), register("b", buyer("long")), { type: "set-owner", subject: "c" }),
  );
  await type(page, "Proposed schema", ORDER);
  await page.getByLabel("Reference Buyer").selectOption("b version 1");
  await button(page, "Register now").click();
  await expect(page.getByText(/now version 1 of c/)).toBeVisible();
  expect((await exported(page)).subject("c").versions[0].references).toEqual([
    { name: "Buyer", subject: "b", version: 1 },
  ]);
});

test("files that are imported from two folders keep to their own", async ({ page, site }) => {
  const { cwd } = folderWith({
    "v1/order.avsc": ORDER,
    "v1/buyer.avsc": buyer("long"),
    "v2/order.avsc": ORDER,
    "v2/buyer.avsc": buyer("boolean"),
  });
  const inFolder = (folder) => ["order", "buyer"].map((name) => join(cwd, folder, `${name}.avsc`));
  await page.goto(`${site}?view=registry`);
  for (const [label, picks] of [
    ["Choose files", [inFolder("v1"), inFolder("v2")]],
    ["Choose a folder", [cwd]],
  ]) {
    await button(page, "Import…").click();
    for (const [index, pick] of picks.entries()) {
      await page.getByLabel(label).setInputFiles(pick);
      await expect(page.getByText(`${(4 * (index + 1)) / picks.length} files chosen`)).toBeVisible();
    }
    await button(page, "Import").click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    expect((await exported(page)).matrix("Order", [2], [1])[0][0].verdict).toBe("breaks");
  }
});
