import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fromLink, toCaseFile, toLink } from "avro-playground";
import { blocksOf } from "../library/manual.js";
import { button, editor, expect, hexGrid, resolved, tab, test, type, verdict } from "./fixtures.js";
import { SITE } from "./servers.js";

const script = (site) => `<script type="module" src="${site}embed.js"></script>`;
const INT = `writer='"int"' record="1"`;
const [SELF_HOSTED, OTHER_ORIGIN] = blocksOf("docs/embedding.md", "csp").map(
  ({ code }) => `default-src 'none'; ${code.trim()}`,
);
const policy = (text) => ({ headers: { "content-security-policy": text } });

test("the manual's sample works under the manual's policies", async ({ page, host, site }) => {
  const [{ code }] = blocksOf("docs/embedding.md", "html");
  const violations = [];
  page.on(
    "console",
    (message) =>
      /Content Security/.test(message.text()) &&
      !/favicon/.test(message.text()) &&
      violations.push(message.text()),
  );
  await host(code, policy(SELF_HOSTED));
  await expect(resolved(page)).toContainText("1337");
  await host(
    code.replace("/avro-playground/", site),
    policy(OTHER_ORIGIN.replaceAll("https://playground.example", new URL(site).origin)),
  );
  await expect(resolved(page)).toContainText("int → long");
  expect(violations).toEqual([]);
});

test("a policy that blocks it is named", async ({ page, host, site }) => {
  for (const blocking of ["worker-src 'none'", `script-src ${site} blob:`]) {
    await host(`${script(site)}<avro-playground ${INT}></avro-playground>`, policy(blocking));
    await expect(page.getByRole("alert")).toContainText("Content Security Policy");
  }
});

test("it costs at most 5 KB until near, and twenty share one worker", async ({ page, host, site }) => {
  const requests = [];
  page.on(
    "request",
    (request) => request.url().startsWith(site) && requests.push(request.url().replace(site, "")),
  );
  await host(
    `<script src="${site}embed.js"></script>${script(site)}<div style="height:4000px"></div>${`<avro-playground ${INT} panes="resolved"></avro-playground>`.repeat(20)}`,
  );
  await page.waitForLoadState("networkidle");
  expect(new Set(requests)).toEqual(new Set(["embed.js"]));
  expect(gzipSync(readFileSync(join(SITE, "embed.js"))).length).toBeLessThan(5000);
  for (const embed of await page.locator("avro-playground").all()) {
    await embed.scrollIntoViewIfNeeded();
    await expect(resolved(embed)).toHaveText("1");
  }
  expect(page.workers()).toHaveLength(1);
});

test("the case comes from a link, files, children or the property", async ({ page, host, site }) => {
  const files = { "/w.avsc": '"long"', "/case.json": toCaseFile({ writer: '"int"', record: "3" }) };
  await host(
    `<avro-playground link="${await toLink({ writer: '"int"', record: "1" })}" panes="resolved"></avro-playground>
     <avro-playground writer-src="/w.avsc" record="2" panes="resolved"></avro-playground>
     <avro-playground src="/case.json" panes="resolved"></avro-playground>
     <avro-playground writer='"E"' record='"A"' panes="resolved"><pre data-pane="reference"><code>{"type":"enum","name":"E","symbols":["A"]}</code></pre></avro-playground>
     <avro-playground id="set" panes="resolved"></avro-playground><avro-playground link="#v1:abc" panes="resolved"></avro-playground>
     <script>set.case = { writer: '"int"', record: "5" }</script>${script(site)}`,
    { files },
  );
  await expect(resolved(page)).toHaveText(["1", "2", "3", '"A"', "5"]);
  await expect(page.getByRole("alert")).toContainText("damaged");
  await page.locator("[record='2']").evaluate((element) => element.setAttribute("record", "6"));
  await expect(resolved(page).nth(1)).toHaveText("6");
});

test("editing stays inside the embed, and survives a move", async ({ page, host, site }) => {
  await host(`${script(site)}<div style="width:700px"><avro-playground ${INT}></avro-playground></div>
    <script>seen = []; for (const type of ["keydown", "change"]) document.addEventListener(type, (event) => seen.push(event.key ?? event.detail.record))</script>`);
  const [address, embed] = [page.url(), page.locator("avro-playground")];
  await editor(page, "Record").press("End");
  await page.keyboard.type("2");
  await expect(hexGrid(page)).toHaveText("18");
  expect(
    await page.evaluate(() => [seen, document.styleSheets.length + document.adoptedStyleSheets.length]),
  ).toEqual([["12"], 0]);
  expect([page.url(), await embed.evaluate((element) => [element.case.record, element.scrollWidth])]).toEqual(
    [address, ["12", 700]],
  );
  await expect
    .poll(
      async () =>
        (await fromLink(await page.getByRole("link", { name: "Open in playground" }).getAttribute("href")))
          .record,
    )
    .toBe("12");
  await embed.evaluate((element) => document.body.append(element));
  await tab(page, "Resolved").click();
  await expect(resolved(page)).toHaveText("12");
  await button(page, "Reset").click();
  await expect(hexGrid(page)).toHaveText("02");
});

test("it follows the host's theme unless told, and can be read-only", async ({ page, host, site }) => {
  await host(
    `${script(site)}<avro-playground ${INT} panes="record" readonly></avro-playground><avro-playground ${INT} panes="bytes" theme="light"></avro-playground>`,
  );
  await editor(page, "Record").pressSequentially("9");
  await expect(editor(page, "Record")).toHaveText("1");
  await page.evaluate(() => document.body.setAttribute("style", "color: #eee; background: #111"));
  await expect(page.locator(".frame").first()).toHaveCSS("color-scheme", "dark");
  await expect(page.locator(".frame").last()).toHaveCSS("color-scheme", "light");
});

test("job: put a live example in my docs, and send a colleague a failing case", async ({
  page,
  open,
  host,
  browser,
}) => {
  await open({ writer: '"long"', reader: '"int"' });
  await type(page, "Record", "64");
  await button(page, "Share").click();
  const colleague = await browser.newPage();
  await colleague.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(verdict(colleague)).toContainText("The reader cannot read");
  await button(page, "Close").click();
  await button(page, "Embed").click();
  await page.getByLabel("Choose the panes").check();
  await page.getByRole("checkbox", { name: "findings" }).uncheck();
  await expect(hexGrid(page.getByRole("dialog"))).toHaveText("8001");
  const element = await page.getByLabel("Snippet").inputValue();
  await tab(page, "Iframe").click();
  await expect(hexGrid(page.frameLocator("iframe"))).toHaveText("8001");
  await host(element + (await page.getByLabel("Snippet").inputValue()));
  for (const embed of [page, page.frameLocator("iframe")]) {
    await expect(verdict(embed)).toContainText("The reader cannot read");
    await expect(tab(embed, "Findings")).toHaveCount(0);
  }
});

for (const form of ["HTML", "Iframe"]) {
  test(`the ${form} snippet gives what the preview shows`, async ({ page, open, host }) => {
    const within = (outer) => (form === "Iframe" ? page.frameLocator("iframe") : outer);
    const box = page.locator(form === "Iframe" ? "iframe" : "avro-playground");
    await open();
    await button(page, "Embed").click();
    await tab(page, form).click();
    const [preview, snippet] = [within(page.getByRole("dialog")), page.getByLabel("Snippet")];
    await tab(preview, "Record").click();
    await type(preview, "Record", '{"id": 1, "customer": "Mine", "qty": 1, "placedAt": 0, "coupon": null}');
    await tab(preview, "Bytes").click();
    await expect.poll(async () => (await fromLink(await snippet.inputValue())).record).toContain("Mine");
    const { height } = await box.boundingBox();
    await host(`<div style="width:680px">${await snippet.inputValue()}</div>`);
    await expect(hexGrid(within(page))).toContainText("4d696e65");
    await expect(editor(within(page), "Record")).toBeVisible();
    expect((await box.boundingBox()).height).toBe(height);
    await expect(box).toHaveCSS("border-top-width", "0px");
  });
}

test("an iframe with chosen panes is as tall as they are, and its theme is the browser's", async ({
  page,
  open,
  host,
}) => {
  await open();
  await button(page, "Embed").click();
  await tab(page, "Iframe").click();
  await expect(page.getByLabel("Theme").locator("option:checked")).toHaveText(/reader's browser/);
  await page.getByLabel("Choose the panes").check();
  const frame = page.frameLocator("iframe");
  const spare = () => frame.locator("body").evaluate((body) => innerHeight - body.offsetHeight);
  await expect(resolved(frame)).toContainText("1337");
  await expect.poll(async () => Math.abs(await spare())).toBeLessThan(2);
  await page.emulateMedia({ colorScheme: "dark" });
  await host(`<div style="width:680px">${await page.getByLabel("Snippet").inputValue()}</div>`);
  await expect(resolved(frame)).toContainText("1337");
  await expect(frame.locator(".frame")).toHaveCSS("color-scheme", "dark");
  await expect.poll(async () => Math.abs(await spare())).toBeLessThan(2);
});

test("the dialog keeps its settings and edits when closed, and takes a whole address as the base", async ({
  page,
  open,
}) => {
  await open({ writer: '"int"', record: "1" });
  await button(page, "Embed").click();
  await page.getByLabel("My site has its own copy").check();
  await page.getByLabel("Base path").fill("https://docs.example/team");
  await type(page.getByRole("dialog"), "Record", "2");
  await button(page, "Close").click();
  await button(page, "Embed").click();
  await expect(editor(page.getByRole("dialog"), "Record")).toHaveText("2");
  await expect(page.getByLabel("Snippet")).toHaveValue(/src="\/team\/avro-playground\/embed.js"/);
});
