// Installs the package outside the checkout, both ways, and uses each part of it as the README says.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { editor, expect, hexGrid, resolved, test, type } from "../browser/fixtures.js";
import { folder, listen } from "../browser/servers.js";
import { root } from "../library/manual.js";
import { folderWith } from "../library/run-command.js";

const checkout = fileURLToPath(root);
const { devDependencies } = JSON.parse(readFileSync(join(checkout, "package.json")));
const withoutRust = process.env.PATH.split(delimiter)
  .filter((path) => !existsSync(join(path, "cargo")))
  .join(delimiter);

const MAIN_JOB = `import { init, Resolver, Schema } from "avro-playground";
import "avro-playground/element";
await init();
const schema = Schema.parse('"long"');
export const result: string = new Resolver(schema).decode(schema.encode("9007199254740993"));`;

const FILES = {
  "package.json": JSON.stringify({
    private: true,
    type: "module",
    devDependencies: { vite: devDependencies.vite },
  }),
  "job.ts": MAIN_JOB,
  "node.js": `${MAIN_JOB.replace(": string", "")}\nconsole.log(result);`,
  "index.html": `<!doctype html><output></output><avro-playground writer='"int"' record="5"></avro-playground>
    <script type="module">import { result } from "./job.ts"; document.querySelector("output").textContent = result;</script>`,
  "old.avsc": '"long"',
  "new.avsc": '"int"',
};

const SOURCES = {
  "a tarball, with no Rust"() {
    const { cwd } = folderWith({});
    // Without this, packing would build again, and empty dist under the other tests.
    execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", cwd], {
      cwd: checkout,
    });
    return { spec: join(cwd, readdirSync(cwd)[0]), PATH: withoutRust };
  },
  "a git URL": () => ({ spec: `git+${pathToFileURL(checkout)}`.replace(/\/$/, ""), PATH: process.env.PATH }),
};

async function addressOf(server) {
  let printed = "";
  while (!/http:\S+\//.test(printed)) printed += await once(server.stdout, "data");
  return /http:\S+\//.exec(printed)[0];
}

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}`, async ({ page }) => {
    const { spec, PATH } = source();
    const { cwd } = folderWith(FILES);
    const inherited = Object.entries(process.env).filter(
      ([key]) => !/^npm_(package|lifecycle|config_local)|FORCE_COLOR|NODE_ENV/.test(key),
    );
    const options = { cwd, env: { ...Object.fromEntries(inherited), PATH, NO_COLOR: "1" }, encoding: "utf8" };
    const bin = (program) => join(cwd, "node_modules/.bin", program);
    execFileSync("npm", ["install", spec], options);

    expect(execFileSync(process.execPath, ["node.js"], options)).toBe("9007199254740993\n");
    execFileSync(
      join(checkout, "node_modules/.bin/tsc"),
      ["job.ts", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"],
      options,
    );
    expect(execFileSync(bin("avro-playground"), ["check", "new.avsc", "old.avsc"], options)).toContain(
      "passes",
    );

    execFileSync(bin("vite"), ["build"], options);
    const built = await listen(folder(join(cwd, "dist")));
    const servers = [
      spawn(bin("vite"), ["--host", "127.0.0.1", "--port", "0"], options),
      spawn(bin("avro-playground"), ["serve", "--port", "0"], options),
    ];
    try {
      const [development, served] = await Promise.all(servers.map(addressOf));
      for (const address of [built.origin, development]) {
        await page.goto(address);
        await expect(page.locator("output")).toHaveText("9007199254740993");
        await expect(hexGrid(page)).toHaveText("0a");
      }
      await page.goto(served);
      await expect(editor(page, "Reader schema")).toContainText("discount");
      await type(page, "Record", '{"id": 64, "customer": "", "qty": 0, "placedAt": 0}');
      await expect(hexGrid(page)).toHaveText("800100000000");
      await expect(resolved(page)).toContainText('"discount": 0');
    } finally {
      for (const server of servers) server.kill();
      built.close();
    }
  });
}
