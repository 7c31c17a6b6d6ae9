// Real messages in the Bytes tab: inside a tool's output, cut short, in doubt, in a list, or a whole file.
import { record, rows, text } from "../library/support.js";
import { button, editor, expect, resolved, test, type } from "./fixtures.js";

const ID = text(record("R", { id: "long" }));
const pastes = Object.fromEntries(
  rows("pastes.jsonl").map(({ id, writer, bytes }) => [id, { writer, bytes }]),
);
const entries = (page) => page.getByRole("list", { name: "Messages" }).getByRole("button");

test("each pasted message shows its values", async ({ page, open }) => {
  const PARCEL = /70412.*Leeds/s;
  const SHOWN = {
    "msk-event-pasted": /7.*42.*80/s,
    "azure-preamble": /3.*Ada/s,
    "xxd-little-endian": /10.*20.*30.*40/s,
    "od-decimal": /10.*20.*30.*40/s,
    "od-repeated-line": /^[^"]*("[a-d]": 0.0[^"]*){4}$/s,
    "top-level-bytes-tie": /49.99/,
  };
  await open();
  for (const [id, input] of Object.entries(pastes).filter(([, { bytes }]) => bytes)) {
    await open(input);
    await expect(editor(page, "Message bytes")).toContainText(input.bytes.slice(0, 7).trim());
    if (id === "top-level-bytes-tie") await button(page, "Read as Apicurio").click();
    await expect(resolved(page), id).toContainText(SHOWN[id] ?? PARCEL);
    if (id.startsWith("cut-")) await expect(page.getByText(/The text is cut short/).first()).toBeVisible();
    if (id === "msk-event-pasted") await expect(entries(page)).toHaveText([/readings-0\[0\]\.value.*id 42/s]);
  }
});

test("a list names its bad lines, and can show only those", async ({ page, open }) => {
  await open({ writer: ID, bytes: "0000000007f214\n0000000008f2\n0000000007f414" });
  await expect(entries(page)).toHaveText([/Line 1\s*id 7/, /Line 2\s*id 8/, /Line 3\s*id 7/]);
  await expect(page.getByText("1 of the 3 messages cannot be read: line 2.").first()).toBeVisible();
  await page.getByLabel("Only failures").check();
  await expect(entries(page)).toHaveText([/Line 2/]);
});

test("a choice settles a doubt, and does not stick to the next paste", async ({ page, open }) => {
  await open({ writer: text(record("R", { a: "int", b: "int" })), bytes: "[20, 40]" });
  await button(page, "Read as hex").click();
  await expect(resolved(page)).toContainText(/16.*32/s);
  await type(page, "Message bytes", "AgQ=");
  await expect(resolved(page)).toContainText(/1,.*2/s);
  await type(page, "Message bytes", "00000000: 04810282                             ....");
  await expect(page.getByLabel("Notation")).toHaveValue("");
});

test("a pasted container file opens in the File view", async ({ page, open }) => {
  await open(pastes["container-as-message"]);
  await button(page, "Open in File view").click();
  await expect(page.getByRole("grid", { name: "Rows of the file" })).toContainText(/Leeds.*York/s);
});
