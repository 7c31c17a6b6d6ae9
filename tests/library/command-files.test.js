// The command with files as they really are: in other encodings, linked, protected, or on a full disk.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fromLink, Workspace } from "avro-playground";
import { folderWith, MAIN } from "./run-command.js";
import { assertRefused, record, text } from "./support.js";

const ORDER = text(record("Order", { id: "long" }));
const SET = "set --workspace w.json --by platform --level FULL";
const posix = { skip: process.platform === "win32" };
const withSmallDisk = (cwd, command) =>
  spawnSync("sh", ["-c", `ulimit -f 10; "${process.execPath}" "${MAIN}" ${command}`], {
    cwd,
    encoding: "utf8",
  });

test("text is never decoded as a run of records", () => {
  const { run } = folderWith({ "order.avsc": ORDER });
  const message = "AAAAAAfyFA==";
  const decode = (input, option = "") => run(`decode order.avsc${option}`, input);
  for (const input of [`${message}\u00a0`, `\ufeff${message}\r\n`])
    assert.equal(decode(input).out, '{"id":1337}\n');
  const utf16 = Buffer.from(`\ufeff${message}\r\n`, "utf16le");
  for (const input of [
    utf16,
    utf16.subarray(2),
    Buffer.from(utf16).swap16(),
    Buffer.from(`${message}\u00a0\n`, "latin1"),
  ]) {
    const { status, out, err } = decode(input);
    assert.deepEqual([status, out], [2, ""]);
    assert.match(err, /not UTF-8.*--from binary/);
  }
  for (const input of [`“${message}”\n`, `\x1b[32m${message}\x1b[0m\n`])
    assert.deepEqual([decode(input).status, decode(input).out], [0, '{"id":1337}\n']);
  assert.equal(folderWith({ "real.avsc": '"double"' }).run("decode real.avsc", "0000f03f").status, 2);
  assert.equal(decode(Buffer.from("f241", "hex")).out, '{"id":4217}\n');
  assert.equal(decode("BD", " --from binary").status, 2);
  assert.equal(decode("BD", " --from binary --framing bare").out, '{"id":33}\n{"id":34}\n');
});

test("link leaves out a record that the bytes hide", async () => {
  const { run } = folderWith({ "order.avsc": ORDER, "record.json": '{"id": 1}', "bytes.txt": "02" });
  const input = await fromLink(run("link order.avsc --record record.json --bytes bytes.txt").out);
  assert.deepEqual(input, { writer: ORDER, bytes: "02" });
});

test("output that is cut short is a failure", posix, () => {
  const records = '{"id":123456789}\n'.repeat(5000);
  const { bytes } = folderWith({ "order.avsc": ORDER }).run("encode order.avsc --container", records);
  const { cwd } = folderWith({ "order.avsc": ORDER, "records.json": records, "orders.avro": bytes });
  for (const command of ["cat orders.avro", "encode order.avsc records.json --container"]) {
    const { status, stderr } = withSmallDisk(cwd, `${command} > out`);
    assert.deepEqual([status, /could not be written/.test(stderr)], [2, true], command);
  }
});

test("a workspace keeps its link, its mode and its protection", posix, () => {
  const { run, cwd } = folderWith({ "large.avsc": text(record("R", {}, { doc: "x".repeat(20_000) })) });
  const [link, file] = ["w.json", "real.json"].map((name) => join(cwd, name));
  run(SET.replace("FULL", "NONE"));
  renameSync(link, file);
  symlinkSync("real.json", link);
  chmodSync(file, 0o600);
  assert.equal(run(SET).status, 0);
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777], [true, 0o600]);
  const before = readFileSync(file, "utf8");
  assert.match(before, /"level": "FULL"/);
  assert.equal(withSmallDisk(cwd, "import --workspace w.json --by platform large.avsc").status, 2);
  chmodSync(file, 0o444);
  assert.match(run(SET).err, /read-only/);
  assert.equal(readFileSync(file, "utf8"), before);
  assert.deepEqual(readdirSync(cwd).sort(), ["large.avsc", "real.json", "w.json"]);
});

test("Ctrl-C leaves no lock", posix, async () => {
  const { cwd } = folderWith({});
  // Reading a pipe that nobody writes to keeps the command inside its lock.
  spawnSync("mkfifo", ["w.json"], { cwd });
  const child = spawn(process.execPath, [MAIN, ...SET.split(" ")], { cwd });
  const closed = once(child, "close");
  while (!existsSync(join(cwd, "w.json.lock")) && child.exitCode === null) await setTimeout(20);
  await setTimeout(200);
  child.kill("SIGINT");
  assert.deepEqual(await closed, [null, "SIGINT"]);
  assert.deepEqual(readdirSync(cwd), ["w.json"]);
});

test("an import that would make the workspace too large to open is refused", () => {
  // Each line of a schema takes some fifteen bytes more in the workspace file.
  const files = [1, 2, 3].map((index) => ({
    name: `${index}.avsc`,
    text: "\n".repeat(7e6) + text(record(`R${index}`, {})),
  }));
  const workspace = new Workspace();
  assertRefused(() => workspace.apply({ type: "import", files }, { who: "platform" }), "limit", /256 MiB/);
  assert.deepEqual(workspace.overview().subjects, []);
});
