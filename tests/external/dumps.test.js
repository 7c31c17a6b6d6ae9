// What the installed xxd, od and hexdump print is read rightly, or refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { evaluate } from "avro-playground";
import { random } from "../library/generators.js";
import { record, schema, text } from "../library/support.js";

/** These are read at once, or else are among the choices. */
const READ = [
  ...["", "-e", "-g1", "-g4", "-g0", "-u", "-c8", "-c32 -g8", "-p", "-b", "-i", "-a", "-e -g8", "-d"].map(
    (mode) => `xxd ${mode}`,
  ),
  ...[
    "",
    "-x",
    "-b",
    "-c",
    "-d",
    "-s",
    "-i",
    "-tx1",
    "-tx1z",
    "-tx2z",
    "-tx4",
    "-tx8",
    "-tu1",
    "-td1",
    "-tu4",
    "-v -tx1",
    "-w8 -tx1",
    "-Ax -tx1z",
    "-Ad -tx1",
    "-Ad -tu1",
    "-tx1 -c",
    "-v -An -tx1",
    "-v -An -tu1",
    "-v -An -x",
    "-v -An -b",
  ].map((mode) => `od ${mode}`),
  ...["", "-C", "-v -C", "-x", "-b", "-c", "-d", "-o"].map((mode) => `hexdump ${mode}`),
];
const REFUSED = ["od -a", "od -tf4", "od -An -tx1", "od -An -c", "od -An"];

const rng = random(7);
const ints = (count, each) => [
  record("R", Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, "int"]))),
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, each(at)])),
];
const PARCEL = record("Parcel", { id: "long", depot: "string", note: ["null", "string"] });
const CASES = [
  [PARCEL, { id: 70412, depot: "Leeds", note: "fragile | 12 > ab  cd" }],
  [PARCEL, { id: 1, depot: "ab 12", note: null }, "confluent"],
  [PARCEL, { id: -5, depot: `${" ".repeat(70)}é`, note: "Zürich" }, "confluent"],
  [
    record("Z", { a: "double", b: "double", c: "double", d: "double", e: "double", f: "double" }),
    { a: 0, b: 0, c: 0, d: 0, e: 0, f: 0 },
  ],
  ints(4, (at) => 10 * (at + 1)),
  ...[1, 2, 3, 7, 16, 17].map((count) => ints(count, () => rng.below(50))),
  ints(9, () => rng.below(1e6)),
];

for (const command of [...READ, ...REFUSED])
  test(command, () => {
    for (const [type, value, framing = "bare"] of CASES) {
      const own = schema(type);
      const input = own.frame(own.encode(JSON.stringify(value)), { framing, id: 7 });
      const [program, ...options] = command.trim().split(" ");
      const bytes = execFileSync(program, options, {
        input,
        env: { ...process.env, LC_ALL: "C" },
      }).toString();
      const { resolved, message, problems } = evaluate({ writer: text(type), bytes });
      const said = `${bytes}${problems[0]?.message}`;
      if (resolved) assert.deepEqual(JSON.parse(resolved), value, said);
      else if (READ.includes(command))
        assert.ok(
          message?.choices.some(
            ({ bytes: rewritten = bytes, notation }) =>
              evaluate({ writer: text(type), bytes: rewritten, notation }).hex ===
              Buffer.from(input).toString("hex"),
          ),
          said,
        );
    }
  });
