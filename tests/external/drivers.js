// Stock Firefox and WebKitGTK behind one small interface. Playwright can drive only its own builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { listen } from "../browser/servers.js";
import { puppeteer } from "./tools/index.js";

const SCREEN = { width: 1440, height: 900 };

/** Tries until `attempt` gives something. */
export async function eventually(what, attempt) {
  for (let tries = 0; tries < 300; tries++) {
    const found = await attempt();
    if (found) return found;
    await pause(100);
  }
  throw new Error(`never found ${what}`);
}

async function firefox() {
  const options = { browser: "firefox", executablePath: process.env.FIREFOX, defaultViewport: SCREEN };
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  return {
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: ({ x, y }) => page.mouse.click(x, y),
    async press(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    close: () => browser.close(),
  };
}

const WEBDRIVER_KEYS = { End: "\uE010", Control: "\uE009" };

async function webkit() {
  const screen = ["-displayfd", "1", "-screen", "0", `${SCREEN.width}x${SCREEN.height}x24`];
  const display = spawn("Xvfb", screen, { stdio: ["ignore", "pipe", "ignore"] });
  const DISPLAY = `:${String((await once(display.stdout, "data"))[0]).trim()}`;
  const { origin, close: freePort } = await listen(() => {});
  freePort();
  const env = { ...process.env, DISPLAY };
  const driver = spawn("WebKitWebDriver", [`--port=${new URL(origin).port}`], { env, stdio: "ignore" });
  const stop = () => [driver, display].map((child) => child.kill());
  async function send(path, body, method = "POST") {
    const response = await fetch(`${origin}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  const { sessionId } = await eventually("WebKitWebDriver", () => fetch(`${origin}/status`).catch(() => {}))
    .then(() => send("", { capabilities: {} }))
    .catch((error) => {
      stop();
      throw error;
    });
  const command = (path, body = {}) => send(`/${sessionId}/${path}`, body);
  const act = (type, ...actions) => command("actions", { actions: [{ type, id: type, actions }] });
  const stroke = (type) => (key) => ({ type, value: WEBDRIVER_KEYS[key] ?? key });
  return {
    goto: (url) => command("url", { url }),
    reload: () => command("refresh"),
    evaluate: (script, ...args) =>
      command("execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: ({ x, y }) =>
      act(
        "pointer",
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    press: (...keys) => act("key", ...keys.map(stroke("keyDown")), ...keys.toReversed().map(stroke("keyUp"))),
    close: () => send(`/${sessionId}`, undefined, "DELETE").finally(stop),
  };
}

export const DRIVERS = { Firefox: firefox, WebKit: webkit };
