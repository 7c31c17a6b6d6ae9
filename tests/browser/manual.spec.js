// The manual, as the site serves it.
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { renderManual } from "../../scripts/lib/manual.js";
import { blocksOf, root, page as sourceOf } from "../library/manual.js";
import { folderWith } from "../library/run-command.js";
import { expect, test } from "./fixtures.js";
import { folder, listen, SITE } from "./servers.js";

const ORDER =
  `start page schemas dialects messages files protobuf command repositories registry links embedding
  library rules limits performance architecture`.split(/\s+/);
const DOCS = new URL("docs", root);
const AXE = sourceOf(createRequire(import.meta.url).resolve("axe-core/axe.min.js"));
const PHONE = { width: 360, height: 640 };

const contents = (page) => page.getByRole("navigation", { name: "Contents" });
const targets = (links) => links.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
const files = (names) => names.map((name) => `${name}.html`);

test("the contents and the index have every page, in reading order", async ({ page, site }) => {
  const sources = readdirSync(DOCS).filter((name) => name.endsWith(".md"));
  expect(ORDER.map((name) => `${name}.md`).sort()).toEqual(sources.sort());
  await page.goto(`${site}docs/`);
  expect(await targets(page.getByRole("main").getByRole("link"))).toEqual(files(ORDER));
  await page.getByRole("link", { name: "Getting started" }).click();
  expect(await targets(contents(page).getByRole("link"))).toEqual(files(ORDER));
});

test("the index works at /docs, with no slash", async ({ page }) => {
  const server = await listen(folder(SITE));
  try {
    await page.goto(`${server.origin}/docs`);
    await page.getByRole("link", { name: "Rules" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Rules");
  } finally {
    server.close();
  }
});

test("Next leads through the manual, and each page is marked in the contents", async ({ page, site }) => {
  await page.goto(`${site}docs/start.html`);
  for (const [index, name] of ORDER.entries()) {
    await expect(page).toHaveURL(`${site}docs/${name}.html`);
    const current = contents(page).locator('[aria-current="page"]');
    await expect(current).toHaveText(await page.getByRole("heading", { level: 1 }).innerText());
    await expect(current).toBeInViewport();
    await expect(current).toHaveCSS("font-weight", "700");
    await expect(contents(page).locator("a:not([aria-current])").first()).toHaveCSS("font-weight", "400");
    const [previous, next] = [/^Previous /, /^Next /].map((name) => page.getByRole("link", { name }));
    expect(await targets(previous)).toEqual(files(ORDER.slice(0, index).slice(-1)));
    if (index < ORDER.length - 1) await next.click();
    else await expect(next).toHaveCount(0);
  }
});

test("the manual starts with how to install the package", async ({ page, site }) => {
  await page.goto(`${site}docs/start.html`);
  const main = page.getByRole("main");
  await expect(main.getByRole("heading", { level: 2 }).first()).toHaveText("Install the package");
  const { name, version } = JSON.parse(sourceOf("package.json"));
  await expect(main.locator("pre").first()).toContainText(`npm install path/to/${name}-${version}.tgz`);
  await expect(main.locator("pre").first()).toBeInViewport();
});

test("every link leads to something that is served", async ({ page, site, request }) => {
  const [links, anchors] = [new Set(), new Set()];
  for (const name of ["index", ...ORDER]) {
    await page.goto(`${site}docs/${name}.html`);
    await expect(page.getByRole("main"), name).not.toContainText(/README|CHANGELOG/);
    const hrefs = await page.locator("a, link").evaluateAll((all) => all.map(({ href }) => href));
    const ids = await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => id));
    expect(ids, name).toEqual([...new Set(ids)]);
    for (const href of hrefs.filter((href) => href.startsWith(new URL(site).origin))) links.add(href);
    for (const id of ids) anchors.add(`${page.url()}#${id}`);
  }
  for (const link of links) {
    if (link.includes("#")) expect(anchors.has(link), link).toBe(true);
    else expect((await request.get(link)).status(), link).toBe(200);
  }
});

for (const [why, file, text, error] of [
  ["a page that is not in the order", "extra.md", "# Extra", /extra.md is not in the reading order/],
  ["a link to the README", "start.md", "# Start\n[Install](../README.md)", /README.md, which is not served/],
  ["a link to no page", "start.md", "# Start\n[Gone](gone.md#top)", /gone.md#top, which is not served/],
]) {
  test(`the build fails for ${why}`, () => {
    const { cwd } = folderWith({});
    cpSync(DOCS, cwd, { recursive: true });
    writeFileSync(join(cwd, file), text);
    expect(() => renderManual(join(cwd, "site"), cwd)).toThrow(error);
  });
}

test("every file that a sample stands for or needs is named in a caption", async ({ page, site }) => {
  for (const name of ORDER) {
    await page.goto(`${site}docs/${name}.html`);
    const named = blocksOf(`docs/${name}.md`, "\\w+").filter(({ title }) => title);
    await expect(page.locator("figcaption")).toHaveText(
      named.map(({ title }) => title.replaceAll(" ", " and ")),
    );
    await expect(page.locator("figure pre")).toHaveText(named.map(({ code }) => code));
    const used = blocksOf(`docs/${name}.md`, "console")
      .flatMap(({ code }) => code.match(/^\$ .+/gm))
      .flatMap((command) => command.match(/\S+\.av(sc|dl|pr)\b/g) ?? []);
    expect(await page.locator("figcaption code").allInnerTexts(), name).toEqual(expect.arrayContaining(used));
  }
  await page.goto(`${site}docs/repositories.html`);
  await expect(page.getByText("old/order.avsc and new/order.avsc", { exact: true })).toBeVisible();
});

/** The words in tables that lie on two lines. Prose may break after a hyphen or a slash, and code may not. */
function brokenWords() {
  const broken = [];
  for (const cell of document.querySelectorAll("td, .figures th")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      const words = node.parentElement.closest("code") ? /[\w.-]+/g : /\w+/g;
      for (const { 0: word, index } of node.data.matchAll(words)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
      }
    }
  }
  return broken;
}

test("no page scrolls sideways, and no table breaks a word", async ({ page, site }) => {
  for (const name of ["index", ...ORDER]) {
    await page.goto(`${site}docs/${name}.html`);
    // A phone, the narrowest window with tables in columns, and the narrowest with the contents at the side.
    for (const width of [PHONE.width, 700, 960]) {
      await page.setViewportSize({ ...PHONE, width });
      const scrollWidth = await page.evaluate(() => document.documentElement.scrollWidth);
      expect(scrollWidth, `${name} at ${width}`).toBeLessThanOrEqual(width);
      expect(await page.evaluate(brokenWords), `${name} at ${width}`).toEqual([]);
    }
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  test("the text comes first, and the contents are one tap away", async ({ page, site }) => {
    await page.goto(`${site}docs/command.html`);
    expect((await page.getByRole("heading", { level: 1 }).boundingBox()).y).toBeLessThan(100);
    await expect(contents(page)).not.toBeInViewport();
    await page.getByRole("link", { name: "Contents" }).click();
    await expect(contents(page).locator("[aria-current]")).toBeInViewport();
  });

  test("a row of prose is a card that names its columns", async ({ page, site }) => {
    await page.goto(`${site}docs/limits.html`);
    const cells = await page
      .getByRole("row", { name: /^A record with another name/ })
      .getByRole("cell")
      .evaluateAll((all) =>
        all.map((cell) => ({
          label: /"(.+?)"/.exec(getComputedStyle(cell, "::before").content)?.[1],
          isWide: cell.offsetWidth > 280,
        })),
      );
    expect(cells).toEqual(["Case", "Avro Java", "Here"].map((label) => ({ label, isWide: true })));
  });

  test("figures stay in columns, and the keyboard scrolls them", async ({ page, site }) => {
    await page.goto(`${site}docs/performance.html`);
    const scroller = page.getByRole("region", { name: /Node, Chromium/ });
    await expect(scroller.getByRole("cell").first()).toHaveCSS("display", "table-cell");
    await page.getByRole("link", { name: "Contents" }).press("Tab");
    await expect(scroller).toBeFocused();
    await page.keyboard.press("ArrowRight");
    await expect.poll(() => scroller.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(0);
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing, in ${colorScheme}`, async ({ page, site }) => {
      await page.emulateMedia({ colorScheme });
      for (const name of ["index", "start", "performance"]) {
        await page.goto(`${site}docs/${name}.html`);
        await page.evaluate(AXE);
        const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
        expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`)).toEqual([]);
      }
    });
  }
});
