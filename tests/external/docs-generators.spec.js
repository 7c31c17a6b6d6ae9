// Production builds of two docs generators, set up exactly as docs/embedding.md or the Embed dialog says.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { button, editor, expect, resolved, tab, test, verdict } from "../browser/fixtures.js";
import { folder, listen, SITE } from "../browser/servers.js";
import { blocksOf } from "../library/manual.js";
import { folderWith } from "../library/run-command.js";

const sample = (language) => blocksOf("docs/embedding.md", language)[0].code;
const MODULES = fileURLToPath(new URL("tools/node_modules", import.meta.url));
const FIRST = `# First\n\n[Onwards](second.md)\n\n<div>\n${sample("html").split("\n\n")[1]}</div>\n`;
const SECOND = `# Second\n\n[Back again](index.md)\n\n<div>\n<avro-playground writer='"string"' record='"a' panes="record resolved"></avro-playground>\n</div>\n`;

function project(files, siteCopy) {
  const { cwd } = folderWith({});
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  cpSync(SITE, join(cwd, siteCopy), { recursive: true });
  return cwd;
}

/** Each gives the folder of the built site. */
const BUILD = {
  MkDocs(cwd) {
    execFileSync("mkdocs", ["build", "--quiet"], { cwd });
    return join(cwd, "site");
  },
  VitePress(cwd) {
    symlinkSync(MODULES, join(cwd, "node_modules"));
    execFileSync(process.execPath, [join(MODULES, "vitepress/bin/vitepress.js"), "build"], { cwd });
    return join(cwd, ".vitepress/dist");
  },
};

async function drive(page, origin, switchToDark) {
  await page.goto(origin);
  await expect(resolved(page)).toContainText("int → long");
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  await page.getByRole("link", { name: "Onwards" }).click();
  // These are the generators' own shortcuts, for search and for turning the page.
  await editor(page.locator("[panes]"), "Record").press("End");
  await page.keyboard.type('sf/pn,."');
  await expect(resolved(page)).toHaveText('"asf/pn,."');
  await switchToDark();
  await expect(page.locator(".frame")).toHaveCSS("color-scheme", "dark");
  await page.getByRole("link", { name: "Back again" }).click();
  await expect(resolved(page)).toContainText("int → long");
  expect(
    await page
      .locator("avro-playground")
      .evaluate((embed) => embed.shadowRoot.firstChild.scrollWidth <= embed.clientWidth),
  ).toBe(true);
  expect([
    await page.evaluate(() => window.neverReloaded),
    page.workers().filter((worker) => worker.url().includes("avro-playground")).length,
  ]).toEqual([true, 1]);
}

test("MkDocs Material, with instant navigation", async ({ page }) => {
  let files;
  const server = await listen((...args) => files(...args));
  const config = `${sample("yaml").replace("theme:\n", "theme:\n  palette:\n    scheme: default\n")}site_url: ${server.origin}/\n`;
  const cwd = project(
    { "mkdocs.yml": config, "docs/index.md": FIRST, "docs/second.md": SECOND },
    "docs/avro-playground",
  );
  files = folder(BUILD.MkDocs(cwd));
  await drive(page, server.origin, () =>
    page.evaluate(() => document.body.setAttribute("data-md-color-scheme", "slate")),
  );
  server.close();
});

test("VitePress", async ({ page }) => {
  const cwd = project(
    { ".vitepress/config.mjs": sample("mjs"), "index.md": FIRST, "second.md": SECOND },
    "public/avro-playground",
  );
  const server = await listen(folder(BUILD.VitePress(cwd), "/docs"));
  await drive(page, `${server.origin}/docs/`, () => page.getByRole("switch").first().click());
  server.close();
});

for (const [form, config, pages, preamble] of [
  ["MkDocs", "mkdocs.yml", "docs", "site_name: Docs\ntheme: {name: material, font: false}\n"],
  ["VitePress", ".vitepress/config.mjs", ".", ""],
]) {
  test(`the dialog's form for ${form} builds, and works on an inner page under a base`, async ({
    page,
    open,
  }) => {
    await open();
    await button(page, "Embed").click();
    await tab(page, form).click();
    await page.getByLabel("My site has its own copy").check();
    if (form === "VitePress") await page.getByLabel("Base path").fill("team");
    const copy = await page.getByRole("dialog").locator(".notice code").last().textContent();
    const files = {
      [config]: preamble + (await page.getByLabel("Set-up").inputValue()),
      [`${pages}/guide/index.md`]: `# Guide\n\nBefore.\n\n${await page.getByLabel("Snippet").inputValue()}\n\n## After\n`,
    };
    const server = await listen(folder(BUILD[form](project(files, copy)), "/team"));
    await page.goto(`${server.origin}/team/guide/`);
    await expect(verdict(page)).toBeInViewport();
    await expect(resolved(page)).toContainText("1337");
    expect((await page.locator("avro-playground").boundingBox()).height).toBeLessThanOrEqual(560);
    await expect(page.getByRole("heading", { name: "After" })).toBeVisible();
    server.close();
  });
}
