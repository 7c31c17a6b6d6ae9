// The verdict in both directions, and the order to roll the change out in.
import { html, nothing, type TemplateResult } from "lit";
import type { Advice, Side, Summary, Verdict } from "../../wasm/full.js";
import { TONES, verdictLabel } from "../ui/labels.js";
import { select, sign, type Tone } from "../ui/widgets.js";
import { type Context, invitation } from "./context.js";

interface VerdictLine {
  tone: Tone;
  label: string;
  text: string;
}

function fares(verdict: Verdict, guessed: boolean, who: Side): string {
  const losses = guessed ? ", but may lose a field" : verdict === "loses" ? ", with losses" : "";
  return `${who} ${verdict === "breaks" ? "cannot" : "can"} read the ${who === "reader" ? "writer" : "reader"}'s data${losses}`;
}

/** The first line is the headline. Under an alert, what the schemas say is no longer good news. */
function verdictLines(report: Summary): VerdictLine[] {
  const alerts = report.alerts.map(
    ({ severity, message: text }): VerdictLine =>
      severity === "error" ? { tone: "bad", label: "Error", text } : { tone: "warn", label: "Warning", text },
  );
  const line = (verdict: Verdict | undefined, guessed: boolean, who: Side): VerdictLine[] => {
    if (!verdict) return [];
    const [tone, label, words] = [
      TONES[verdict],
      verdictLabel(verdict, guessed),
      fares(verdict, guessed, who),
    ];
    if (alerts.length === 0) return [{ tone, label, text: `The ${words}` }];
    return [{ tone: tone === "good" ? "note" : tone, label, text: `By their types alone, the ${words}` }];
  };
  const forth = line(report.verdict, report.guessed, "reader");
  if (!report.reader) return alerts.length > 0 ? alerts : forth;
  return [...alerts, ...forth, ...line(report.reverseVerdict, report.reverseGuessed, "writer")];
}

/** Advice that holds whichever schema is newer is given once. */
function adviceSentences(advice: Advice[]): string[] {
  const distinct = new Set(advice.map(({ message }) => message));
  return distinct.size === 1
    ? [...distinct]
    : advice.map(({ newer, message }) => `If the ${newer} is newer: ${message}`);
}

export function rollout({ model }: Context): TemplateResult {
  const { report, case: input } = model;
  const newer = select<Side>(
    "Which schema is newer?",
    { "": "Not set", reader: "Reader is newer", writer: "Writer is newer" },
    input.newer,
    (newer) => {
      model.hasChosenNewer = true;
      model.edit({ newer });
    },
  );
  return html`<div class="advice result">${adviceSentences(report?.advice ?? []).map((sentence) => html`<p>${sentence}</p>`)}</div>
    ${report?.reader ? html`<label class="newer">Which is newer? ${newer}</label>` : nothing}`;
}

export function verdictBar(context: Context): TemplateResult {
  const { model } = context;
  const { report, case: input } = model;
  const lines = report && input.writer.trim() ? verdictLines(report) : [];
  const line = ({ tone, label, text }: VerdictLine, index: number) =>
    html`<p class=${index === 0 ? "main" : ""}>${sign(tone, label)}${text}</p>`;
  const prompt = () => {
    if (!report) return model.failure ? "No verdict" : "Loading the engine…";
    if (!input.writer.trim())
      return invitation(context, "writer", "Paste a writer schema to begin") || "No verdict";
    if (lines.length === 0) return "No verdict";
    return report.verdict && !report.reader
      ? invitation(context, "reader", "Paste a reader schema to check a change")
      : "";
  };
  return html`<div class="verdict ${lines[0]?.tone ?? ""}">
    <div class="verdicts result" role="status">${lines.map(line)}${prompt() ? html`<p>${prompt()}</p>` : nothing}</div>
    ${rollout(context)}
  </div>`;
}
