// Keeps the case in the address bar. Typing rewrites the current history entry; opening anything else adds
// one, so Back always returns to what the user had.
import type { Case } from "../../wasm/full.js";
import { caseInUse, sourceOf } from "../library/case.js";
import { tagOf } from "../library/fragment.js";
import { fromLink } from "../library/links.js";
import { siteAddress } from "../ui/browser.js";
import { call } from "../worker/client.js";

const SETTLE_MS = 300;
/** Browsers refuse addresses not much longer than this. */
const LONGEST_LINK = 1_000_000;
const UNSAVED = "avro-playground unsaved";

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

export class CaseHistory {
  /** Each entry's latest case. The address lags a moment behind, and holds neither a very large one nor hidden text. */
  readonly #cases = new Map<string, Case>();
  readonly #unsaved = new Set<string>();
  readonly #tooLarge = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener("beforeunload", (event) => this.#tooLarge.size > 0 && event.preventDefault());
    addEventListener("pagehide", () => {
      const small = [...this.#unsaved].filter((entry) => !this.#tooLarge.has(entry));
      // The newest go first, in case the room runs out.
      for (const entry of small.reverse())
        sessionStorage.setItem(`${UNSAVED} ${entry}`, JSON.stringify(this.#cases.get(entry)));
    });
  }

  /** Whether the current entry has been shown before, as after Back, and is not a link that has just been opened. */
  get isVisited(): boolean {
    return Boolean(history.state?.entry);
  }

  /** Names the current history entry, in a way that survives a reload. */
  #entry(): string {
    if (!history.state?.entry)
      history.replaceState({ entry: crypto.getRandomValues(new Uint32Array(2)).join() }, "");
    return history.state.entry;
  }

  #takeUnsaved(entry: string): Case | undefined {
    try {
      const stored = sessionStorage.getItem(`${UNSAVED} ${entry}`);
      sessionStorage.removeItem(`${UNSAVED} ${entry}`);
      return stored ? JSON.parse(stored) : undefined;
    } catch {
      return undefined; // Storage is turned off.
    }
  }

  /** The current entry's case, or nothing if it has none. Throws if its link cannot be opened. */
  async current(): Promise<Case | undefined> {
    const entry = this.#entry();
    const rescued = this.#takeUnsaved(entry);
    const known = this.#cases.get(entry) ?? rescued;
    if (known && (rescued || this.#unsaved.has(entry))) this.update(known);
    if (known || location.hash.length <= 1 || tagOf(location.hash) === "workspace-") return known;
    const linked = await fromLink(location.href);
    if (hasHiddenText(linked) && this.#entry() === entry) this.update(linked);
    return linked;
  }

  update(input: Case): void {
    const entry = this.#entry();
    this.#cases.set(entry, input);
    this.#unsaved.add(entry);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#save(entry, input), SETTLE_MS);
  }

  /** Starts a new entry. */
  push(input: Case | undefined, search: string): void {
    history.pushState(null, "", siteAddress() + search);
    if (input) this.update(input);
  }

  async #save(entry: string, input: Case): Promise<void> {
    const link = await call("toLink", shared(input), "").catch(() => undefined);
    if (this.#entry() !== entry || this.#cases.get(entry) !== input) return;
    const fits = link !== undefined && link.length <= LONGEST_LINK;
    history.replaceState(history.state, "", siteAddress() + location.search + (fits ? link : ""));
    if (fits && !hasHiddenText(input)) this.#unsaved.delete(entry);
    this.#tooLarge[fits ? "delete" : "add"](entry);
  }
}
