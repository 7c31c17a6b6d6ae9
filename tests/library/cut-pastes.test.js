// A message's text, cut at every point in every notation, never gives a value that was not written.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "avro-playground";
import { random } from "./generators.js";
import { SPELLINGS } from "./spellings.js";
import { hex, record, schema, text } from "./support.js";

const rng = random(14);
const word = () => Array.from({ length: 3 + rng.below(8) }, () => rng.pick([..."abcxyz019 é\\'\""])).join("");
const number = () => 100 + rng.below(1e6);
const KINDS = [
  [
    record("Parcel", { id: "long", depot: "string", note: ["null", "string"] }),
    () => ({ id: number(), depot: word(), note: word() }),
  ],
  [
    record("Reading", { a: "int", b: "int", c: "int" }),
    () => ({ a: number(), b: rng.below(60), c: number() }),
  ],
  [
    record("Tally", { tags: { type: "array", items: "string" }, sum: "double" }),
    () => ({ tags: [word(), word()], sum: number() / 8 }),
  ],
];

/** Each value on show, with its key. */
const values = ({ lines }) =>
  lines
    .filter(({ mark, text }) => mark !== "failed" && !/^[[\]{}]/.test(text))
    .map(({ key, text }) => key + text.replace(/,$/, ""));

for (const [name, spell] of Object.entries(SPELLINGS))
  test(name, () => {
    for (const [type, make] of KINDS)
      for (const framing of ["bare", "confluent", "single-object"]) {
        const [own, json, writer] = [schema(type), JSON.stringify(make()), text(type)];
        const message = Buffer.from(
          own.frame(own.encode(json), { framing, id: framing === "confluent" ? 742 : undefined }),
        );
        const whole = spell(message);
        const right = evaluate({ writer, bytes: hex(message), notation: "hex", framing });
        const read = evaluate({ writer, bytes: whole });
        assert.ok(
          [read.resolved, ...(read.message?.choices.map((it) => it.json) ?? [])].includes(right.resolved),
          whole,
        );
        assert.deepEqual(JSON.parse(right.resolved), JSON.parse(json));
        let shown = 0;
        for (let length = 1; length < whole.trimEnd().length; length++)
          for (const mark of ["", "..."]) {
            const bytes = whole.slice(0, length) + mark;
            const report = evaluate({ writer, bytes });
            const said = `${bytes} of ${whole}: ${report.problems[0]?.message}`;
            // With nothing to show the cut, a header's start can be a whole bare record, just as anyone would type it.
            if (
              !mark &&
              report.resolved &&
              report.message.framing === "bare" &&
              report.hex.startsWith("00")
            ) {
              assert.ok(
                report.byteCount < 5 || /schema id 742, cut short/.test(report.problems[0]?.message),
                said,
              );
              continue;
            }
            assert.ok([undefined, right.resolved].includes(report.resolved), `${said} ${report.resolved}`);
            shown += Number(Boolean(report.message?.isCut) && values(report).length > 0);
            // A few characters can be in any notation, and are shown as the start of the likeliest.
            if (length < 12) continue;
            assert.deepEqual(values(report), values(right).slice(0, values(report).length), said);
          }
        assert.ok(shown > 0 || /xxd -e|od -x/.test(name), `${whole} never shows a field`);
      }
  });
