// The main job, a link and an embed, in the browsers that the other tests do not use.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { fromLink, toLink } from "avro-playground";
import { folder, listen, SITE } from "../browser/servers.js";
import { DRIVERS, eventually } from "./drivers.js";

const site = await listen(folder(SITE));
const EMBEDDING = `<!doctype html><script type="module" src="${site.origin}/embed.js"></script>
  <div style="width:680px"><avro-playground writer='"int"' reader='"long"' record="6"></avro-playground></div>`;
const docs = await listen((_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(EMBEDDING),
);
after(() => [site, docs].map((server) => server.close()));

/** Runs in the browser. Gives the middle of the element, if it is on show. */
function locate(host, selector, text) {
  const all = document.querySelector(host)?.shadowRoot?.querySelectorAll(selector) ?? [];
  const found = [...all].find((element) => element.textContent.includes(text) && element.offsetHeight > 0);
  found?.scrollIntoView({ block: "center" });
  const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
  return found ? { x: Math.round(x + width / 2), y: Math.round(y + Math.min(height / 2, 12)) } : null;
}

for (const [name, launch] of Object.entries(DRIVERS)) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    async function opened(address, host) {
      await browser.goto(address);
      const shows = (selector, text = "") =>
        eventually(`${selector} ${text}`, () => browser.evaluate(locate, host, selector, text));
      const click = async (selector, text) => browser.click(await shows(selector, text));
      const type = async (editor, key) => {
        await click(`[aria-label="${editor}"]`);
        await browser.press("End");
        await browser.press(key);
      };
      return { shows, click, type };
    }

    test("the main job, from a link and back into one", async () => {
      const input = { writer: '"long"', reader: '"int"', record: "900719925474099" };
      const { shows, click, type } = await opened(await toLink(input, `${site.origin}/`), "#message");
      await shows(".verdicts", "The reader cannot read");
      await type("Record", "3");
      await shows(".hex", "8280808080808020");
      await click("button", "Fix it");
      await click("button", "Apply");
      await shows(".lines", "9007199254740993");
      await browser.press("Control", "z");
      await shows(".verdicts", "The reader cannot read");
      await click("button", "Redo");
      await eventually("the fix in the address", async () => {
        const { reader, record } = await fromLink(await browser.evaluate(() => location.href));
        return reader === '"long"' && record === "9007199254740993";
      });
      await browser.reload();
      await shows(".lines", "9007199254740993");
    });

    test("an embed from another origin", async () => {
      const { shows, click, type } = await opened(docs.origin, "avro-playground");
      await type("Record", "4");
      await shows(".lines", "64");
      await click("[role=tab]", "Bytes");
      await shows(".hex", "8001");
      const { y } = await shows(".links");
      assert.ok(y > 200 && y < 280, `the footer is at ${y} px`);
      await click("button", "Reset");
      await shows("[role=tab][aria-selected=true]", "Resolved");
      await click("[role=tab]", "Bytes");
      await shows(".hex", "0c");
    });
  });
}
