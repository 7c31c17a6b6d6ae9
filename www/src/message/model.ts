// The Message view's state: the case, the engine's report on it, and whatever the user has asked to see more of.
import type { Case, Evaluation, Focus, Pointer, Summary } from "../../wasm/full.js";
import type { Edit } from "../ui/editor.js";
import { messageOf, type Tone } from "../ui/widgets.js";
import type { Question } from "../worker/evaluations.js";
import { Session } from "../worker/session.js";
import { newWork, type State, type Step, UndoHistory } from "./undo-history.js";

const FINDINGS_AT_ONCE = 50;
/** An answer slower than this gets the old one greyed out, so that it does not look current. */
const SLOW_MS = 120;

export type Answer<Q extends Question> = { value?: ReturnType<Evaluation[Q]>; failure?: string };

export interface Listeners {
  /** The user changed the case. */
  edited: () => void;
  reported: (report: Summary | undefined) => void;
  focused: (focus: Focus | undefined, pointer: Pointer | undefined) => void;
  redraw: () => void;
}

export class Model {
  readonly session = new Session(() => this.#evaluate());
  case: Case = { writer: "" };
  work = newWork();
  history = new UndoHistory();
  report: Summary | undefined;
  failure: string | undefined;
  /** Whether the report is for an earlier case, and for long enough to show it. */
  isStale = false;
  isSlow = false;
  /** What has just happened to the case, unless the user did it by typing. */
  said: string | undefined;
  /** The finding that a case's record was loaded to show. */
  shown: { case: Case; finding: number; message: string; tone: Tone } | undefined;
  /** Whether the user said which schema is newer, rather than the example or link that the case came from. */
  hasChosenNewer = false;
  readonly #on: Listeners;
  #findings = FINDINGS_AT_ONCE;
  #answers = new Map<string, Answer<Question>>();
  #pointer: Pointer | undefined;
  #isPointing = false;
  #slowTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(listeners: Listeners) {
    this.#on = listeners;
  }

  get state(): State {
    return { case: this.case, work: this.work };
  }

  #show(state: State, said?: string): void {
    Object.assign(this, state, { said });
    void this.#evaluate();
  }

  /** Starts afresh, with nothing to undo. */
  load(input: Case, work = newWork()): void {
    [this.history, this.hasChosenNewer] = [new UndoHistory(), false];
    this.#show({ case: input, work });
  }

  #take(step: Step, state: State, { joins = false, isSaid = false } = {}): void {
    this.history.record(step, this.state, state.case, joins);
    this.#show(state, isSaid ? step.said : undefined);
    this.#on.edited();
  }

  #with(change: Partial<Case>): State {
    return { case: { ...this.case, ...change }, work: this.work };
  }

  /** Another case takes this one's place. */
  open(said: string, state: State, isSaid = true): void {
    this.hasChosenNewer = false;
    this.#take({ said }, state, { isSaid });
  }

  /** Changes only which part of the case is on show, which is nothing to undo. */
  look(change: Pick<Case, "source" | "message" | "output">): void {
    this.#show(this.#with(change));
    this.#on.edited();
  }

  /** A choice made with a control. Several in a row with the same one are one step. */
  edit(change: Partial<Case>): void {
    const origin = Object.keys(change).join();
    const joins = this.history.next("undo")?.origin === origin;
    this.#take({ said: "Changed an option.", origin }, this.#with(change), { joins });
  }

  typed({ editor, continues = false }: Edit, change: Partial<Case>): void {
    const joins = continues && this.history.next("undo")?.origin === editor;
    const said = `Edited the ${editor.toLowerCase()}.`;
    this.#take({ said, origin: editor }, this.#with(change), { joins });
  }

  /** A change that a button makes to the user's text, and so is announced. */
  act(said: string, change: Partial<Case>): void {
    this.#take({ said }, this.#with(change), { isSaid: true });
  }

  /** Like `act`, but joins an action that has just been announced, so that one Undo takes back both. */
  followUp(said: string, change: Partial<Case>): void {
    const joins = this.said !== undefined && this.said === this.history.next("undo")?.said;
    this.#take({ said: joins ? `${this.said} ${said}` : said }, this.#with(change), { joins, isSaid: true });
  }

  /** Says what it took back or did again, unless that was typed in `editor`, where the user is looking. */
  move(direction: "undo" | "redo", editor?: string): void {
    const step = this.history.move(direction, this.state);
    if (!step) return;
    const said = `${direction === "undo" ? "Undone" : "Redone"}: ${step.said}`;
    this.#show(step.state, editor && editor === step.origin ? undefined : said);
    this.#on.edited();
  }

  dismiss(): void {
    this.said = undefined;
    this.#on.redraw();
  }

  showMoreFindings(): void {
    this.#findings += 2 * FINDINGS_AT_ONCE;
    void this.#evaluate();
  }

  /** Runs an action of the user's, and shows why if it fails. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.failure = messageOf(error);
      this.#on.redraw();
    }
  }

  async #evaluate(): Promise<void> {
    const input = this.case;
    this.isStale = true;
    this.#slowTimer ??= setTimeout(() => {
      this.isSlow = true;
      this.#on.redraw();
    }, SLOW_MS);
    this.#on.redraw();
    const outcome = await this.session.evaluate(input, this.#findings).then(
      (report) => report && { report, failure: undefined },
      (error: unknown) => ({ report: undefined, failure: messageOf(error) }),
    );
    if (!outcome || input !== this.case) return;
    this.#slowTimer = void clearTimeout(this.#slowTimer);
    Object.assign(this, outcome, { isStale: false, isSlow: false });
    [this.#answers, this.#pointer] = [new Map(), undefined];
    this.#on.reported(this.report);
    this.#on.redraw();
  }

  /** What the engine says to a costly question about the current report. Empty until the answer arrives. */
  answer<Q extends Question>(question: Q, ...args: Parameters<Evaluation[Q]>): Answer<Q> {
    const [key, answers] = [JSON.stringify([question, args]), this.#answers];
    if (!answers.has(key) && !this.isStale) {
      answers.set(key, {});
      void this.session
        .ask(question, ...args)
        .then(
          (value) => answers.set(key, { value }),
          (error: unknown) => answers.set(key, { failure: messageOf(error) }),
        )
        .then(() => this.#on.redraw());
    }
    return (answers.get(key) ?? {}) as Answer<Q>;
  }

  /** Asks what goes with the thing pointed at. While one answer is on its way, only the latest pointer waits. */
  async point(pointer: Pointer | undefined): Promise<void> {
    if (this.isStale || (pointer?.at === this.#pointer?.at && pointer?.target === this.#pointer?.target))
      return;
    this.#pointer = pointer;
    if (this.#isPointing) return;
    this.#isPointing = true;
    for (let asked: Pointer | undefined | null = null; asked !== this.#pointer; ) {
      asked = this.#pointer;
      const focus = asked && (await this.session.ask("focus", asked).catch(() => undefined));
      if (asked === this.#pointer && !this.isStale) this.#on.focused(focus, asked);
    }
    this.#isPointing = false;
  }
}
