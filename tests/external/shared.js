import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const shared = (path) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

/** Avro Java's answer to each request. */
export function askJava(requests) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  return execFileSync("sh", [shared("oracle/oracle")], { input, encoding: "utf8", maxBuffer: 1 << 29 })
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** What one of the scripts in `python/` prints, as JSON. */
export function python(script, args, input) {
  const path = fileURLToPath(new URL(`python/${script}`, import.meta.url));
  return JSON.parse(execFileSync("python", [path, ...args], { input, maxBuffer: 1 << 29, stdio: "pipe" }));
}
