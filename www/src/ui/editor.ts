// A CodeMirror editor for JSON, IDL or bytes, with the engine's problems underlined.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import type { Diagnostic } from "@codemirror/lint";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Completion, Problem, Syntax } from "../../wasm/full.js";
import { onFilesDropped } from "./browser.js";
import { jsonColours } from "./colours.js";
import { fetched } from "./missing-parts.js";
import { unmarked } from "./widgets.js";

export interface Edit {
  /** The editor's label. */
  editor: string;
  /** Most of the old text went at once, as on pasting over it. */
  isReplaced?: boolean;
  /** It is one more keystroke, with no pause since the last. */
  continues?: boolean;
}

export interface EditorOptions {
  label: string;
  root: ShadowRoot;
  hint?: string;
  readOnly?: boolean;
  plain?: boolean;
  /** Undoing is left to whoever owns the text. */
  sharesHistory?: boolean;
  changed?: (text: string, edit: Edit) => void;
  /** The pointer or the cursor is at this offset, or has left. */
  pointed?: (offset: number | undefined) => void;
  complete?: (before: string) => Promise<Completion[]>;
  dropped?: (files: File[]) => void;
}

interface Span {
  from: number;
  to: number;
}

/** Characters that look like nothing, or like a space, but are not. */
const INVISIBLE = /[^\P{C}\t\r\n]|[\u00a0\u202f]/gu;
const TYPING_PAUSE_MS = 700;
const undoHistory = new Compartment();
const colouring = new Compartment();
const light = StateEffect.define<Span[]>();
const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const spans = effects.find((effect) => effect.is(light))?.value as Span[] | undefined;
    return spans
      ? Decoration.set(
          spans.map(({ from, to }) => Decoration.mark({ class: "lit" }).range(from, to)),
          true,
        )
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function difference(old: string, text: string): Span & { insert: string } {
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (end < most - start && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export class Editor {
  readonly dom: HTMLElement;
  readonly #view: EditorView;
  readonly #reformatted: () => void;
  #text = "";
  #lastKeystroke = -Infinity;
  #problems: Problem[] = [];
  #isLit = false;
  #isSetting = false;
  #language: Exclude<Syntax, "protocol"> = "json";

  constructor({
    label,
    root,
    hint = "",
    readOnly = false,
    plain,
    sharesHistory,
    changed,
    pointed,
    complete,
    dropped,
  }: EditorOptions) {
    const extensions = [
      // With any other setting a CRLF would become LF, and text must come back exactly as it was given.
      EditorState.lineSeparator.of("\n"),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.lineWrapping,
      lineNumbers(),
      undoHistory.of(readOnly || sharesHistory ? [] : [history(), keymap.of(historyKeymap)]),
      highlightSpecialChars({ specialChars: INVISIBLE }),
      placeholder(readOnly ? "" : hint),
      keymap.of(defaultKeymap),
      colouring.of(plain ? [] : jsonColours),
      lit,
      EditorView.updateListener.of(({ changes, docChanged, selectionSet, state, transactions, view }) => {
        if (this.#isSetting) return;
        if (docChanged) {
          this.#text = state.doc.toString();
          let removed = 0;
          changes.iterChangedRanges((from, to) => {
            removed += to - from;
          });
          const isReplaced = removed * 2 > changes.length;
          const continues = this.#continuesTyping(transactions) && !isReplaced;
          changed?.(this.#text, { editor: label, isReplaced, continues });
        } else if (selectionSet && view.hasFocus) pointed?.(state.selection.main.head);
      }),
      EditorView.domEventHandlers({
        mousemove: (event, view) => void pointed?.(view.posAtCoords(event) ?? undefined),
        mouseleave: () => void pointed?.(undefined),
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.#view = new EditorView({ extensions, root });
    this.#reformatted = () => changed?.(this.#text, { editor: label });
    this.dom = this.#view.dom;
    if (dropped && !readOnly) onFilesDropped(this.dom, dropped);
    if (complete && !readOnly)
      this.dom.addEventListener("focusin", () => void this.#addCompletion(complete), { once: true });
  }

  #continuesTyping(transactions: readonly Transaction[]): boolean {
    const isKeystroke = transactions.some(
      (each) => each.isUserEvent("input.type") || each.isUserEvent("delete"),
    );
    const last = this.#lastKeystroke;
    this.#lastKeystroke = isKeystroke ? performance.now() : -Infinity;
    return isKeystroke && this.#lastKeystroke - last < TYPING_PAUSE_MS;
  }

  /** Loaded on first focus, to keep it out of the first download. */
  async #addCompletion(complete: NonNullable<EditorOptions["complete"]>): Promise<void> {
    const part = await fetched(import("./completion.js"));
    if (part) this.#view.dispatch({ effects: StateEffect.appendConfig.of(part.completion(complete)) });
  }

  /** IDL's colours are loaded with the first text that needs them. */
  async colourAs(syntax: Syntax | undefined): Promise<void> {
    const language = syntax === "protocol" ? "json" : syntax;
    if (!language || this.#language === language) return;
    this.#language = language;
    const { COLOURS } = (await fetched(import("./idl-colours.js"))) ?? {};
    const colours = this.#language === "json" ? jsonColours : (COLOURS?.[this.#language] ?? []);
    this.#view.dispatch({ effects: colouring.reconfigure(colours) });
  }

  get text(): string {
    return this.#text;
  }

  /** Replaces only what differs, so the scroll position stays. With the focus here, the cursor goes to the change. */
  set text(text: string) {
    const old = this.#text;
    if (text === old) return;
    const [changes, isFirst] = [difference(old, text), old === "" && !this.dom.isConnected];
    const selection = this.#view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
    [this.#text, this.#isSetting] = [text, true];
    this.#view.dispatch({
      changes,
      selection,
      annotations: isFirst ? Transaction.addToHistory.of(false) : isolateHistory.of("full"),
    });
    this.#isSetting = false;
    if (selection) this.#reveal(selection.anchor);
  }

  /** The same text in another layout, which counts as edited and not as replaced. */
  reformat(text: string): void {
    this.text = text;
    this.#reformatted();
  }

  /** Shows another document: Ctrl+Z does not lead back to the one before. */
  startOver(text: string): void {
    const kept = undoHistory.get(this.#view.state) ?? [];
    this.#view.dispatch({ effects: undoHistory.reconfigure([]) });
    this.showProblems([]);
    this.text = text;
    this.#view.dispatch({ effects: undoHistory.reconfigure(kept), selection: { anchor: 0 } });
  }

  #clamped({ from, to }: Span): Span {
    return { from: Math.min(from, this.#text.length), to: Math.min(to, this.#text.length) };
  }

  showProblems(problems: Problem[]): void {
    if (problems.length + this.#problems.length === 0) return;
    this.#problems = problems;
    // A fix's offsets hold only for the text that it was made for.
    const text = this.#text;
    const diagnostics = problems.slice(0, 200).map(
      ({ range, severity, message, fix }): Diagnostic => ({
        ...this.#clamped(range ?? { from: 0, to: 0 }),
        severity,
        message: unmarked(message),
        actions:
          fix && !this.#view.state.readOnly
            ? [{ name: fix.title, apply: () => text === this.#text && this.apply(fix.edits) }]
            : [],
      }),
    );
    // Loaded with the first mistake, to keep it out of the first download.
    void fetched(import("@codemirror/lint")).then((lint) => {
      const isCurrent = problems === this.#problems && (text === this.#text || problems.length === 0);
      if (lint && isCurrent) this.#view.dispatch(lint.setDiagnostics(this.#view.state, diagnostics));
    });
  }

  apply(edits: NonNullable<Problem["fix"]>["edits"]): void {
    this.#view.dispatch({ changes: edits, annotations: isolateHistory.of("full") });
  }

  light(spans: Span[], reveal: boolean): void {
    if (spans.length === 0 && !this.#isLit) return;
    const shown = spans.map((span) => this.#clamped(span)).filter(({ from, to }) => from < to);
    this.#isLit = shown.length > 0;
    this.#view.dispatch({ effects: light.of(shown) });
    if (reveal && shown[0]) this.#reveal(shown[0].from);
  }

  select(span: Span, focus = false): void {
    const { from, to } = this.#clamped(span);
    this.#view.dispatch({ selection: { anchor: from, head: to } });
    this.light([span], true);
    if (focus) this.#view.focus();
  }

  /** Scrolls the editor alone. CodeMirror's own way would scroll the host page too. */
  #reveal(offset: number, tries = 3): void {
    const { top, height } = this.#view.lineBlockAt(Math.min(offset, this.#view.state.doc.length));
    const { scrollTop, clientHeight } = this.#view.scrollDOM;
    if (top >= scrollTop && top + Math.min(height, clientHeight) <= scrollTop + clientHeight) return;
    this.#view.scrollDOM.scrollTop = top - clientHeight / 3;
    // The heights of lines far away are only estimates until they are drawn.
    if (tries > 0) requestAnimationFrame(() => requestAnimationFrame(() => this.#reveal(offset, tries - 1)));
  }

  destroy(): void {
    this.#view.destroy();
  }
}
