import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fromLink, toCaseFile, toLink } from "avro-playground";
import { marked } from "marked";
import { random } from "../library/generators.js";
import { dataFile, record, text } from "../library/support.js";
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
import { folder, listen, SITE } from "./servers.js";

test("reload, Back and another link in the same tab lose nothing, even at once after typing", async ({
  page,
  open,
  site,
}) => {
  await open({ writer: '"int"' });
  await type(page, "Record", "1");
  await page.reload();
  await expect(resolved(page)).toHaveText("1");
  await type(page, "Record", "2");
  await page.goto(await toLink({ writer: '"string"', record: '"other"' }, site));
  await expect(resolved(page)).toHaveText('"other"');
  await page.goBack();
  await expect(resolved(page)).toHaveText("2");
  await type(page, "Record", "3");
  await chooseExample(page, "A recursive type");
  await expect(resolved(page)).toContainText("Saws");
  await page.goBack();
  await expect(resolved(page)).toHaveText("3");
  await expect
    .poll(() =>
      fromLink(page.url()).then(
        ({ record }) => record,
        () => "",
      ),
    )
    .toBe("3");
});

test("a frozen link comes back exactly through the page", async ({ page, site }) => {
  const { link, case: input } = JSON.parse(readFileSync(dataFile("frozen/links-v1.json")))[1];
  await page.goto(site + link);
  await editor(page, "Writer schema").press("ControlOrMeta+End");
  await page.keyboard.type(" ");
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("The link contains the data");
  const { record, writeFraming, schemaId, ...inUse } = input;
  expect(await fromLink(await clipboard(page))).toEqual({ ...inUse, writer: `${input.writer} ` });
  await button(page, "Close").click();
  await tab(page, "Record").click();
  await expect.poll(() => fromLink(page.url())).toMatchObject({ record, writeFraming, schemaId });
});

test("a bad link says why, and leaves the user's work alone", async ({ page, open, site }) => {
  await open({ writer: '"int"', record: "7" });
  for (const [fragment, message] of [
    [new URL(page.url()).hash.slice(0, -6), /cut short/],
    ["#v9:abc", /newer release/],
  ]) {
    await page.goto(site + fragment);
    await expect(page.locator("#banner")).toContainText(message);
    await expect(resolved(page)).toHaveText("7");
  }
});

test("what a link holds never becomes markup, on the page or in the report", async ({ page, open }) => {
  const hostile = '```\n<img src=x onerror="throw 1">[x](//e.example) @all';
  await open({
    writer: text(record("R", { [hostile]: "string" })),
    reader: text(record("R", { [hostile]: "int" })),
    record: JSON.stringify({ [hostile]: hostile }),
  });
  await button(page, "Share").click();
  await button(page, "Copy Markdown report").click();
  await expect.poll(() => clipboard(page)).toContain("type-mismatch");
  const rendered = marked.parse(await clipboard(page));
  expect([rendered.match(/<a /g).length, rendered.includes("<img")]).toEqual([1, false]);
  await expect(page.locator("main img[src]")).toHaveCount(0);
});

test("a long link gets a warning, and a case file that opens when dropped", async ({ page, open }) => {
  const rng = random(1);
  const long = Array.from({ length: 1500 }, () => rng.below(1e6));
  await open({ writer: '{"type":"array","items":"int"}', record: JSON.stringify(long) });
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("chat tools may cut it");
  const file = await downloaded(page, () => button(page, "Download case file").click());
  await button(page, "Close").click();
  await chooseExample(page, "Start empty");
  await drop(page.locator("header"), "avro-case.json", file);
  await expect(resolved(page)).toContainText(String(long[0]));
});

test("the first load is within budget, from one origin, under a strict policy", async ({
  page,
  open,
  site,
}) => {
  const files = new Set();
  page.context().on("request", (request) => files.add(request.url().replace(site, "") || "index.html"));
  await open();
  expect([...files].some((file) => file.includes("small_bg"))).toBe(true);
  expect(
    [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0),
  ).toBeLessThan(400_000);
  const other = await listen((_, response) =>
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(),
  );
  expect(
    await page.evaluate(
      (url) =>
        fetch(url).then(
          () => "sent",
          () => "blocked",
        ),
      other.origin,
    ),
  ).toBe("blocked");
  other.close();
  expect(await page.locator("meta[http-equiv]").getAttribute("content")).not.toMatch(/'unsafe-/);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline, and still picks up a new release", async ({ page }, {
    outputDir,
  }) => {
    cpSync(SITE, outputDir, { recursive: true });
    let isUp = true;
    const files = folder(outputDir, "/app");
    const server = await listen((request, response) => (isUp ? files(request, response) : request.destroy()));
    await page.goto(`${server.origin}/app/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    isUp = false;
    await page.reload();
    await expect(verdict(page)).toContainText("can read");
    await page.getByRole("link", { name: "Registry" }).click();
    await expect(page.getByText("Awaits approval")).toBeVisible();

    const release = (name, from, to) =>
      writeFileSync(join(outputDir, name), readFileSync(join(outputDir, name), "utf8").replace(from, to));
    release("index.html", "<title>", "<title>New ");
    release("service-worker.js", /[0-9a-f]{16}/, "next");
    isUp = true;
    await page.reload();
    await expect(page).toHaveTitle(/^New/);
    await page.evaluate(async () => {
      const changed = new Promise((resolve) =>
        navigator.serviceWorker.addEventListener("controllerchange", resolve),
      );
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      if (registration.installing || registration.waiting) await changed;
    });
    isUp = false;
    await page.reload();
    await expect(page).toHaveTitle(/^New/);
    server.close();
  });
});

test("a link or a snippet made on a loopback address says that it is local", async ({ page, open }) => {
  await open();
  for (const [dialog, remedy] of [
    ["Share", /only on this machine.*case file/],
    ["Embed", /only on this machine.*host a copy/],
  ]) {
    await button(page, dialog).click();
    await expect(page.getByRole("dialog").getByText(remedy)).toBeVisible();
    await button(page, "Close").click();
  }
});

test("a link and the address keep the open tab", async ({ page, open, context }) => {
  await open();
  await chooseExample(page, "Read, modify, write");
  await button(page, "Share").click();
  const colleague = await context.newPage();
  await colleague.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(tab(colleague, "Round trip")).toHaveAttribute("aria-selected", "true");
  await tab(colleague, "Changes").click();
  await expect(colleague).toHaveURL(/\?tab=changes#v1/);
});

test("a case file opens by its content, with its keys in any order", async ({ page, open }) => {
  const sorted = (value) => {
    const { format, version, ...rest } = JSON.parse(
      toCaseFile({ writer: `"int"${" ".repeat(2000)}`, record: value }),
    );
    return JSON.stringify({ ...rest, format, version });
  };
  const pick = (content) =>
    page
      .getByLabel("Open case")
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(content) });
  await open();
  for (const [value, give] of [
    ["1", pick],
    ["2", (content) => drop(editor(page, "Writer schema"), "a.avsc", content)],
    ["3", (content) => paste(page, "Record", content)],
  ]) {
    await give(sorted(value));
    await expect(resolved(page)).toHaveText(value);
  }
  await pick("{}");
  await expect(page.locator("#banner")).toContainText("not a case file");
  await drop(editor(page, "Record"), "r.json", '{"meta": {"format": "avro-playground-case"}}');
  await expect(editor(page, "Record")).toContainText("meta");
});

test("a case too large for a browser's address is offered only as a file", async ({ page, open }) => {
  await open({ writer: '"string"' });
  const buffer = Buffer.from(`"${randomBytes(900_000).toString("hex")}"`);
  await page.evaluate((text) => navigator.clipboard.writeText(text), String(buffer));
  await editor(page, "Record").press("ControlOrMeta+v");
  for (const dialog of ["Share", "Embed"]) {
    await button(page, dialog).click();
    await expect(page.getByRole("dialog")).toContainText("too large for a link");
    await expect(button(page, "Copy link")).toHaveCount(0);
    await expect(button(page, "Download case file").first()).toBeVisible();
    await button(page, "Close").click();
  }
});

test("two quick clicks open one dialog", async ({ page, open }) => {
  await open();
  for (const name of ["Share", "Embed"]) {
    await button(page, name).evaluate((element) => [element.click(), element.click()]);
    await expect(page.getByRole("dialog").first()).toContainText("contains the data");
    await button(page, "Close").click();
    await expect(page.locator("dialog")).toHaveCount(0);
  }
});
