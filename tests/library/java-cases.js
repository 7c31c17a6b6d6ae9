// Changes that the specification allows, and that Avro Java 1.12.1's readers get wrong. The external tests hold
// each `java` against Java itself: what it reads for the finding's witness, in Avro JSON, or that it throws.
import { record } from "./support.js";

const stage = (name, symbols, rest) => ({ type: "enum", name, symbols, ...rest });
const gaining = (type, value) => [record("R", {}), record("R", { u: { of: type, default: value } })];
const renamed = (rest) => record("b.R", { new: { of: "string", aliases: ["old"], ...rest } });
const moved = (before, after) => [
  record("a.R", { s: ["null", stage("a.S", before)] }),
  record("b.R", { s: ["null", stage("b.S", after)] }),
];
const [card, cash] = [record("Card", { n: "int" }), record("Cash", { n: "int" })];
const priced = (name, rest) =>
  record("R", {
    price: { of: record("Money", { [name]: { of: "long", ...rest } }), default: { [name]: 0 } },
  });
const hash = (name) => ({ type: "fixed", name, size: 2 });

export const JAVA_DIFFERS = [
  ["java-alias", [record("a.R", { old: "string" }), renamed({ default: "" })], '{"new":""}'],
  ["java-alias", [record("a.R", { old: "string" }), renamed()], "throws"],
  ["java-alias", [[card, cash], [{ ...card, aliases: ["Cash"] }]], "throws"],
  [
    "java-alias",
    [
      record("R", { s: stage("S", ["A"]) }),
      record("R", { s: stage("S", ["A"]), t: { of: stage("T", ["A"], { aliases: ["S"] }), default: "A" } }),
    ],
    "throws",
  ],
  ["java-branch", moved(["A"], ["A", "B"]), "throws"],
  ["java-branch", [hash("a.H"), ["null", hash("b.H")]], "throws"],
  [
    "java-branch",
    [record("a.R", { n: "int" }), [record("b.R", { n: "int" }), record("c.R", { n: "int" })]],
    '{"c.R":{"n":42}}',
  ],
  ["java-default", [priced("amount"), priced("cents", { aliases: ["amount"] })], "throws"],
  ["java-default", gaining(["int", "double"], 1.5), '{"u":{"int":1}}'],
  ["java-default", gaining([stage("S", ["A"]), "string"], "other"), "throws"],
  ["java-default", gaining([{ type: "map", values: "int" }, "null"], null), '{"u":{"map":{}}}'],
  ["java-default", gaining([{ type: "array", items: "int" }, "null"], []), "throws"],
  ["java-default", gaining({ type: "array", items: ["int", "long"] }, [2 ** 32 + 5]), '{"u":[{"int":5}]}'],
  [
    "java-default",
    [cash, [record("New", { s: { of: [stage("S", ["A"]), "null"], default: null } }), cash]],
    "throws",
  ],
].map(([rule, [writer, reader], java], index) => ({
  id: `${rule} ${index}`,
  rule,
  writer: JSON.stringify(writer),
  reader: JSON.stringify(reader),
  java,
}));

export const JAVA_AGREES = [
  moved(["A"], ["A"]),
  [record("a.R", { old: "string" }), { ...renamed(), aliases: ["a.R"] }],
  [
    ["null", record("a.R", { n: "int" })],
    ["null", record("b.R", { n: "long" })],
  ],
  gaining(["string", "null"], null),
  gaining(["null", { type: "array", items: "int" }], null),
].map(([writer, reader], id) => ({ id, writer: JSON.stringify(writer), reader: JSON.stringify(reader) }));
