// One view's conversation with the worker: only its latest case is evaluated, and stale replies are dropped.
import type { Case, Evaluation, Summary } from "../../wasm/full.js";
import { call } from "./client.js";
import type { Question } from "./evaluations.js";

let lastView = 0;

export class Session {
  readonly #view = ++lastView;
  readonly #again: () => unknown;
  #latest: { input: Case; findings: number } = { input: { writer: "" }, findings: 0 };
  #queue: Promise<unknown> = Promise.resolve();

  /** `again` is called once the full engine is here, if that would add to the latest report. */
  constructor(again: () => unknown) {
    this.#again = again;
  }

  /** Resolves to `undefined` if another case has come along in the meantime. */
  evaluate(input: Case, findings: number): Promise<Summary | undefined> {
    const mine = { input, findings };
    this.#latest = mine;
    const result = this.#queue.then(async () => {
      const reply = this.#latest === mine ? await call("evaluate", this.#view, input, findings) : undefined;
      if (reply?.lacksExtras)
        call("loadFullEngine").then(
          () => this.#latest === mine && this.#again(),
          () => {},
        );
      return this.#latest === mine ? reply?.report : undefined;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Asks about the latest case. */
  async ask<Q extends Question>(
    question: Q,
    ...args: Parameters<Evaluation[Q]>
  ): Promise<ReturnType<Evaluation[Q]>> {
    await this.#queue;
    let reply = await call("ask", this.#view, question, args);
    if (!reply) {
      await call("evaluate", this.#view, this.#latest.input, this.#latest.findings);
      reply = await call("ask", this.#view, question, args);
    }
    return reply?.answer as ReturnType<Evaluation[Q]>;
  }

  release(): void {
    call("release", this.#view).catch(() => {});
  }
}
