// Builds the crate twice, into www/wasm: the small engine and the full one.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run, runScript } from "./shell.js";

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

export function buildEngines() {
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const out = join(root, "www/wasm");
  for (const { name, profile, flags, optimise } of BUILDS) {
    // With `cdylib` alone, rather than beside `rlib`, the whole program is optimised as one.
    run("cargo", [
      "rustc",
      "--package",
      "avro-playground",
      "--lib",
      "--crate-type",
      "cdylib",
      "--locked",
      "--quiet",
      "--target",
      "wasm32-unknown-unknown",
      "--profile",
      profile,
      ...flags,
    ]);
    const compiled = join(target, "wasm32-unknown-unknown", profile, "avro_playground.wasm");
    const stamp = join(out, `${name}.stamp`);
    const hash = createHash("sha256")
      .update(readFileSync(compiled))
      .update(readFileSync(new URL(import.meta.url)))
      .digest("hex");
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) continue;
    run("wasm-bindgen", [
      compiled,
      "--target",
      "web",
      "--omit-default-module-path",
      "--out-dir",
      out,
      "--out-name",
      name,
    ]);
    const wasm = join(out, `${name}_bg.wasm`);
    runScript("binaryen/bin/wasm-opt", [
      wasm,
      ...optimise,
      "--strip-producers",
      ...FEATURES.map((feature) => `--enable-${feature}`),
      "-o",
      wasm,
    ]);
    writeFileSync(stamp, hash);
  }
}
