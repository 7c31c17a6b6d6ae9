// The explanations that are worked out only when opened: the registry's answer, the round trip, other formats.
import { html, nothing, type TemplateResult } from "lit";
import type { FormatSize, RegistryCheck, RoundTrip, Summary } from "../../wasm/full.js";
import { counted, empty, notice } from "../ui/widgets.js";
import { askForReader, type Context, isAvro } from "./context.js";
import { lineContent } from "./lines.js";

export const waiting = ({ failure }: { failure?: string }) =>
  failure ? notice("bad", failure) : empty("Working it out…");

/** A schema has a name as long as its mistakes leave the bytes defined. */
export const hasPair = (report: Summary | undefined) =>
  Boolean(report?.writer.name && report.reader?.name && report.writer.language === report.reader.language);

function registryCheck(
  { newer, isBackward, answer, verdict, passes }: RegistryCheck,
  report: Summary,
): TemplateResult {
  const { accepts, errors, exception } = answer;
  const level = isBackward ? "BACKWARD, the default level" : "FORWARD";
  const said = `Under ${level}, the registry ${accepts ? "accepts" : "refuses"} the ${newer} schema as the new version. ${exception ?? ""}`;
  const disagrees = report.verdict && !exception && accepts === (verdict === "breaks");
  return html`${notice(passes ? "good" : accepts ? "note" : "bad", said)}
    ${disagrees ? notice("warn", report.writer.language === "Avro" ? "That differs from our verdict, which follows the specification." : "That differs from our verdict. The registry goes by rules of its own for the whole file, and we by what becomes of the data.") : nothing}
    ${accepts && verdict === "loses" ? notice("warn", "The registry does not look for lost data, and we expect some.") : nothing}
    <ul class="findings">${errors.slice(0, 100).map(({ kind, location, detail }) => html`<li><div><code>${kind}</code> at <code>${location}</code><br>${detail}</div></li>`)}</ul>`;
}

export function registryAnswer(context: Context): TemplateResult {
  const { model } = context;
  const { report } = model;
  const intro = `This shows what Confluent's registry would answer. ${report?.reader ? "It needs two valid schemas." : askForReader(context)}`;
  if (!report || !hasPair(report)) return empty(intro);
  const checks = model.answer("registryChecks");
  if (!checks.value) return waiting(checks);
  return checks.value.length > 0
    ? html`${checks.value.map((check) => registryCheck(check, report))}`
    : empty(intro);
}

export function roundTrip({ model }: Context): TemplateResult {
  const { report } = model;
  const intro =
    "A service reads your record with the reader schema, and saves it back. This shows what the writer then finds.";
  if (!hasPair(report) || !report?.hasMessage) return empty(`${intro} It needs two schemas and a record.`);
  const answer = model.answer("roundTrip");
  if (!answer.value) return "value" in answer ? empty(`${intro} It needs a whole record.`) : waiting(answer);
  const summary = ({ json, summary, lost }: RoundTrip) =>
    notice(json === undefined ? "bad" : lost.length > 0 ? "warn" : "good", summary);
  const listing = ({ lines }: RoundTrip, caption?: string) =>
    html`${caption && lines.length > 0 ? html`<p class="caption">${caption}</p>` : nothing}
    <div class="lines">${lines.map((line) => html`<div class="item ${line.mark}">${lineContent(line)}</div>`)}</div>`;
  const [trip, { throughJson }] = [answer.value, answer.value];
  return throughJson
    ? html`${summary(trip)}${summary(throughJson)}${listing(trip, "As binary")}${listing(throughJson, "By way of JSON")}`
    : html`${summary(trip)}${listing(trip)}`;
}

export function otherFormats({ model }: Context): TemplateResult {
  const answer = model.report?.hasMessage ? model.answer("formats") : { value: [] };
  if (!answer.value) return waiting(answer);
  if (answer.value.length === 0)
    return empty("With a record, this compares its size in JSON, MessagePack, Thrift, Protobuf and Avro.");
  const largest = Math.max(1, ...answer.value.map(({ size }) => size));
  const bar = ({ format, size, hex }: FormatSize) => html`<details>
    <summary><span>${format}</span><span class="track"><span class=${format === model.report?.writer.language ? "own" : ""} .style=${`width:${(100 * size) / largest}%`}></span></span><span>${counted(size, "byte")}</span></summary>
    <code>${hex.replace(/../g, "$& ")}${hex.length < 2 * size ? "…" : ""}</code></details>`;
  return html`<div class="sizes">${answer.value.map(bar)}
    <p>Open a row for its bytes. ${isAvro(model) ? "Thrift and Protobuf number the fields in order, leave out null ones, write an enum as its index, and make any other union a struct with one field set. MessagePack spells out names." : ""}</p></div>`;
}
