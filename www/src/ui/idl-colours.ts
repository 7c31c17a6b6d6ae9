// Colours for Avro IDL. Lines are coloured one at a time, so a line that starts with a star is taken for comment.
import { colours } from "./colours.js";

const DECLARING =
  "protocol|namespace|schema|import(?: +(?:idl|protocol|schema))?|record|error|enum|fixed|throws|oneway";
const TYPES =
  "array|map|union|void|boolean|int|long|float|double|bytes|string|date|time_ms|timestamp_ms|local_timestamp_ms|decimal|uuid";

const GROUPS = {
  string: String.raw`"(?:[^"\\]|\\.)*"`,
  comment: String.raw`\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*.*?(?:\*\/|$)`,
  annotation: String.raw`@[\w.\x60-]+`,
  // A keyword may be a field's name too, and is then followed by a sign.
  keyword: String.raw`(?<![\w.\x60])(?:${DECLARING})\b(?!\s*[;,=.])`,
  type: String.raw`(?<![\w.\x60])(?:${TYPES})\b(?![;=.]|\s+=)`,
  literal: String.raw`(?<![\w.])(?:-?\d[\w.+-]*|(?:true|false|null|NaN|-?Infinity)\b)`,
};

export const idlColours = colours(
  new RegExp(
    Object.values(GROUPS)
      .map((group) => `(${group})`)
      .join("|"),
    "g",
  ),
  Object.keys(GROUPS),
);
