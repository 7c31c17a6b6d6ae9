// `check` of a repository of `.proto` files against a git base, beside `buf breaking`.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { proto3 } from "../library/protobuf-support.js";
import { repositoryWith } from "../library/repository.js";
import { medians } from "./repository.js";

const TYPES = ["string", "optional int64", "double", "repeated string"];
const pathOf = (index) => `part${Math.floor(index / 25)}/t${index}.proto`;

/** The program itself, since the package's own `buf` would add the start of Node to its time. */
function nativeBuf() {
  const scope = fileURLToPath(new URL("node_modules/@bufbuild", import.meta.url));
  return join(
    scope,
    readdirSync(scope).find((name) => name.startsWith("buf-")),
    "bin/buf",
  );
}

/** One file in ten is a shared type, which the nine after it use, as they do the very first. */
function protoFile(index, extra = []) {
  const shared = index - (index % 10);
  const used = index === shared ? [] : [shared, 0];
  const fields = [
    ...Array.from({ length: 12 }, (_, field) => `${TYPES[(index + field) % TYPES.length]} field${field}`),
    ...used.map((type, at) => `T${type} part${at}`),
    ...extra,
  ].map(
    (field, at) =>
      `  // What field ${at} of message ${index} holds, in a sentence of the usual length.\n  ${field} = ${at + 1};\n`,
  );
  const imports = [...new Set(used)].map((type) => `import "${pathOf(type)}";\n`);
  return [`schemas/${pathOf(index)}`, proto3(`${imports.join("")}message T${index} {\n${fields.join("")}}`)];
}

function expectBreak(who, status, wanted, output) {
  if (status !== wanted || !output.includes("t20.proto") || !output.includes("field0"))
    throw new Error(`${who} missed the break: ${output.slice(0, 200)}`);
}

export function againstBuf(size) {
  const { cwd, run, edit } = repositoryWith({
    // The rules about bytes, which are the nearest to ours.
    "buf.yaml": "version: v2\nmodules:\n  - path: schemas\nbreaking:\n  use:\n    - WIRE\n",
    ...Object.fromEntries(Array.from({ length: size }, (_, index) => protoFile(index))),
  });
  const [path, text] = protoFile(20);
  edit({
    ...Object.fromEntries([3, 47].map((index) => protoFile(index, ["string note"]))),
    [path]: text.replace("string field0", "double field0"),
  });
  const buf = nativeBuf();
  const [ours, theirs] = medians([
    () => {
      const { status, out, err } = run("check schemas --base main");
      expectBreak("The check", status, 1, out + err);
    },
    () => {
      const { status, stdout, stderr } = spawnSync(buf, ["breaking", "--against", ".git#branch=main"], {
        cwd,
      });
      expectBreak("buf", status, 100, `${stdout}${stderr}`);
    },
  ]);
  return { ratio: theirs / ours, ours, peer: "buf" };
}
