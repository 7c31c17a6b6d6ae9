// The Message view's state: the case, the engine's report on it, and whatever the user has asked to see more of.
import type { Case, Evaluation, Focus, Pointer, Summary } from "../../wasm/full.js";
import { messageOf, type Tone } from "../ui/widgets.js";
import type { Question } from "../worker/evaluations.js";
import { Session } from "../worker/session.js";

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
  report: Summary | undefined;
  failure: string | undefined;
  /** Whether the report is for an earlier case, and for long enough to show it. */
  isStale = false;
  isSlow = false;
  /** The last edit made by a button, while it can still be undone. */
  lastAction: { said: string; before: Case } | undefined;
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

  load(input: Case): void {
    this.case = input;
    this.lastAction = undefined;
    void this.#evaluate();
  }

  edit(change: Partial<Case>): void {
    this.load({ ...this.case, ...change });
    this.#on.edited();
  }

  /** An edit that replaces the user's text, and so can be undone. */
  act(said: string, change: Partial<Case>): void {
    const before = this.case;
    this.edit(change);
    this.lastAction = { said, before };
    this.#on.redraw();
  }

  /** Like `act`, but joins any action that can still be undone, so that one Undo takes back both. */
  followUp(said: string, change: Partial<Case>): void {
    const first = this.lastAction;
    this.act(said, change);
    if (first) this.lastAction = { said: `${first.said} ${said}`, before: first.before };
  }

  undo(): void {
    if (!this.lastAction) return;
    this.load(this.lastAction.before);
    this.#on.edited();
  }

  dismiss(): void {
    this.lastAction = undefined;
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
