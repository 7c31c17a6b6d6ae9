// Colours for Avro IDL and `.proto`. Lines are coloured one at a time, so one that starts with a star is taken for comment.
import { colours } from "./colours.js";

function withWords(declaring: string, types: string) {
  const groups = {
    string: String.raw`"(?:[^"\\]|\\.)*"`,
    comment: String.raw`\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*.*?(?:\*\/|$)`,
    annotation: String.raw`@[\w.\x60-]+`,
    // A keyword may be a field's name too, and is then followed by a sign.
    keyword: String.raw`^syntax\b|(?<![\w.\x60])(?:${declaring})\b(?!\s*[;,=.])`,
    type: String.raw`(?<![\w.\x60])(?:${types})\b(?![;=.]|\s+=)`,
    literal: String.raw`(?<![\w.])(?:-?\d[\w.+-]*|(?:true|false|null|NaN|-?Infinity)\b)`,
  };
  const pattern = Object.values(groups).map((group) => `(${group})`);
  return colours(new RegExp(pattern.join("|"), "g"), Object.keys(groups));
}

export const COLOURS = {
  idl: withWords(
    "protocol|namespace|schema|import(?: +(?:idl|protocol|schema))?|record|error|enum|fixed|throws|oneway",
    "array|map|union|void|boolean|int|long|float|double|bytes|string|date|time_ms|timestamp_ms|local_timestamp_ms|decimal|uuid",
  ),
  proto: withWords(
    "package|import(?: +(?:public|weak))?|option|message|enum|oneof|reserved|extensions|extend|service|rpc|returns|stream|optional|required|repeated",
    "map|bool|(?:[us]?int|s?fixed)(?:32|64)|float|double|string|bytes",
  ),
};
