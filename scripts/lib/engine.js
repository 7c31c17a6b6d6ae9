// Builds the crate twice, into www/wasm: the small engine and the full one.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, output, root } from "./shell.js";

const BUILDS = [
  {
    name: "small",
    profile: "small",
    flags: ["--no-default-features"],
    optimise: ["--flatten", "--rereloop", "-Oz", "-Oz"],
  },
  {
    name: "full",
    profile: "release",
    flags: [],
    // Merging a rare path into its one caller swells each frame of a recursion, and the host's stack is small.
    optimise: ["--one-caller-inline-max-function-size=50", "-O3"],
  },
];
const FEATURES = [
  "simd",
  "bulk-memory",
  "reference-types",
  "sign-ext",
  "mutable-globals",
  "multivalue",
  "nontrapping-float-to-int",
];

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** All that the engine is made from. Cargo goes by a checkout's path, and so would build again for each clone. */
function sourceHash() {
  const sources = readdirSync(join(root, "crate/src"), { recursive: true }).map((name) =>
    join("crate/src", name),
  );
  const settings = [
    "Cargo.toml",
    "Cargo.lock",
    "crate/Cargo.toml",
    ".cargo/config.toml",
    "package-lock.json",
    "scripts/lib/engine.js",
  ];
  const hash = createHash("sha256").update(output("rustc", ["-vV"]));
  hash.update(
    JSON.stringify(Object.entries(process.env).filter(([name]) => /RUSTFLAGS|^CARGO_PROFILE/.test(name))),
  );
  for (const path of [...sources.sort(), ...settings])
    if (statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
      hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest("hex");
}

async function step(program, args) {
  const [status] = await once(
    spawn(program, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"] }),
    "close",
  );
  if (status !== 0) throw new Error(`Failed: ${program} ${args.join(" ")}`);
}

async function buildEngine({ name, profile, flags, optimise }, out) {
  // With `cdylib` alone, rather than beside `rlib`, the whole program is optimised as one.
  const library = ["--package", "avro-playground", "--lib", "--crate-type", "cdylib", "--locked", "--quiet"];
  await step("cargo", [
    "rustc",
    ...library,
    "--target",
    "wasm32-unknown-unknown",
    "--profile",
    profile,
    ...flags,
  ]);
  const compiled = join(target, "wasm32-unknown-unknown", profile, "avro_playground.wasm");
  await step("wasm-bindgen", [
    compiled,
    "--target",
    "web",
    "--omit-default-module-path",
    "--out-dir",
    out,
    "--out-name",
    name,
  ]);
  const [wasm, optimiser] = [join(out, `${name}_bg.wasm`), join(root, "node_modules/binaryen/bin/wasm-opt")];
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  await step(process.execPath, [optimiser, wasm, ...optimise, "--strip-producers", ...features, "-o", wasm]);
}

/** Each build keeps one core busy, so they run side by side. */
export async function buildEngines() {
  const [hash, out, stamp] = [sourceHash(), join(target, "engines"), join(target, "engines.stamp")];
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
    rmSync(stamp, { force: true });
    const outcomes = await Promise.allSettled(BUILDS.map((build) => buildEngine(build, out)));
    for (const { reason } of outcomes) if (reason) fail(reason.message);
    writeFileSync(stamp, hash);
  }
  cpSync(out, join(root, "www/wasm"), { recursive: true });
}
