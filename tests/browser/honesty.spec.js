// The Message view shows no pass that it cannot stand behind, and passes on nothing that is hidden.
import { fromCaseFile, fromLink } from "avro-playground";
import { record, text } from "../library/support.js";
import {
  button,
  chooseExample,
  clipboard,
  downloaded,
  drop,
  editor,
  expect,
  paste,
  resolved,
  tab,
  test,
  type,
  verdict,
} from "./fixtures.js";

const user = (fields) => text(record("User", fields));
const newer = (page) => page.getByRole("combobox", { name: "Which schema is newer?" });

test("an invalid reader gets no verdict, no advice and no acceptance", async ({ page, open }) => {
  await open({ writer: user({ a: "string" }), reader: user({ a: { of: "string", default: null } }) });
  await expect(verdict(page)).toHaveText(/No verdict until the error in the reader schema/);
  await expect(page.locator(".advice")).toHaveText("");
  await tab(page, "Registry check").click();
  await expect(page.getByRole("tabpanel")).toContainText(/registry refuses the reader schema.*42201/s);
});

test("the registry check leads with the default level's answer for the newer schema", async ({
  page,
  open,
}) => {
  await open({ writer: user({ a: "long", b: "string" }), reader: user({ a: "long" }), newer: "writer" });
  await tab(page, "Registry check").click();
  const answers = page.getByRole("tabpanel").locator(".notice");
  await expect(answers).toHaveText([/BACKWARD.*refuses the writer/, /FORWARD.*accepts the writer/]);
  await newer(page).selectOption("");
  await expect(answers).toHaveText([/BACKWARD.*accepts the reader/, /BACKWARD.*refuses the writer/]);
});

test("an example's newer side goes with its schemas, and the user's own choice stays", async ({
  page,
  open,
}) => {
  await open();
  await chooseExample(page, "Add a field with a default");
  await expect(newer(page)).toHaveValue("writer");
  await paste(page, "Reader schema", text(record("Order", { id: "long", region: "string" })));
  await paste(page, "Writer schema", text(record("Order", { id: "long" })));
  await expect(page.locator(".advice")).toContainText("If the reader is newer");
  await newer(page).selectOption("reader");
  await paste(page, "Reader schema", text(record("Order", { id: "long", town: "string" })));
  await expect(page.getByRole("tabpanel")).toContainText("town");
  await expect(newer(page)).toHaveValue("reader");
});

test("changing the writer's reference leaves the reader's, but a new one serves both", async ({
  page,
  open,
}) => {
  const [order, buyer] = [text(record("Order", { buyer: "Buyer" })), (id) => text(record("Buyer", { id }))];
  await open({ writer: order, reader: order });
  await button(page, "+ Reference").first().click();
  await paste(page, "Writer reference 1", buyer("long"));
  await expect(verdict(page)).toContainText("The reader can read");
  await paste(page, "Writer reference 1", buyer("boolean"));
  await expect(verdict(page)).toContainText("The reader cannot read");
});

test("a message that fails heads the verdict and the report, and none is ticked unread", async ({
  page,
  open,
}) => {
  await open({ writer: '"string"', reader: '"string"', bytes: "08 68 69" });
  await expect(verdict(page).locator(".main")).toContainText("This message cannot be read");
  await expect(page.locator(".verdict .good, .verdict.good")).toHaveCount(0);
  await button(page, "Share").click();
  await button(page, "Copy Markdown report").click();
  await expect.poll(() => clipboard(page)).toMatch(/^### .*fails.*`bytes`: Expected a value/s);
  await button(page, "Close").click();
  await type(page, "Message bytes", "04 68 69\n04 68 6f");
  await type(page, "Reader schema", "{");
  await expect(page.locator(".messages").getByRole("img", { name: "Not checked" })).toHaveCount(2);
});

test("a guessed rename is worded as a guess, and can be denied for good", async ({ page, open }) => {
  await open();
  await chooseExample(page, "Rename without an alias");
  await expect(verdict(page)).toContainText("may lose");
  await button(page, "Not a rename").click();
  await expect(page.locator(".advice")).toContainText("Upgrade in any order");
  await expect.poll(async () => (await fromLink(page.url()).catch(() => ({}))).notRenames).toHaveLength(1);
  await page.reload();
  await button(page, "Ask again").click();
  await expect(verdict(page)).toContainText("may lose");
  await button(page, "Not a rename").click();
  await paste(page, "Reader schema", '"long"');
  await expect.poll(() => fromLink(page.url())).toMatchObject({ reader: '"long"' });
  expect(await fromLink(page.url())).not.toHaveProperty("notRenames");
});

test("a record that does not fit heads the verdict", async ({ page, open }) => {
  await open({ writer: user({ id: "long" }), reader: user({ id: "long" }), record: '{"id":"x"}' });
  await expect(verdict(page).locator(".main")).toContainText("This record cannot be written");
});

test("a file that is not UTF-8 is refused, and text is not taken for bytes", async ({ page, open }) => {
  await open({ writer: '"string"', record: '"Sam"' });
  for (const name of ["Record", "Writer schema"]) {
    await drop(editor(page, name), `${name}.json`, Buffer.from('"José"', "latin1"));
    await expect(page.getByRole("alert")).toContainText(`${name}.json is not UTF-8`);
  }
  await expect(resolved(page)).toHaveText('"Sam"');
  await tab(page, "Bytes").click();
  await drop(editor(page, "Message bytes"), "wide.txt", Buffer.from("\ufeffBGhp", "utf16le"));
  await expect(page.getByRole("alert")).toContainText(/wide.txt.*not UTF-8/);
  await drop(editor(page, "Message bytes"), "spaced.txt", "BGhp\u00a0");
  await expect(resolved(page)).toHaveText('"hi"');
});

test("the hidden tab's text stays in this tab, and in nothing that is shared", async ({ page, open }) => {
  const secret = "0c 73 65 63 72 65 74";
  const expected = {
    writer: '"string"',
    record: '"hello"',
    source: "record",
    input: "auto",
    output: "plain",
  };
  await open({ writer: '"string"', bytes: secret });
  await tab(page, "Record").click();
  await type(page, "Record", '"hello"');
  await expect.poll(() => fromLink(page.url())).toEqual(expected);
  await button(page, "Share").click();
  expect(await fromLink(await page.getByLabel("Link", { exact: true }).inputValue())).toEqual(expected);
  expect(
    fromCaseFile(String(await downloaded(page, () => button(page, "Download case file").click()))),
  ).toEqual(expected);
  await button(page, "Close").click();
  await button(page, "Embed").click();
  expect(await fromLink(await page.getByLabel("Snippet").inputValue())).toEqual(expected);
  await page.reload();
  await tab(page, "Bytes").click();
  await expect(editor(page, "Message bytes")).toHaveText(secret);
});

test("an embed's link out leaves its hidden text behind", async ({ page, host }) => {
  await host(
    `<script type="module" src="/avro-playground/embed.js"></script><avro-playground writer='"int"' record="7" bytes="02"></avro-playground>`,
  );
  const link = page.getByRole("link", { name: "Open in playground" });
  await expect(link).toHaveAttribute("href", /#v1:/);
  expect(await fromLink(await link.getAttribute("href"))).toEqual({ writer: '"int"', bytes: "02" });
});

test("a double click applies one quick fix", async ({ page, open }) => {
  await open({ writer: user({ a: "strng", b: "strng" }) });
  await button(page, "Change to string").first().dblclick({ delay: 150 });
  await expect(page.locator(".view")).toHaveAttribute("aria-busy", "false");
  await expect(editor(page, "Writer schema")).toHaveText(user({ a: "string", b: "strng" }));
});
