import { readFileSync } from "node:fs";
import { folderWith } from "../library/run-command.js";
import { dataFile, record, text } from "../library/support.js";
import {
  button,
  clipboard,
  downloaded,
  drop,
  editor,
  expect,
  resolved,
  tab,
  test,
  type,
  verdict,
  warnsOnLeaving,
} from "./fixtures.js";

const NO_TOTAL = text(record("Order", { id: "long", customer: "string" }));
const card = (page, title) => page.locator(".card", { hasText: title });

async function propose(page, schema, reason) {
  await type(page, "Proposed schema", schema);
  await page.getByLabel("Author").fill("growth");
  await page.getByLabel("Reason").fill(reason);
  await button(page, "Propose").click();
}

test.beforeEach(({ page, site }) => page.goto(`${site}?view=registry`));

test("a proposal is refused by name and another approved, and both are in the log after a reload", async ({
  page,
}) => {
  await expect(card(page, "drop the total")).toContainText("BACKWARD allows it, but it would stop finance");
  await propose(page, NO_TOTAL, "Tidy up");
  await expect(card(page, "Tidy up")).toContainText("it would stop finance");
  await propose(
    page,
    text(
      record("Order", {
        id: "long",
        customer: "string",
        total: "long",
        note: { of: ["null", "int"], default: null },
      }),
    ),
    "Notes",
  );
  await button(card(page, "Notes"), "Approve as platform").click();
  await expect(card(page, "Notes")).toContainText("now version 3");
  await page.reload();
  await tab(page, "Log").click();
  await expect(page.getByRole("tabpanel").getByRole("listitem")).toContainText([
    /platform · approved.*version 3/s,
    /growth · proposed/,
    /growth · refused.*finance.*Tidy up/s,
  ]);
  await page.getByLabel("When did this field appear").fill("note");
  await expect(
    page.getByText(/appeared in version 3: growth proposed it.*platform approved it/),
  ).toBeVisible();
});

test("history, settings, consumers and a producer", async ({ page }) => {
  await page.getByLabel("Level of Order").selectOption("FULL");
  await expect(page.locator(".facts")).toContainText("FULL from the subject");
  await tab(page, "Consumers").click();
  await page.getByLabel("Name", { exact: true }).fill("shipping");
  await button(page, "Save consumer").click();
  await expect(page.getByRole("tabpanel")).toContainText(/shipping.*On version 2/s);
  await tab(page, "Producer").click();
  await type(page, "Producer's schema", NO_TOTAL);
  await expect(page.getByRole("tabpanel")).toContainText("HTTP 409");
  await page.getByRole("option", { name: /Address/ }).click();
  await tab(page, "History").click();
  await expect(page.getByText("Used by Customer version 1, Supplier version 1")).toBeVisible();
  await page.getByRole("option", { name: /Order/ }).click();
  await expect(page.getByRole("table", { name: "Changes" })).toContainText(
    /channel is added.*takes the default/s,
  );
  await button(page, "Version 2 reads version 1").click();
  await expect(verdict(page)).toContainText("The reader can read");
  await expect(resolved(page)).toContainText('"channel": "web"');
});

test("two tabs build on each other's changes", async ({ page, site }) => {
  await expect(card(page, "spring")).toBeVisible();
  const other = await page.context().newPage();
  await other.goto(`${site}?view=registry`);
  await expect(card(other, "spring")).toBeVisible();
  await Promise.all([propose(page, NO_TOTAL, "First tab"), propose(other, NO_TOTAL, "Second tab")]);
  for (const each of [page, other])
    for (const title of ["First tab", "Second tab"]) await expect(card(each, title)).toBeVisible();
});

test("a failed save is shown, and the change can still be exported", async ({ page }) => {
  await expect(card(page, "spring")).toBeVisible();
  await page.workers()[0].evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full", "QuotaExceededError");
    };
  });
  await button(page, "Approve as platform").click();
  await expect(page.getByRole("alert")).toContainText("could not be saved (The disk is full)");
  expect((await downloaded(page, () => button(page, "Export").click())).toString()).toContain("was approved");
});

test("a link or a bad file never replaces stored work", async ({ page, site }) => {
  await button(page, "Approve as platform").click();
  await expect(card(page, "spring")).toContainText("Approved");
  await drop(
    page.locator("header"),
    "cut.json",
    readFileSync(dataFile("frozen/workspace-v1.json")).subarray(0, 400),
  );
  await expect(page.getByText("This workspace file is damaged")).toBeVisible();
  await page.goto(site + readFileSync(dataFile("frozen/workspace-v1.link"), "utf8").trim());
  await expect(page.getByRole("option", { name: /:\.eu:keys/ })).toBeVisible();
  await page.getByRole("combobox", { name: "Workspace" }).selectOption("Example");
  await expect(card(page, "spring")).toContainText("Approved");
  await button(page, "Share").click();
  await expect.poll(() => clipboard(page)).toContain("#workspace-v1:");
});

test("an import asks for the level, and a pasted message then finds its schema", async ({ page }) => {
  await button(page, "Import…").click();
  await page
    .getByLabel("Or paste one")
    .fill(JSON.stringify([{ subject: "names", version: 4, id: 742, schema: '"string"' }]));
  await button(page, "Import").click();
  await expect(page.getByRole("dialog")).toContainText("no compatibility level or mode");
  await page.getByLabel("Level", { exact: true }).selectOption("FULL");
  await page.getByLabel("Mode", { exact: true }).selectOption("READWRITE");
  await button(page, "Import").click();
  await expect(page.locator(".facts")).toContainText("FULL from the registry");
  await page.getByRole("link", { name: "Message" }).click();
  await tab(page, "Bytes").click();
  await type(page, "Message bytes", "00 00 00 02 e6 04 68 69");
  await button(page, "Find its schema").click();
  await button(page, "Decode it").click();
  await expect(resolved(page)).toHaveText('"hi"');
  await expect(editor(page, "Writer schema")).toHaveText('"string"');
});

test("job: fail my CI when a change would break the finance consumer", async ({ page }) => {
  await expect(card(page, "spring")).toBeVisible();
  const { run } = folderWith({
    "avro.json": await downloaded(page, () => button(page, "Export").click()),
    "order.avsc": NO_TOTAL,
  });
  const { status, out } = run("check --workspace avro.json --subject Order order.avsc --format github");
  expect(status).toBe(1);
  expect(out).toMatch(/::error file=order\.avsc,line=1.*finance.*`total`/);
});

async function openSubject(page, name) {
  await page.getByRole("option", { name: new RegExp(name) }).click();
  await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
}

test("accepting a loss of data holds for one draft of one subject", async ({ page }) => {
  const accept = page.getByLabel("Accept the loss of data");
  for (const name of ["one", "two"]) {
    await page.getByLabel("Find or add a subject").fill(name);
    await button(page, `Add the subject ${name}`).click();
    await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
    await type(page, "Proposed schema", '"long"');
    await button(page, "Register now").press("Enter");
    await expect(page.getByRole("option", { name: new RegExp(name) })).toContainText("v1");
    await expect(button(page, "Register now")).toBeFocused();
    await tab(page, "Consumers").click();
    await page.getByLabel("Name", { exact: true }).fill("app");
    await page.getByLabel("Reads with").selectOption("latest");
    await button(page, "Save consumer").click();
    await expect(button(page, "Remove")).toBeVisible();
    await tab(page, "Proposals").click();
    await type(page, "Proposed schema", '"float"');
  }
  await accept.check();
  await page.getByLabel("Reason").fill("Only for two");
  await openSubject(page, "one");
  await expect(accept).not.toBeChecked();
  await expect(page.getByLabel("Reason")).toHaveValue("");
  await openSubject(page, "two");
  await expect(accept).toBeChecked();
  await expect(page.getByLabel("Reason")).toHaveValue("Only for two");
  await type(page, "Proposed schema", '"double"');
  await expect(accept).not.toBeChecked();
});

test("leaving asks first while any subject's draft is not in the workspace", async ({ page }) => {
  await expect(card(page, "spring")).toBeVisible();
  expect(await warnsOnLeaving(page)).toBe(false);
  await type(page, "Proposed schema", NO_TOTAL);
  await openSubject(page, "Address");
  expect(await warnsOnLeaving(page)).toBe(true);
  await openSubject(page, "Order");
  await page.getByLabel("Reason").fill("No name given");
  await button(page, "Propose").click();
  await expect(card(page, "No name given")).toContainText("anonymous proposed");
  await expect.poll(() => warnsOnLeaving(page)).toBe(false);
});

test("undo stays within a subject", async ({ page }) => {
  const draft = editor(page, "Proposed schema");
  await type(page, "Proposed schema", NO_TOTAL);
  await openSubject(page, "Address");
  await type(page, "Proposed schema", '"int"');
  for (let times = 0; times < 3; times++) await draft.press("ControlOrMeta+z");
  await expect(draft).toContainText("street");
  await openSubject(page, "Order");
  await draft.press("ControlOrMeta+z");
  await expect(draft).toHaveText(NO_TOTAL);
});

test("a level reached by keys is logged only once it is confirmed", async ({ page }) => {
  const level = page.getByLabel("Level of Order");
  await tab(page, "Log").click();
  const entries = page.getByRole("tabpanel").getByRole("listitem");
  await expect(entries.first()).toBeVisible();
  const before = await entries.count();
  for (const key of ["ArrowDown", "f", "Escape"]) await level.press(key);
  await expect(level).toHaveValue("");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await level.press(key);
  await level.press("Enter");
  await expect(page.locator(".facts")).toContainText("BACKWARD_TRANSITIVE from the subject");
  for (const key of ["ArrowDown", "ArrowDown", "Tab"]) await level.press(key);
  await expect(page.locator(".facts")).toContainText("FORWARD_TRANSITIVE from the subject");
  await expect(entries).toHaveCount(before + 2);
});

test("the focus moves to a proposal that has just been decided", async ({ page }) => {
  const fields = { id: "long", customer: "string", total: "long", rank: { of: "int", default: 0 } };
  await propose(page, text(record("Order", fields)), "Ranks");
  await button(card(page, "Ranks"), "Reject as platform").press("Enter");
  await expect(card(page, "Ranks")).toBeFocused();
  await button(page, "Approve as platform").press("Enter");
  await expect(card(page, "spring")).toBeFocused();
});

test("a draft is completed, underlined and fixed, and may use other subjects' names", async ({ page }) => {
  const underlined = page.locator("#registry .cm-lintRange");
  await type(
    page,
    "Proposed schema",
    text({ doc: "é😀", ...record("Order", { to: "Address", note: "strng" }) }),
  );
  await expect(underlined).toHaveText(['"strng"']);
  await underlined.hover();
  await expect(page.locator(".cm-diagnosticAction")).toBeVisible();
  await page.locator(".cm-diagnosticAction").click();
  await expect(page.getByText("The real registry would").last()).toBeVisible();
  await expect(editor(page, "Proposed schema")).not.toContainText("strng");
  await expect(underlined).toHaveCount(0);
  await openSubject(page, "Customer");
  await type(page, "Proposed schema", '{"type": "array", "items": ');
  await page.keyboard.type('"Addr');
  await expect(page.locator(".cm-tooltip-autocomplete")).toContainText("Address");
});
