// Keeps the case in the address bar. Each history entry names a piece of work, and shows that work's latest case:
// another view's entry shares it, and opening another case starts new work. So Back never brings an older text.
import type { Case } from "../../wasm/full.js";
import { caseInUse, sourceOf } from "../library/case.js";
import { tagOf } from "../library/fragment.js";
import { fromLink } from "../library/links.js";
import { newWork, type State } from "../message/undo-history.js";
import { siteAddress } from "../ui/browser.js";
import { call } from "../worker/client.js";

const SETTLE_MS = 300;
const KEPT = "avro-playground work";
const LAST_SHOWN = "avro-playground last shown";

/** A case as it leaves the tab: only what is in use, and with every option, since links outlive today's defaults. */
export function shared(input: Case): Case {
  return caseInUse({
    ...input,
    source: sourceOf(input),
    input: input.input ?? "auto",
    output: input.output ?? "plain",
  });
}

const hasHiddenText = (input: Case) => Boolean(input[sourceOf(input) === "bytes" ? "record" : "bytes"]);

/** Storage may be full, or turned off. The address then still has all but the last moment's work. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export class CaseHistory {
  /** The latest case of each piece of work, the newest last. An address can be behind, and holds no hidden text. */
  readonly #cases = new Map<string, Case>();
  readonly #tooLarge = new Set<string>();
  readonly #query: () => string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `query` says which view and tab are open. */
  constructor(query: () => string) {
    this.#query = query;
    // Chromium can lose an entry's state in a reload that comes just as the address changes.
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (navigation?.type === "reload" && !this.isVisited)
      history.replaceState({ work: withStorage((storage) => storage.getItem(LAST_SHOWN)) }, "");
    addEventListener("beforeunload", (event) => this.#tooLarge.size > 0 && event.preventDefault());
    // A phone may discard a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && this.#store());
    addEventListener("pagehide", () => this.#store());
  }

  /** The newest go first, in case the room runs out. */
  #store(): void {
    withStorage((storage) => storage.setItem(LAST_SHOWN, history.state?.work ?? ""));
    for (const [work, input] of [...this.#cases].reverse())
      withStorage((storage) => storage.setItem(`${KEPT} ${work}`, JSON.stringify(input)));
  }

  /** Whether the current entry has been shown before, as after Back, and is not a link that has just been opened. */
  get isVisited(): boolean {
    return Boolean(history.state?.work);
  }

  /** The current entry's work, whose name survives a reload. */
  get work(): string {
    if (!this.isVisited) history.replaceState({ work: newWork() }, "");
    return history.state.work;
  }

  /** The current entry's case, or nothing if it has none. Throws if its link cannot be opened. */
  async current(): Promise<Case | undefined> {
    const { work } = this;
    const known: Case | undefined =
      this.#cases.get(work) ?? withStorage((storage) => JSON.parse(storage.getItem(`${KEPT} ${work}`) ?? ""));
    if (known) this.update({ case: known, work });
    if (known || location.hash.length <= 1 || tagOf(location.hash) === "workspace-") return known;
    const linked = await fromLink(location.href);
    if (hasHiddenText(linked) && this.work === work) this.update({ case: linked, work });
    return linked;
  }

  /** The current entry now stands for this. */
  update(state: State): void {
    if (this.work !== state.work) history.replaceState({ work: state.work }, "");
    withStorage((storage) => storage.removeItem(`${KEPT} ${state.work}`));
    this.#cases.delete(state.work);
    this.#cases.set(state.work, state.case);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#save(state), SETTLE_MS);
  }

  /** Starts a new entry. */
  push(state: State, query: string): void {
    history.pushState({ work: state.work }, "", siteAddress() + query);
    this.update(state);
  }

  async #save({ case: input, work }: State): Promise<void> {
    const link = await call("toLink", shared(input), "").catch(() => undefined);
    if (history.state?.work !== work || this.#cases.get(work) !== input) return;
    history.replaceState(history.state, "", siteAddress() + this.#query() + (link ?? ""));
    this.#tooLarge[link ? "delete" : "add"](work);
  }
}
