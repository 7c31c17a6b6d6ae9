// A CodeMirror editor for JSON, IDL or bytes, with the engine's problems underlined.
import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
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
import { unmarked } from "./widgets.js";

export interface EditorOptions {
  label: string;
  root: ShadowRoot;
  hint?: string;
  readOnly?: boolean;
  plain?: boolean;
  /** `isReplaced` says that most of the old text went at once, as on pasting over it. */
  changed?: (text: string, isReplaced: boolean) => void;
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
  readonly #changed: EditorOptions["changed"];
  #text = "";
  /** The text that was there before the last one was set, until the user edits. */
  #displaced: string | undefined;
  #problems: Problem[] = [];
  #isLit = false;
  #isSetting = false;
  #isIdl = false;

  constructor({
    label,
    root,
    hint = "",
    readOnly = false,
    plain,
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
      undoHistory.of(readOnly ? [] : history()),
      highlightSpecialChars({ specialChars: INVISIBLE }),
      placeholder(hint),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      colouring.of(plain ? [] : jsonColours),
      lit,
      EditorView.updateListener.of(({ changes, docChanged, selectionSet, state, view }) => {
        if (this.#isSetting) return;
        if (docChanged) {
          [this.#text, this.#displaced] = [state.doc.toString(), undefined];
          let removed = 0;
          changes.iterChangedRanges((from, to) => {
            removed += to - from;
          });
          changed?.(this.#text, removed * 2 > changes.length);
        } else if (selectionSet && view.hasFocus) pointed?.(state.selection.main.head);
      }),
      EditorView.domEventHandlers({
        mousemove: (event, view) => void pointed?.(view.posAtCoords(event) ?? undefined),
        mouseleave: () => void pointed?.(undefined),
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.#view = new EditorView({ extensions, root });
    this.#changed = changed;
    this.dom = this.#view.dom;
    if (dropped && !readOnly) onFilesDropped(this.dom, dropped);
    if (complete && !readOnly)
      this.dom.addEventListener("focusin", () => void this.#addCompletion(complete), { once: true });
  }

  /** Loaded on first focus, to keep it out of the first download. */
  async #addCompletion(complete: NonNullable<EditorOptions["complete"]>): Promise<void> {
    const { completion } = await import("./completion.js");
    this.#view.dispatch({ effects: StateEffect.appendConfig.of(completion(complete)) });
  }

  /** IDL's colours are loaded with the first text that needs them. */
  async colourAs(syntax: Syntax | undefined): Promise<void> {
    if (!syntax || this.#isIdl === (syntax === "idl")) return;
    this.#isIdl = !this.#isIdl;
    const { idlColours } = await import("./idl-colours.js");
    this.#view.dispatch({ effects: colouring.reconfigure(this.#isIdl ? idlColours : jsonColours) });
  }

  get text(): string {
    return this.#text;
  }

  /** Replaces only what differs, so the scroll position stays and Ctrl+Z takes it back. */
  set text(text: string) {
    const old = this.#text;
    if (text === old) return;
    this.#text = text;
    this.#isSetting = true;
    // Putting a text back shortens the history, so that a further Ctrl+Z goes on backwards.
    const isPutBack = text === this.#displaced && undo(this.#view);
    const isFirst = old === "" && !this.dom.isConnected;
    if (!isPutBack)
      this.#view.dispatch({
        changes: difference(old, text),
        annotations: isFirst ? Transaction.addToHistory.of(false) : isolateHistory.of("full"),
      });
    this.#displaced = isPutBack ? undefined : old;
    this.#isSetting = false;
  }

  /** The same text in another layout, which counts as typed and not as replaced. */
  reformat(text: string): void {
    this.text = text;
    this.#changed?.(text, false);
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
    void import("@codemirror/lint").then(({ setDiagnostics }) => {
      const isCurrent = problems === this.#problems && (text === this.#text || problems.length === 0);
      if (isCurrent) this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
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
