// Changes a workspace on disk. Its libraries hook the process's signals, so it is loaded only when needed.
import { constants, existsSync, lstatSync } from "node:fs";
import { access, realpath, stat, writeFile } from "node:fs/promises";
import { Workspace } from "avro-playground";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { refusingFailure } from "./io.js";
import { openWorkspace } from "./workspace-file.js";

const LOCKING = {
  realpath: false,
  retries: { retries: 100, factor: 1, minTimeout: 50 },
  // A lock is kept fresh by a timer, which waits while the engine works on a large import.
  stale: 5 * 60_000,
};

// They would die of this signal, where Node by itself reports the failed write.
process.on("SIGXFSZ", () => {});

/** The file behind any links. Replacing it would get round its being read-only, so that is checked first. */
async function writableTarget(path: string): Promise<string> {
  if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  const target = await realpath(path);
  if (((await stat(target)).mode & 0o222) === 0) throw new Error("it is read-only.");
  await access(target, constants.W_OK);
  return target;
}

function takeLock(target: string): Promise<() => Promise<void>> {
  return lock(target, LOCKING).catch((error: NodeJS.ErrnoException) => {
    const busy = `another command is changing it. If none is, delete ${target}.lock.`;
    throw ["ELOCKED", "ENOTDIR"].includes(error.code ?? "") ? new Error(busy) : error;
  });
}

/** The library's own write would take a short one for a whole one, so it is left all but that. */
function replace(target: string, text: string): Promise<void> {
  return writeFileAtomic(target, "", { tmpfileCreated: (temporary) => writeFile(temporary, text) });
}

/** Reads, changes and replaces the file under a lock, so that no change is lost or half made. */
export async function changeWorkspace<T>(
  path: string,
  change: (workspace: Workspace) => T,
  { create = false } = {},
): Promise<T> {
  const target = await refusingFailure(path, () => writableTarget(path));
  const release = await refusingFailure(path, () => takeLock(target));
  try {
    const workspace = create && !existsSync(path) ? new Workspace() : await openWorkspace(path);
    const result = change(workspace);
    const text = workspace.toText();
    await refusingFailure(path, () => replace(target, text));
    return result;
  } finally {
    await release();
  }
}
