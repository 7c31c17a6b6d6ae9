// Installs whatever is missing. Each step first looks for what is already there, so a second run does nothing.
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, fail, output, preferTools, root, run, runScript, which } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.14.0";
const read = (path) => readFileSync(join(root, path), "utf8");

/** Installs the packages of the project, or of a folder in it that has a lock file of its own. */
export function ensurePackages(folder = ".") {
  const cwd = join(root, folder);
  const installed = join(cwd, "node_modules/.package-lock.json");
  const isCurrent =
    existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(cwd, "package-lock.json")).mtimeMs;
  // Under `prepare`, npm has only just installed them.
  const isFresh = process.env.npm_lifecycle_event === "prepare" && existsSync(join(cwd, "node_modules/vite"));
  if (!isCurrent && !isFresh)
    run("npm", ["ci", "--ignore-scripts", "--include=dev"], { cwd, stdio: ["ignore", 2, 2] });
}

function rustIsReady(oldest) {
  const minor = Number(/^rustc 1\.(\d+)/.exec(output("rustc", ["--version"]))?.[1]);
  return minor >= oldest && existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]));
}

/** Does nothing on a machine that has no installer for it. */
export function installFromCondaForge(folder, ...packages) {
  const installer = which("micromamba", "mamba", "conda");
  if (!installer) return;
  console.error(`Installing ${packages.join(", ")} from conda-forge, into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  attempt(installer, ["create", "--yes", "--quiet", "--prefix", folder, ...channel, ...packages]);
  preferTools(folder);
}

export function ensureRust() {
  const oldest = Number(/rust-version = "1\.(\d+)/.exec(read("crate/Cargo.toml"))[1]);
  const conda = join(cache, `rust-${CONDA_RUST}`);
  if (!rustIsReady(oldest) && existsSync(join(conda, "bin/cargo"))) preferTools(conda);
  if (!rustIsReady(oldest) && which("rustup"))
    attempt("rustup", ["target", "add", TARGET], { timeout: 180_000 });
  if (!rustIsReady(oldest))
    installFromCondaForge(
      conda,
      `rust=${CONDA_RUST}`,
      `rust-std-${TARGET}=${CONDA_RUST}`,
      `wasm-pack=${WASM_PACK}`,
    );
  if (!rustIsReady(oldest)) {
    fail(
      `This needs Rust 1.${oldest} or later with its WebAssembly target. Install rustup (https://rustup.rs), then run:\n  rustup update stable && rustup target add ${TARGET}`,
    );
  }
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(read("Cargo.lock"))[1];
  ensureCargoTool("wasm-bindgen", "wasm-bindgen-cli", version, `wasm-bindgen ${version}`);
}

export function ensureCargoTool(program, crate, version, wanted) {
  const folder = join(cache, `${program}-${version}`);
  const isReady = () => output(program, ["--version"]).startsWith(wanted);
  if (!isReady()) preferTools(folder);
  if (isReady()) return;
  console.error(`Installing ${crate} ${version} into ${folder}. This takes a few minutes, once.`);
  run("cargo", ["install", crate, "--version", version, "--locked", "--quiet", "--root", folder], {
    cwd: join(root, ".."),
    stdio: ["ignore", 2, 2],
  });
}

export function ensureWasmPack() {
  ensureCargoTool("wasm-pack", "wasm-pack", WASM_PACK, "wasm-pack");
}

/** Installs Debian packages, if this machine has `apt-get` and we may use it without a password. */
export function installDebianPackages(...packages) {
  const asRoot = (...command) =>
    process.getuid?.() === 0 ? attempt("env", command) : attempt("sudo", ["-n", "env", ...command]);
  return (
    which("apt-get") &&
    asRoot("apt-get", "update", "-qq") &&
    asRoot("DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", ...packages)
  );
}

/** Sets `CHROMIUM` to a browser's path, unless Playwright is to use its own download. */
export function ensureChromium() {
  const find = () => process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");
  if (!find() || !which("chromedriver")) installDebianPackages("chromium", "chromium-driver");
  if (find()) process.env.CHROMIUM = find();
  else runScript("@playwright/test/cli.js", ["install", "chromium"]);
}
