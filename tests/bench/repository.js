// `check` of a whole repository against a git base, beside the time that Node takes to start.
import { spawnSync } from "node:child_process";
import { repositoryWith } from "../library/repository.js";

const TYPES = ["string", ["null", "long"], "double", { type: "array", items: "string" }];
const ROUNDS = 9;

/** One file in ten is a shared type, which the nine after it use, as they do the very first. */
function schemaFile(index, extra = []) {
  const [shared, namespace] = [index - (index % 10), "com.example.events"];
  const fields = Array.from({ length: 12 }, (_, field) => ({
    name: `field${field}`,
    type: TYPES[(index + field) % TYPES.length],
    doc: `What field ${field} of record ${index} holds, in a sentence of the usual length.`,
  }));
  const used = index === shared ? [] : [`T${shared}`, "T0"].map((type, at) => ({ name: `part${at}`, type }));
  const type = { type: "record", name: `T${index}`, namespace, fields: [...fields, ...used, ...extra] };
  return [`schemas/${Math.floor(index / 25)}/t${index}.avsc`, JSON.stringify(type, null, 2)];
}

export function medians(works) {
  const times = works.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      work();
      times[index].push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
}

export function repositoryTimes() {
  const [optional, required] = [
    { name: "note", type: ["null", "string"], default: null },
    { name: "region", type: "string" },
  ];
  const CHANGES = {
    "Three files changed, one a shared type that breaks": [
      schemaFile(3, [optional]),
      schemaFile(47, [optional]),
      schemaFile(20, [required]),
    ],
    "A break in a type that nearly every schema uses": [schemaFile(0, [required])],
  };
  for (const [name, changes] of Object.entries(CHANGES)) {
    const checks = [250, 2500].map((size) => {
      const { run, edit } = repositoryWith(
        Object.fromEntries(Array.from({ length: size }, (_, index) => schemaFile(index))),
      );
      edit(Object.fromEntries(changes));
      return () => {
        if (run("check schemas --base main").status !== 1) throw new Error("The check missed the break.");
      };
    });
    const [node, small, large] = medians([() => spawnSync(process.execPath, ["-e", "0"]), ...checks]);
    const ratio = (time, other) => `${time.toFixed(0)} ms, ${(time / other).toFixed(1)} times`;
    console.log(
      `  ${name}\n    250 files: ${ratio(small, node)} \`node -e 0\`; 2,500 files: ${ratio(large, small)} that`,
    );
  }
}
