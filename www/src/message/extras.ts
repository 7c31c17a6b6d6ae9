// The explanations that are worked out only when opened: the registry's answer, the round trip, other formats.
import { html, nothing, type TemplateResult } from "lit";
import type { FormatSize, Report } from "../../wasm/full.js";
import { counted, empty, notice } from "../ui/widgets.js";
import { lineContent } from "./lines.js";
import type { Model } from "./model.js";

export const waiting = ({ failure }: { failure?: string }) =>
  failure ? notice("bad", failure) : empty("Working it out…");

/** A schema has fingerprints as long as its mistakes leave the bytes defined. */
const hasPair = (report: Report | undefined): report is Report =>
  Boolean(report?.writer.fingerprints && report.reader?.fingerprints);

export function registryAnswer(model: Model): TemplateResult {
  const { report } = model;
  const intro = "With two valid schemas, this shows what Confluent's registry would answer.";
  if (!hasPair(report)) return empty(intro);
  const answer = model.answer("registry");
  if (!answer.value) return "value" in answer ? empty(intro) : waiting(answer);
  const { accepts, errors, exception } = answer.value;
  const disagrees = report.verdict && !exception && accepts !== report.readerReadsWriter;
  const refusesWriter = report.problems.some(
    ({ refusedByRegistry, range }) => refusedByRegistry && range?.pane === "writer",
  );
  const said = exception
    ? "The registry refuses this change with an error."
    : `The registry ${accepts ? "accepts" : "refuses"} this reader for this writer's data. That is its BACKWARD check if the reader is newer, and its FORWARD check if the writer is.`;
  return html`${notice(accepts ? "good" : "bad", said)}
    ${disagrees ? notice("warn", "That differs from our verdict, which follows the specification.") : nothing}
    ${accepts && refusesWriter && !model.case.newer ? notice("warn", "That holds only if the reader is newer: as a new version, the writer schema itself is refused.") : nothing}
    ${accepts && report.verdict === "loses" ? notice("warn", "The registry does not look for lost data. See the findings.") : nothing}
    ${exception ? notice("bad", exception) : nothing}
    <ul class="findings">${errors.slice(0, 100).map(({ kind, location, detail }) => html`<li><div><code>${kind}</code> at <code>${location}</code><br>${detail}</div></li>`)}</ul>`;
}

export function roundTrip(model: Model): TemplateResult {
  const { report } = model;
  const intro =
    "A service reads your record with the reader schema, and saves it back. This shows what the writer then finds.";
  if (!hasPair(report) || report.hex === undefined)
    return empty(`${intro} It needs two schemas and a record.`);
  const answer = model.answer("roundTrip");
  if (!answer.value) return "value" in answer ? empty(`${intro} It needs a whole record.`) : waiting(answer);
  const { json, summary, lost, lines } = answer.value;
  return html`${notice(json === undefined ? "bad" : lost.length > 0 ? "warn" : "good", summary)}
    <div class="lines">${lines.map((line) => html`<div class="item ${line.mark}">${lineContent(line)}</div>`)}</div>`;
}

export function otherFormats(model: Model): TemplateResult {
  const answer = model.report?.hex === undefined ? { value: [] } : model.answer("formats");
  if (!answer.value) return waiting(answer);
  if (answer.value.length === 0)
    return empty("With a record, this compares its size in JSON, MessagePack, Thrift, Protobuf and Avro.");
  const largest = Math.max(1, ...answer.value.map(({ size }) => size));
  const bar = ({ format, size, hex }: FormatSize) => html`<details>
    <summary><span>${format}</span><span class="track"><span class=${format === "Avro" ? "own" : ""} .style=${`width:${(100 * size) / largest}%`}></span></span><span>${counted(size, "byte")}</span></summary>
    <code>${hex.replace(/../g, "$& ")}${hex.length < 2 * size ? "…" : ""}</code></details>`;
  return html`<div class="sizes">${answer.value.map(bar)}
    <p>Open a row for its bytes. Thrift and Protobuf number the fields in order, leave out null ones, write an enum as its index, and make any other union a struct with one field set. MessagePack spells out names.</p></div>`;
}
