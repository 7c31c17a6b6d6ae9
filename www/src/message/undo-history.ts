// The one undo history of a case. Each step keeps the whole case, whose unchanged texts the steps share.
import type { Case } from "../../wasm/full.js";
import { textOf } from "../library/case.js";

const MOST_STEPS = 1000;
/** Of the texts that only the history still holds. */
const MOST_CHARACTERS = 128 * 2 ** 20;

export interface State {
  case: Case;
  /** Names a case through all its edits. Opening another case starts another piece of work. */
  work: string;
}

export interface Step {
  /** What the user did, as a sentence. */
  said: string;
  /** The editor or the control that made it. */
  origin?: string;
}

type Kept = Step & { state: State; characters: number };

export const newWork = () => crypto.getRandomValues(new Uint32Array(2)).join();

const textsOf = ({ writer, reader, record, bytes, references = [], readerReferences = [] }: Case) => [
  ...[writer, reader ?? "", record ?? "", bytes ?? ""],
  ...[...references, ...readerReferences].map(textOf),
];

function charactersLost(before: Case, after: Case): number {
  const kept = new Set(textsOf(after));
  return textsOf(before).reduce((sum, text) => sum + (kept.has(text) ? 0 : text.length), 0);
}

export class UndoHistory {
  readonly #stacks: Record<"undo" | "redo", Kept[]> = { undo: [], redo: [] };

  next(direction: "undo" | "redo"): Step | undefined {
    return this.#stacks[direction].at(-1);
  }

  /** With `joins`, the change becomes part of the step before it. */
  record(step: Step, before: State, after: Case, joins: boolean): void {
    const { undo, redo } = this.#stacks;
    const state = (joins && redo.length === 0 && undo.pop()?.state) || before;
    undo.push({ ...step, state, characters: charactersLost(state.case, after) });
    redo.length = 0;
    const characters = () => undo.reduce((sum, kept) => sum + kept.characters, 0);
    while (undo.length > MOST_STEPS || (undo.length > 1 && characters() > MOST_CHARACTERS)) undo.shift();
  }

  /** Takes one step away from `now`, and gives where it leads. */
  move(direction: "undo" | "redo", now: State): (Step & { state: State }) | undefined {
    const step = this.#stacks[direction].pop();
    if (step) this.#stacks[direction === "undo" ? "redo" : "undo"].push({ ...step, state: now });
    return step;
  }
}
