// The real page: its download, its longest main-thread task under load, and its memory.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Schema, toCaseFile } from "../../dist/lib/index.js";
import { SITE } from "../browser/servers.js";
import { folderWith } from "../library/run-command.js";
import { ordersCase, registryReply, wideIdl } from "./features.js";
import { wideSchema } from "./shapes.js";

const settled = (page) =>
  page.waitForFunction(
    () =>
      ![...document.querySelectorAll("main > :not([hidden])")].some((view) =>
        view.shadowRoot?.querySelector("[aria-busy=true]"),
      ),
  );
// Playwright's own look-ups by role are long tasks themselves, so these use plain selectors.
const click = (page, selector, text) => page.locator(selector, { hasText: text }).first().click();

export async function opened(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await page.locator(".pane:visible").first().waitFor();
  await settled(page);
  return page;
}

async function longestTask(page, name, work) {
  await page.waitForTimeout(1500);
  await page.evaluate(() => {
    globalThis.tasks = [];
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
  });
  const detail = await work();
  await page.waitForTimeout(1500);
  const tasks = await page.evaluate(() => tasks);
  console.log(
    `  ${name}: ${tasks.length > 0 ? `${tasks.length} tasks over 50 ms, the longest ${Math.max(...tasks)} ms` : "no task over 50 ms"}${detail ? `; ${detail}` : ""}`,
  );
  await page.close();
}

async function typing(browser, site, name, input, editor) {
  const page = await opened(browser, site);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "case.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, toCaseFile(input));
  await page.waitForTimeout(1000);
  await settled(page);
  await page.locator(`[aria-label="${editor}"]`).focus();
  await longestTask(page, name, async () => {
    await page.keyboard.type(" ".repeat(30), { delay: 100 });
    await settled(page);
    const start = performance.now();
    await page.keyboard.type(" ");
    await settled(page);
    return `a result ${Math.round(performance.now() - start)} ms after a keystroke`;
  });
}

async function registry(browser, site, name, reply) {
  const page = await opened(browser, `${site}?view=registry`);
  const path = join(folderWith({ "schemas.json": reply }).cwd, "schemas.json");
  await longestTask(page, name, async () => {
    await click(page, "button", "Import…");
    await page.locator("dialog input[multiple]").setInputFiles(path);
    for (const [label, value] of [
      ["Level", "FULL_TRANSITIVE"],
      ["Mode", "READWRITE"],
    ])
      await page.locator(`dialog [aria-label=${label}]`).selectOption(value);
    await click(page, "dialog .primary", "Import");
    await page.locator("h2", { hasText: "s0" }).waitFor();
    await page
      .locator('[aria-label="Proposed schema"]')
      .fill('{"type":"record","name":"R0","fields":[{"name":"f0","type":"string"}]}');
    await page.locator(".notice", { hasText: "Refused" }).waitFor();
    for (const tab of ["History", "Consumers", "Producer", "Log"])
      await click(page, "[role=tab]", tab).then(() => settled(page));
    await page.locator(".subjects").press("End");
    await settled(page);
  });
}

/** The resident memory of the browser's largest page process, which holds the worker and the engine too. */
async function pageMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return Math.round(
    Math.max(
      ...execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" }).split("\n").map(Number),
    ) / 1024,
  );
}

export async function peakOfFileView(browser, site, path) {
  const page = await opened(browser, `${site}?view=file`);
  const start = performance.now();
  await page.locator("#file input[type=file]").setInputFiles(path);
  await page.locator("[role=gridcell]").nth(20).waitFor();
  const firstRows = Math.round(performance.now() - start);
  let peak = 0;
  do peak = Math.max(peak, await page.waitForTimeout(100).then(() => pageMegabytes(browser)));
  while (await page.locator("progress").count());
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const searching = performance.now();
  await page.locator("#file input[type=search]").fill("in no record");
  await page.locator(".empty", { hasText: "No record matches" }).waitFor();
  const searched = ((performance.now() - searching) / 1000).toFixed(1);
  await page.close();
  return `the File view peaks at ${peak} MB, with first rows in ${firstRows} ms, all in ${seconds} s, and a search in ${searched} s`;
}

async function manyEdits(browser, site) {
  const page = await opened(browser, site);
  const tools = await page.context().newCDPSession(page);
  const heaps = [];
  await page.locator('[aria-label="Record"]').focus();
  for (let edits = 1; edits <= 2000; edits++) {
    await page.keyboard.press(edits % 2 ? "Space" : "Backspace");
    if (edits % 1000 > 0) continue;
    await tools.send("HeapProfiler.collectGarbage");
    heaps.push(
      `${((await tools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20).toFixed(1)} MB of heap and ${await pageMegabytes(browser)} MB resident after ${edits}`,
    );
  }
  console.log(`  Edits: ${heaps.join("; ")}`);
  await page.close();
}

export async function pageFigures(browser, site) {
  const [context, files] = [await browser.newContext({ serviceWorkers: "block" }), new Set()];
  context.on("request", (request) => files.add(request.url().replace(site, "") || "index.html"));
  await (await context.newPage()).goto(site, { waitUntil: "networkidle" });
  await context.close();
  const gzipped = (names) =>
    (names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0) / 1000).toFixed(1);
  console.log(
    `  First load: ${gzipped([...files])} KB gzipped; an embed, until it is near: ${gzipped(["embed.js"])} KB`,
  );
  await typing(
    browser,
    site,
    "Typing in a 5,000-field schema",
    {
      writer: wideSchema(5000, 1),
      reader: wideSchema(5000, 2),
      record: Schema.parse(wideSchema(5000, 1)).sample(),
    },
    "Writer schema",
  );
  const idl = wideIdl(5000);
  const idlCase = { writer: idl, reader: idl, record: Schema.parse(idl).sample() };
  await typing(browser, site, "Typing in 5,000 fields of IDL", idlCase, "Writer schema");
  await typing(browser, site, "Typing in a 10 MB record", ordersCase(1e7), "Record");
  await registry(browser, site, "1,000 subjects", registryReply(1000, 1));
  await registry(browser, site, "A subject of 200 versions", registryReply(1, 200));
  await manyEdits(browser, site);
}
