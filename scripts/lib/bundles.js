// Bundles the TypeScript into dist: the library with its types, the command, and the site.
import { createHash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "vite";
import { renderManual } from "./manual.js";
import { root, runScript } from "./shell.js";

const at = (path) => join(root, path);
const COMMON = { configFile: false, logLevel: "warn", publicDir: false };
const TARGET = ["chrome123", "firefox128", "safari17.5"];

/** One file with nothing of Vite's added, so that other bundlers and Node can take it as it is. */
function plain(input, file, { format = "es", minify = false, define, ...options } = {}) {
  const output = { format, entryFileNames: file, chunkFileNames: `${dirname(file)}/[name].js`, minify };
  const rolldownOptions = { input: at(input), output, ...options };
  return build({
    ...COMMON,
    define,
    build: { ssr: true, outDir: at("dist"), emptyOutDir: false, target: TARGET, rolldownOptions },
    ssr: { noExternal: true },
  });
}

export async function bundleLibrary() {
  await plain("www/src/library/index.ts", "lib/index.js");
  cpSync(at("www/wasm/full_bg.wasm"), at("dist/lib/engine.wasm"));
  runScript("typescript/bin/tsc", ["--project", "www/tsconfig.types.json"]);
  cpSync(at("www/wasm/full.d.ts"), at("dist/types/www/wasm/full.d.ts"));
}

export async function bundleCommand() {
  // The command imports the library by the package's own name, as any user would.
  await plain("cli/src/main.ts", "cli/main.js", { external: ["avro-playground"] });
  chmodSync(at("dist/cli/main.js"), 0o755);
}

export async function bundleSite() {
  const site = at("dist/site");
  await build({
    ...COMMON,
    root: at("www"),
    base: "./",
    publicDir: at("www/public"),
    build: {
      outDir: site,
      emptyOutDir: true,
      target: TARGET,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: {
          index: at("www/index.html"),
          frame: at("www/frame.html"),
          element: at("www/src/embed/element.ts"),
        },
        preserveEntrySignatures: "exports-only",
        output: {
          entryFileNames: ({ name }) => (name === "element" ? "element.js" : "assets/[name]-[hash].js"),
        },
      },
    },
  });
  renderManual(join(site, "docs"));
  await plain("www/src/embed/loader.ts", "site/embed.js", {
    format: "iife",
    minify: true,
    external: ["./element.js"],
    makeAbsoluteExternalsRelative: false,
  });
  await plain("www/src/page/start-failure.ts", "site/start-failure.js", { format: "iife", minify: true });
  const entries = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries
    .map((entry) => relative(site, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
  const version = files
    .reduce((hash, file) => hash.update(readFileSync(join(site, file))), createHash("sha256"))
    .digest("hex");
  const define = { RELEASE: JSON.stringify({ version: version.slice(0, 16), files }) };
  await plain("www/src/offline/service-worker.ts", "site/service-worker.js", {
    format: "iife",
    minify: true,
    define,
  });
}

export async function bundleAll() {
  rmSync(at("dist"), { recursive: true, force: true });
  await bundleLibrary();
  await bundleCommand();
  await bundleSite();
}
