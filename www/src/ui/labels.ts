// What the views call the engine's options and verdicts.
import type { Verdict } from "../../wasm/full.js";
import { sign, type Tone } from "./widgets.js";

export const FRAMINGS = {
  bare: "No header",
  "single-object": "Single-object",
  confluent: "Confluent id",
  "confluent-guid": "Confluent GUID",
  apicurio: "Apicurio 4-byte id",
  "apicurio-long": "Apicurio 8-byte id",
  glue: "AWS Glue",
  "glue-zlib": "AWS Glue, zlib",
  azure: "Azure preamble",
};

const { bare, confluent, "confluent-guid": guid } = FRAMINGS;
export const PROTOBUF_FRAMINGS = { bare, confluent, "confluent-guid": guid };

export const DIALECTS = { plain: "Plain JSON", avro: "Avro JSON" };

export const TONES: Record<Verdict, Tone> = { reads: "good", loses: "warn", breaks: "bad" };

export const verdictLabel = (verdict: Verdict, guessed = false) =>
  guessed ? "May lose data" : { reads: "Reads", loses: "Loses data", breaks: "Breaks" }[verdict];

export const verdictSign = (verdict: Verdict, guessed = false) =>
  sign(TONES[verdict], verdictLabel(verdict, guessed));
