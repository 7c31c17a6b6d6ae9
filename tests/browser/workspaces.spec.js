// The Registry view changes only what the user means it to.
import { join } from "node:path";
import { folderWith } from "../library/run-command.js";
import { record, text } from "../library/support.js";
import { button, drop, expect, tab, test, type } from "./fixtures.js";
import { chosenWorkspace, exported, fileOf, openAt, register } from "./workspace-fixtures.js";

const ORDER = text(record("Order", { buyer: "Buyer" }));
const buyer = (id) => text(record("Buyer", { id }));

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

const choose = (page, subject) => page.getByRole("option", { name: new RegExp(`^${subject}\\s`) }).click();

async function addSubject(page, name) {
  await page.getByLabel("Find or add a subject").fill(name);
  await button(page, `Add the subject ${name}`).click();
}

async function importText(page, text, { isNew = true } = {}) {
  await button(page, "Import…").click();
  await page.getByLabel("Or paste one").fill(text);
  await page.getByLabel("Into a new workspace").setChecked(isNew);
  await button(page, "Import").click();
}

test("an owner belongs to one subject, and an empty subject can be removed", async ({ page }) => {
  await openAt(page, "a", fileOf(register("a", '"int"'), register("b", '"int"')));
  const owner = page.getByLabel("Owner");
  await choose(page, "b");
  await expect(page.getByLabel("Level of b")).toBeVisible();
  await choose(page, "a");
  await owner.fill("sales");
  await choose(page, "b");
  await expect(page.getByText("Set the owner of a to sales")).toBeVisible();
  await expect(owner).toHaveValue("");
  await addSubject(page, ":.:a");
  await expect(owner).toHaveValue("sales");
  await expect(button(page, "Remove subject")).toHaveCount(0);
  await addSubject(page, "typo");
  await button(page, "Remove subject").click();
  await expect(page.getByRole("listbox", { name: "Subjects" }).getByRole("option")).toHaveCount(2);
});

test("the log names losses and imports, and credits nobody for an erased version", async ({ page }) => {
  const timed = (unit) => text(record("R", { at: { type: "long", logicalType: `timestamp-${unit}` } }));
  const file = fileOf(
    { type: "import", files: [{ name: "r.avsc", text: timed("millis") }] },
    { type: "set-consumer", subject: "R", name: "finance", draft: { schema: timed("millis") } },
    { ...register("R", timed("micros")), acceptLoss: true },
    ...[false, true].map((permanent) => ({ type: "delete", subject: "R", version: 1, permanent })),
  );
  await openAt(page, "R", file);
  await tab(page, "Log").click();
  await page.getByLabel("When did this field appear").fill("at");
  const log = page.getByRole("tabpanel");
  for (const words of [
    "finance loses data in at",
    "Imported version 1 of R",
    /in version 2 or earlier.*not known/,
  ])
    await expect(log).toContainText(words);
  await expect(log.locator("time").first()).toHaveText(/^\d{4}-\d\d-\d\d \d\d:\d\d UTC$/);
});

test("an import says what it breaks, leaves you in place if it is empty, and opens a pasted workspace", async ({
  page,
}) => {
  const file = fileOf(
    register("a", '"long"'),
    { type: "set-consumer", subject: "a", name: "finance", version: 1 },
    { type: "import", files: [], level: "BACKWARD", mode: "READWRITE" },
  );
  await openAt(page, "a", file);
  for (const nothing of ["[]", '{"compatibilityLevel": "FULL"}']) {
    await importText(page, nothing);
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no schema");
    await button(page, "Close").click();
    await expect(chosenWorkspace(page)).toHaveText("team");
  }
  await importText(page, text([{ subject: "a", version: 2, id: 9, schema: '"string"' }]), { isNew: false });
  await expect(
    page.getByText("Version 2 of a breaks BACKWARD against version 1, and stops finance"),
  ).toBeVisible();
  await importText(page, file);
  await expect(chosenWorkspace(page)).toHaveText("Pasted");
});

test("READONLY, set for all contexts, leaves a proposal pending", async ({ page }) => {
  await openAt(page, "a", fileOf(register("a", '"int"'), { ...register("a", '"long"'), type: "propose" }));
  for (const [mode, said] of [
    ["READONLY", "stays pending"],
    ["READWRITE", "Proposal 1 was approved"],
  ]) {
    await button(page, "Registry settings").click();
    await page.getByLabel("Mode of :.__GLOBAL:").selectOption(mode);
    await choose(page, "a");
    await button(page, "Approve").click();
    await expect(page.locator(".said")).toContainText(said);
  }
});
