// `npm test`: builds, then runs every test that needs nothing outside this checkout.
import "./build.js";
import { ensureChromium, ensureWasmPack } from "./lib/setup.js";
import { run, runNodeTests, runScript, which } from "./lib/shell.js";

ensureChromium();
ensureWasmPack();

run("cargo", ["test", "--locked", "--quiet"]);

// With no driver on the machine, wasm-pack downloads one.
const driver = which("chromedriver");
const mode = driver ? ["--mode", "no-install", "--chromedriver", driver] : [];
// These few tests take minutes less to build without optimisation.
const env = { ...process.env, CARGO_PROFILE_DEV_OPT_LEVEL: "0" };
run("wasm-pack", ["test", "--headless", "--chrome", ...mode, "crate", "--locked", "--test", "in_browser"], {
  env,
});

runNodeTests("tests/library");

runScript("@playwright/test/cli.js", ["test", "--config", "tests/browser/playwright.config.js"]);
