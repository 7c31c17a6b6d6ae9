// Schemas that we can read, and whether Avro Java 1.12.1's parser takes them. The external tests ask Java itself.
import { record } from "./support.js";

const defaulting = (type, value) => record("R", { a: { of: type, default: value } });
const point = { type: "fixed", name: "P", size: 1, unit: { of: "mm", per: 1 } };

export const PARSER_CASES = [
  [defaulting("double", "NaN"), true],
  [defaulting("double", "1.5"), true],
  [defaulting(["double", "null"], "NaN"), false],
  [defaulting(["double", "null"], "1.5"), false],
  [defaulting(["double", "string"], "NaN"), true],
  [defaulting({ type: "array", items: "float" }, ["Infinity"]), false],
  [defaulting({ type: "array", items: "float" }, ["1.5"]), false],
  [defaulting({ type: "map", values: "double" }, { k: "NaN" }), false],
  [defaulting(record("P", { x: "double" }), { x: "NaN" }), false],
  [record("R", {}, { aliases: ["old-name"] }), false],
  [record("R", {}, { aliases: ["old.1st"] }), false],
  [record("R", {}, { aliases: ["a.b.Old", ".Older"] }), true],
  [record("R", { a: { of: "int", aliases: ["old-name"] } }), true],
  ['{"type":\u00a0"int"}', false],
  ['{"type": "int", "doc": "5\u00a0km"}', true],
  ['"int" // The id', false],
  ['{"type": "int"} /* The id */\n', false],
  ['// The id\n"int"\n', true],
  [
    record("R", {
      a: point,
      b: { unit: { per: 1, of: "mm" }, size: 1, doc: "Again", name: "P", type: "fixed" },
    }),
    true,
  ],
].map(([type, accepted], id) => ({
  id,
  schema: typeof type === "string" ? type : JSON.stringify(type),
  accepted,
}));
