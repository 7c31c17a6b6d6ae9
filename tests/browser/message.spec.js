import { readFileSync } from "node:fs";
import { fromLink } from "avro-playground";
import { dataFile, record, text } from "../library/support.js";
import {
  button,
  chooseExample,
  clipboard,
  downloaded,
  drop,
  editor,
  expect,
  hexGrid,
  resolved,
  tab,
  test,
  textOf,
  type,
  verdict,
} from "./fixtures.js";

const pretty = (value) => JSON.stringify(value, null, 2);

test("it opens on a working example that fits the window", async ({ page, open }) => {
  await open();
  await expect(verdict(page)).toContainText("The reader can read the writer's data");
  await expect(resolved(page).locator(".badge")).toHaveText([
    "alias of customer",
    "int → long",
    "dropped",
    "default",
  ]);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1440, 900]);
  await button(page, /^Fingerprint/)
    .first()
    .click();
  await expect(page.locator(".fingerprints dt")).toHaveText([
    /wire order/,
    /big-endian/,
    /signed long/,
    "MD5",
    "SHA-256",
    /Canonical/,
  ]);
});

test("a Debezium envelope gives the bytes that Avro Java gives", async ({ page, open }) => {
  const { writer, record, hex } = JSON.parse(readFileSync(dataFile("debezium-envelope.json")));
  await open({ writer: "" });
  await type(page, "Writer schema", writer);
  await type(page, "Record", record);
  await expect(hexGrid(page).getByRole("option")).toHaveText(hex.match(/../g));
  await expect(resolved(page)).toContainText(/7312459876543210987.*-1299\.50.*12:00:00\.123456Z/s);
  await button(page, "Copy base64").click();
  await expect.poll(() => clipboard(page)).toBe(Buffer.from(hex, "hex").toString("base64"));
  expect((await downloaded(page, () => button(page, "Download").click())).toString("hex")).toBe(hex);
});

test("a mistake is underlined, withholds results, and has a quick fix", async ({ page, open }) => {
  await open({ writer: '"string"', record: '"a"' });
  await type(page, "Writer schema", '["null", "strng"]');
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"strng"');
  await expect(hexGrid(page)).toBeHidden();
  await expect(verdict(page)).toContainText("No verdict");
  await button(page, "Change to string").click();
  await expect(hexGrid(page).getByRole("option")).toHaveText(["02", "02", "61"]);
});

test("a byte, a value and a field light each other up, by pointer and by keyboard", async ({
  page,
  open,
}) => {
  await open();
  await hexGrid(page).getByRole("option").nth(3).hover();
  await expect(page.locator(".cm-content .lit")).toHaveText(['"customer"', '"buyer"', '"Martin"']);
  await editor(page, "Reader schema").getByText('"qty"').hover();
  await expect(hexGrid(page).locator(".lit")).toHaveText(["06"]);
  await expect(resolved(page).locator(".lit")).toContainText('"qty": 3');
  await page.mouse.move(0, 0);
  await button(page, "Maximise the bytes pane").press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".detail")).toHaveText(
    "Offset 0: f2 14, varint 2674, zigzag 1337 · id long · 1337",
  );
});

test("job: the registry rejected my change, from the break through its witness and its fix to green", async ({
  page,
  open,
}) => {
  const order = (site) =>
    pretty(
      record("Order", {
        lines: { type: "array", items: record("Line", { origin: ["null", record("Site", site)] }) },
      }),
    );
  await open({ writer: order({}), reader: order({ region: "string" }) });
  await expect(page.locator(".advice p")).toHaveCount(2);
  await page.getByLabel("Which schema is newer?").selectOption("reader");
  await expect(page.locator(".advice p")).toHaveText([/^Upgrade producers first/]);
  await tab(page, "Registry check").click();
  await expect(page.getByRole("tabpanel")).toContainText(
    "MISSING_UNION_BRANCH at /fields/0/type/items/fields/0/type/1",
  );
  await tab(page, "Findings").click();
  await button(page, /lines\[\]\.origin\.region is in the reader/).click();
  await expect(editor(page, "Reader schema").locator(".lit").nth(1)).toContainText('"region"');
  await expect(editor(page, "Writer schema").locator(".lit")).toHaveText('"Site"');
  await button(page, "Show a record").click();
  await expect(page.getByText("lines[0].origin.region: This field is in the reader")).toBeVisible();
  await button(page, "Fix it").click();
  await expect(page.locator(".fix ins").first()).toContainText('"default": ""');
  await button(page, "Apply").first().click();
  await expect(verdict(page)).toContainText("The reader can read the writer's data");
  await expect(resolved(page)).toContainText('"region": ""');
  await button(page, "Undo").click();
  await expect(verdict(page)).toContainText("The reader cannot read");
  const [manual] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "missing-default" }).click(),
  ]);
  await expect(manual.locator(":target")).toHaveText("missing-default");
});

test("job: base64 from a dead-letter queue", async ({ page, open }) => {
  await open({ writer: text(record("Member", { handle: "string", tier: ["null", "int"] })) });
  await tab(page, "Bytes").click();
  await type(page, "Message bytes", "AAAAAAcKb3R0ZXICBg==\nAAAAAAYKb3R0ZXI=");
  await expect(page.getByText("Confluent header (magic byte 0, schema id 7)")).toBeVisible();
  await expect(resolved(page)).toContainText('"tier": 3');
  await button(page, /Line 2/).click();
  await expect(page.getByText(/tier: The input ends at offset 11.*another schema/).last()).toBeVisible();
  await expect(resolved(page)).toContainText('"handle": "otter"');
});

test("one click chooses between two readings", async ({ page, open }) => {
  await open({ writer: '{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}', record: '"12"' });
  await button(page, "Read as Plain JSON").click();
  await expect(resolved(page)).toHaveText("12.00");
  await open({
    writer: text(record("R", { a: ["string", "null"], b: "string" })),
    bytes: "00 00 0a 61 62 00 00 00",
  });
  await button(page, "Read as bare Avro").click();
  await expect(resolved(page)).toContainText('"b": "ab');
});

test("every example runs, and shows what its two sentences say", async ({ page, open }) => {
  await open();
  const expected = {
    "Start empty": "Paste a writer schema to begin",
    "A tour of resolution": "alias of customer",
    "Add a field with a default": "Upgrade in any order",
    "Remove a field that is still read": "There is no safe order",
    "Server upgrades first: requests": '"limit": 20',
    "Server upgrades first: responses": "Forward compatible",
    "Rename without an alias": "probable-rename",
    "A new enum symbol": "must go inside the enum",
    "Precision lost in a promotion": '"id": 9007199254740992',
    "Read, modify, write": 'was "+1 555 0100"',
    "A recursive type": /"hidden": false.*"hidden": false/s,
    "A referenced type changes": "address.country is in the reader",
    "A message from Kafka": /7312459876543210987.*49\.99/s,
    "One record in six formats": /81 bytes.*66 bytes.*59 bytes.*34 bytes.*33 bytes.*32 bytes/s,
    "Protobuf: int64 to int32": /"cents": 5\s*cut from/,
    "Protobuf: a reused number": /"refunded": true.*written as coupon/s,
    "Protobuf: a new required field": /region.*is required by the reader/s,
  };
  await expect(page.getByRole("menuitem", { includeHidden: true })).toHaveText(Object.keys(expected));
  for (const [title, shown] of Object.entries(expected)) {
    await chooseExample(page, title);
    await expect(page.locator(".view")).toContainText(shown);
    await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  }
});

test("swap, format, sample, references, dialects and headers", async ({ page, open }) => {
  await open({ writer: '{"type":"array",/* kept */"items":"Id"}', reader: '"string"' });
  await button(page, "Format").first().click();
  await expect
    .poll(() => textOf(editor(page, "Writer schema")))
    .toBe('{\n  "type": "array",\n  /* kept */\n  "items": "Id"\n}');
  await button(page, "+ Reference").first().click();
  await drop(editor(page, "Writer reference 1"), "id.avsc", text(record("Id", { id: ["null", "long"] })));
  await button(page, "Sample").click();
  await expect(editor(page, "Record")).toHaveText('[{"id": 1042}]');
  await button(page, "As Avro JSON").click();
  await expect(editor(page, "Record")).toHaveText('[{"id": {"long": 1042}}]');
  await page.getByLabel("Header to write").selectOption("confluent");
  await expect(hexGrid(page).getByRole("option")).toHaveText("00 00 00 00 01 02 02 a4 10 00".split(" "));
  await button(page, "⇄ Swap").click();
  await expect(editor(page, "Reader schema")).toContainText("/* kept */");
  await tab(page, "Bytes").click();
  await drop(editor(page, "Message bytes"), "message", [4, 104, 105]);
  await expect(page.getByRole("grid", { name: "Byte table" })).toContainText('"hi"');
});

test("completion in a schema and in a record", async ({ page, open }) => {
  await open({
    writer: text(record("R", { stage: { type: "enum", name: "Stage", symbols: ["SENT", "RETURNED"] } })),
  });
  const complete = async (name, before, typed, wanted) => {
    await type(page, name, before);
    await expect(async () => {
      await page.keyboard.press("Control+Space");
      await expect(page.locator(".cm-tooltip-autocomplete")).toBeVisible({ timeout: 500 });
    }).toPass();
    await page.keyboard.type(typed);
    await page.locator(".cm-tooltip-autocomplete").getByText(wanted, { exact: true }).click();
    await expect(editor(page, name)).toHaveText(`${before}${wanted}"`);
  };
  await complete("Record", '{"', "s", "stage");
  await complete("Record", '{"stage": "', "RE", "RETURNED");
  await complete("Reader schema", '{"type": "long", "logicalType": "', "timestamp-mi", "timestamp-micros");
  await complete("Reader schema", '{"type": "record", "name": "Node", "fields": [{"type": ["', "No", "Node");
});

test("a long message is virtualised, and its end can be reached", async ({ page, open }) => {
  await open({
    writer: '{"type":"array","items":"int"}',
    record: JSON.stringify(Array.from({ length: 30_000 }, (_, index) => index)),
  });
  await resolved(page).press("End");
  await expect(resolved(page)).toContainText("29999");
  expect(await page.locator(".item").count()).toBeLessThan(200);
});

test("after its worker crashes or dies, the page recovers with the text intact", async ({ page, open }) => {
  await open({ writer: '"int"', record: "1" });
  const crash = () =>
    void setTimeout(() => {
      throw new Error("forced crash");
    });
  for (const [kill, value] of [
    [crash, "2"],
    [() => void setTimeout(() => self.close()), "3"],
  ]) {
    const [worker] = page.workers().slice(-1);
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(kill).catch(() => {})]);
    await type(page, "Record", value);
    await expect(resolved(page)).toHaveText(value);
    await expect(editor(page, "Writer schema")).toHaveText('"int"');
    // A worker that dies while it makes the link looks busy, and is given 30 seconds.
    await expect.poll(() => fromLink(page.url())).toMatchObject({ record: value });
  }
});
