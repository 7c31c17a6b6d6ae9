// The Registry view's state. The workspace itself is in the worker; this holds the answers on screen.
import type { Action, Outcome } from "../../wasm/full.js";
import type { Workspace } from "../library/workspace.js";
import { warnBeforeLeaving } from "../ui/browser.js";
import type { Shell } from "../ui/shell.js";
import { messageOf, type Tone } from "../ui/widgets.js";
import { call } from "../worker/client.js";
import type { Listed, Origin, Query } from "../worker/workspaces.js";
import { EXAMPLE } from "./example.js";

/** Who the log names when no name is given. */
export const ANONYMOUS = "anonymous";

export interface Answer<T> {
  value?: T;
  failure?: string;
  /** The value is for an earlier question, or an earlier state of the workspace. */
  isStale: boolean;
}

interface Slot extends Answer<unknown> {
  question?: string;
  isWaiting?: boolean;
}

/**
 * This tab's own value, or for a new tab the latest of any. Only conveniences are kept here, so it does not
 * matter if the browser refuses.
 */
export function remembered(key: string, value?: string): string | undefined {
  try {
    const [storages, item] = [[sessionStorage, localStorage], `avro-playground ${key}`];
    if (value !== undefined && value !== sessionStorage.getItem(item))
      for (const storage of storages) storage.setItem(item, value);
    return sessionStorage.getItem(item) ?? localStorage.getItem(item) ?? undefined;
  } catch {
    return value;
  }
}

export class Model {
  readonly root: ShadowRoot;
  readonly shell: Shell;
  shelf: Listed[] = [];
  id = remembered("workspace") ?? "";
  who = remembered("name") ?? "";
  said: { tone: Tone; text: string; notes: string[] } | undefined;
  readonly #draw: () => void;
  readonly #otherTabs = new BroadcastChannel("avro-playground workspaces");
  readonly #slots = new Map<string, Slot>();
  #refreshing = Promise.resolve();
  #generation = 0;
  #isDrawDue = false;

  constructor(root: ShadowRoot, shell: Shell, draw: () => void) {
    this.root = root;
    this.shell = shell;
    this.#draw = draw;
    this.#otherTabs.onmessage = () => this.attempt(() => this.refresh());
    warnBeforeLeaving(() => this.shelf.some(({ unsaved }) => unsaved));
  }

  get current() {
    return this.shelf.find(({ id }) => id === this.id);
  }

  get signature() {
    return { who: this.who.trim() || ANONYMOUS };
  }

  redraw(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  /** Changes some state of a panel, and draws again. */
  set<T extends object>(state: T, change: Partial<T>): void {
    Object.assign(state, change);
    this.redraw();
  }

  setName(who: string): void {
    this.set<Model>(this, { who });
    remembered("name", who);
  }

  say(tone: Tone, text: string, notes: string[] = []): void {
    this.set<Model>(this, { said: { tone, text, notes } });
  }

  async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      this.say("bad", messageOf(error));
      return undefined;
    }
  }

  /** One at a time, or an earlier list could arrive last and put another workspace on show. */
  refresh(wanted?: string): Promise<void> {
    const refreshed = this.#refreshing.then(() => this.#refresh(wanted));
    this.#refreshing = refreshed.catch(() => {});
    return refreshed;
  }

  async #refresh(wanted: string | undefined): Promise<void> {
    this.shelf = await call("listWorkspaces", { name: "Example", actions: EXAMPLE }, this.id);
    const id =
      [wanted, this.id].find((id) => this.shelf.some((entry) => entry.id === id)) ?? this.shelf[0]?.id ?? "";
    if (id !== this.id) this.#slots.clear();
    if (this.id && id !== this.id && wanted === undefined)
      this.say("warn", "The workspace that you had open was deleted in another tab, so this is another one.");
    this.id = remembered("workspace", id) ?? id;
    this.#generation++;
    this.redraw();
  }

  async #changed(id?: string): Promise<void> {
    this.#otherTabs.postMessage(null);
    await this.refresh(id);
  }

  async add(name: string, origin: Origin): Promise<Outcome[]> {
    await this.#refreshing;
    const { id, outcomes } = await call("addWorkspace", name, origin);
    await this.#changed(id);
    return outcomes;
  }

  async remove(): Promise<void> {
    await call("removeWorkspace", this.id);
    await this.#changed("");
  }

  /** Stores the workspace under that name. */
  async keep(name: string): Promise<void> {
    await call("keepWorkspace", this.id, name);
    await this.#changed();
  }

  async change(action: Action, { who = this.signature.who, why = "" } = {}): Promise<Outcome> {
    const outcome = await call("changeWorkspace", this.id, action, { who, why });
    await this.#changed();
    this.tell(outcome);
    return outcome;
  }

  tell({ refused, skipped, harmful, message, notes }: Outcome, remark = ""): void {
    const isBad = refused || skipped + harmful > 0;
    this.say(isBad ? "bad" : notes.length > 0 ? "warn" : "good", `${message} ${remark}`.trim(), notes);
  }

  /** Like `change`, but shows a refusal instead of throwing it. */
  act(...args: Parameters<Model["change"]>): Promise<Outcome | undefined> {
    return this.attempt(() => this.change(...args));
  }

  ask<Q extends Query>(
    query: Q,
    ...args: Parameters<Workspace[Q]>
  ): Promise<Awaited<ReturnType<Workspace[Q]>>> {
    return call("askWorkspace", this.id, query, args) as Promise<Awaited<ReturnType<Workspace[Q]>>>;
  }

  /** The latest answer for one place on screen. Asks again when the question or the workspace has changed. */
  watch<Q extends Query>(
    place: string,
    query: Q,
    ...args: Parameters<Workspace[Q]>
  ): Answer<Awaited<ReturnType<Workspace[Q]>>> {
    const slot = this.#slots.get(place) ?? { isStale: true };
    const question = JSON.stringify([this.#generation, args]);
    this.#slots.set(place, slot);
    slot.isStale = slot.question !== question;
    if (slot.isStale && !slot.isWaiting) {
      slot.isWaiting = true;
      const settle = (value: unknown, failure?: string) =>
        this.set(slot, { value, failure, question, isWaiting: false });
      this.ask(query, ...args).then(settle, (error: unknown) => settle(undefined, messageOf(error)));
    }
    return slot as Answer<Awaited<ReturnType<Workspace[Q]>>>;
  }
}
