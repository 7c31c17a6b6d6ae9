// What `check` asks of git. Nothing here changes a repository or its work tree.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { printable } from "avro-playground";
import { isSchemaName, Refusal } from "../command.js";

interface Reply {
  /** Absent if git could not be started. */
  status?: number;
  out: Buffer;
  complaint: string;
}

/** A hook has these set for its own repository's root, and they would mislead git in any other folder. */
const LOCATIONS = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

async function git(cwd: string, args: string[], input = ""): Promise<Reply> {
  const child = spawn("git", args, { cwd, env: { ...process.env, ...LOCATIONS } });
  child.stdin.on("error", () => {}).end(input);
  try {
    const [[status], out, err] = await Promise.all([
      once(child, "close"),
      buffer(child.stdout),
      buffer(child.stderr),
    ]);
    return { status: status ?? 128, out, complaint: err.toString().trim() };
  } catch {
    return { out: Buffer.of(), complaint: "" };
  }
}

const records = ({ out }: Reply) => out.toString().split("\0").slice(0, -1);

/** The schema files at or under `path` that git does not ignore, or `undefined` if it is in no repository. */
export async function listedSchemas(folder: string, path: string): Promise<string[] | undefined> {
  const options = ["-z", "--cached", "--others", "--exclude-standard"];
  const reply = await git(folder, ["--literal-pathspecs", "ls-files", ...options, "--", path]);
  return reply.status === 0 ? [...new Set(records(reply).filter(isSchemaName))] : undefined;
}

/** The same for a whole folder, or `undefined` if git has no say there. */
export async function unignoredSchemas(folder: string): Promise<string[] | undefined> {
  const names = await listedSchemas(folder, ".");
  // Whoever names a folder that is itself ignored means what is in it.
  return names?.length === 0 && (await isIgnored(folder)) ? undefined : names;
}

async function isIgnored(folder: string): Promise<boolean> {
  const reply = await git(folder, ["check-ignore", "--quiet", "."]);
  return reply.status === 0;
}

/** One commit of the repository that `folder` is in. Every path is from that folder. */
export class Commit {
  readonly #folder: string;
  readonly #commit: string;
  readonly #ref: string;
  /** What to ask `cat-file` for, where that is not the path. */
  readonly #objects = new Map<string, string>();

  constructor(folder: string, ref: string) {
    [this.#folder, this.#ref, this.#commit] = [folder, ref, `${ref}^{commit}`];
  }

  #git(...args: string[]): Promise<Reply> {
    return git(this.#folder, args);
  }

  async exists(): Promise<boolean> {
    return (
      (await this.#git("rev-parse", "--verify", "--quiet", "--end-of-options", this.#commit)).status === 0
    );
  }

  async #isShallow(): Promise<boolean> {
    return (await this.#git("rev-parse", "--is-shallow-repository")).out.toString().startsWith("true");
  }

  /** Says why the commit cannot be read, and what to do. */
  async whyUnreadable(): Promise<string> {
    const { status, complaint } = await this.#git("rev-parse", "--git-dir");
    const [ref, folder] = [`\`${printable(this.#ref)}\``, printable(this.#folder)];
    if (status === undefined)
      return `${ref} is no folder, and git, which could read it as a ref, was not found. Install git, or give --base a folder with the old files.`;
    if (status !== 0)
      return `${ref} is no folder, and git cannot read a repository at ${folder}. Run this in a clone, or give --base a folder with the old files. Git says:\n${complaint.split("\n").map(printable).join("\n")}`;
    if (await this.#isShallow())
      return `This is a shallow clone, and it does not have ${ref}. Fetch it, as with \`git fetch --depth=1 origin main:refs/remotes/origin/main\`, or clone in full: \`fetch-depth: 0\` in GitHub Actions, \`GIT_DEPTH: 0\` in GitLab.`;
    return `${ref} is neither a folder nor a commit that git knows. Check its spelling with \`git branch --all\`, or fetch it with \`git fetch origin\`.`;
  }

  /** The schema files at or under a path, or `undefined` if git cannot list it. */
  async schemasIn(path: string): Promise<string[] | undefined> {
    const reply = await this.#git("ls-tree", "-r", "-z", "--end-of-options", this.#commit, path);
    if (reply.status !== 0) return undefined;
    return records(reply).flatMap((record) => {
      const [, mode, object = "", name = ""] = /^(\d+) blob (\w+)\t(.*)$/s.exec(record) ?? [];
      if (mode?.startsWith("100")) this.#objects.set(name, object);
      return isSchemaName(name) ? [name] : [];
    });
  }

  async schemasAnywhere(): Promise<string[]> {
    const root = (await this.#git("rev-parse", "--show-cdup")).out.toString().trim();
    return (root && (await this.schemasIn(root))) || [];
  }

  /** Each file's bytes, through any symbolic link. One that the commit lacks is `undefined`. */
  async read(names: string[]): Promise<(Buffer | undefined)[]> {
    const asked = names.map(
      (name) => this.#objects.get(name) ?? `${this.#commit}:./${name.replaceAll("\n", " ")}`,
    );
    const input = asked.map((line) => `${line}\n`).join("");
    const { out } = await git(this.#folder, ["cat-file", "--batch", "--buffer", "--follow-symlinks"], input);
    let at = 0;
    return names.map((name) => {
      const end = out.indexOf("\n", at);
      const [, kind, size] =
        /^(?:[\da-f]+ )?(\w+) (\d+)$/.exec(out.toString("utf8", at, Math.max(at, end))) ?? [];
      at = end < 0 ? out.length : end + 1 + (size ? Number(size) + 1 : 0);
      if (kind === "blob") return out.subarray(end + 1, at - 1);
      if (!this.#objects.has(name)) return undefined;
      throw new Refusal(
        printable(
          `error: Git lists ${name} at ${this.#ref}, but cannot read it. Fetch the repository again.`,
        ),
      );
    });
  }

  /** Whether it has commits that the work tree's branch lacks. A shallow clone cannot tell. */
  async isAhead(): Promise<boolean> {
    const { status } = await this.#git(
      "merge-base",
      "--is-ancestor",
      "--end-of-options",
      this.#commit,
      "HEAD",
    );
    return status === 1 && !(await this.#isShallow());
  }
}
