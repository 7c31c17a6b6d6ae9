// Each limit, just below and just above. Every case runs in a process of its own, with a cap on memory and time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { CASES } from "./limit-cases.js";

for (const name of Object.keys(CASES)) {
  test(name, () => {
    // WebAssembly pages are 64 KiB, so the engine gets 2 GiB.
    const caps = ["--wasm-max-mem-pages=32768", "--max-old-space-size=1024"];
    // Optimised code has the larger frames, and otherwise comes in at a moment of the host's choosing.
    if (name === "nested values") caps.push("--no-liftoff");
    const { status, stderr, error } = spawnSync(
      process.execPath,
      [...caps, fileURLToPath(new URL("limit-cases.js", import.meta.url)), name],
      { encoding: "utf8", timeout: 60_000 },
    );
    assert.equal(status, 0, error?.message ?? stderr.slice(0, 1500));
  });
}
