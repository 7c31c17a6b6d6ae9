import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export function writeFiles(cwd, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
}

/** A folder with these files, removed on exit, and a way to run the command in it. */
export function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), "avro-playground-"));
  process.setMaxListeners(0).on("exit", () => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  const run = (args, input = "", variables = {}) => {
    const env = { ...process.env, AVRO_PLAYGROUND_SITE: "", GITHUB_WORKSPACE: "", ...variables };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [MAIN, ...(Array.isArray(args) ? args : args.split(" "))],
      { cwd, input, env, maxBuffer: 1 << 28 },
    );
    return { status, bytes: stdout, out: stdout.toString(), err: stderr.toString() };
  };
  return { cwd, run };
}
