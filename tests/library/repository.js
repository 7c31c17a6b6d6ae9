import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { folderWith, writeFiles } from "./run-command.js";

export const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    });

/** A git repository whose `main` has these files. In `edit`, `null` deletes a file. */
export function repositoryWith(files) {
  const { cwd, run } = folderWith(files);
  const git = gitIn(cwd);
  const commit = () => git("add", "--all") + git("commit", "--quiet", "--allow-empty", "--message", "Change");
  const edit = (changes) => {
    for (const [name, content] of Object.entries(changes))
      content === null ? rmSync(join(cwd, name)) : writeFiles(cwd, { [name]: content });
  };
  git("init", "--quiet", "--initial-branch", "main");
  commit();
  return { cwd, run, git, commit, edit };
}
