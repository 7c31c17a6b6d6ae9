// Keeps each view's latest evaluation, so that the view can ask for more of it later.
import type { Case, Evaluation, Summary } from "../../wasm/full.js";
import type * as small from "../../wasm/small.js";
import { forEngine } from "../library/case.js";
import { anyEngine, type Engine, fullEngine } from "./engines.js";

/** From this many characters, fetching the faster engine pays for itself. */
const LARGE = 300_000;

export type Question = Exclude<keyof Evaluation, "free" | symbol>;

export interface Evaluated {
  report: Summary;
  /** Whether the full engine would add to it, such as a quick fix. */
  lacksExtras: boolean;
}

const held = new Map<number, { input: Case; engine: Engine; evaluation: small.Evaluation }>();

export function release(view: number): void {
  held.get(view)?.evaluation.free();
  held.delete(view);
}

function hold(view: number, input: Case, engine: Engine): small.Evaluation {
  release(view);
  const evaluation = new engine.Evaluation(input);
  held.set(view, { input, engine, evaluation });
  return evaluation;
}

export async function evaluate(view: number, given: Case, findings: number): Promise<Evaluated> {
  const input = forEngine(given);
  const size = [input.writer, input.reader, input.record, input.bytes].reduce(
    (sum, text) => sum + (text?.length ?? 0),
    0,
  );
  const engine = await (size > LARGE ? fullEngine().catch(anyEngine) : anyEngine());
  const [report, shortfall] = [hold(view, input, engine).summary(findings), engine.takeShortfall()];
  if (shortfall !== "answer") return { report, lacksExtras: shortfall === "extras" };
  release(view);
  await loadFullEngine();
  return evaluate(view, given, findings);
}

export async function loadFullEngine(): Promise<void> {
  await fullEngine();
}

/** Answers `undefined` if this worker has no evaluation for the view, as after a restart. */
export async function ask(
  view: number,
  question: Question,
  args: unknown[],
): Promise<{ answer: unknown } | undefined> {
  const current = held.get(view);
  if (!current) return undefined;
  const evaluation = current.evaluation as Evaluation;
  if (question in evaluation) {
    const answer: unknown = Reflect.apply(evaluation[question], evaluation, args);
    if (current.engine.takeShortfall() !== "answer") return { answer };
  }
  const engine = await fullEngine();
  if (held.get(view) === current) hold(view, current.input, engine);
  return ask(view, question, args);
}

export async function formatJson(text: string): Promise<string | undefined> {
  return (await anyEngine()).formatJson(text);
}
