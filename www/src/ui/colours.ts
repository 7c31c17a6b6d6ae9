// Colours text by pattern. Only the lines on screen are looked at, so size does not matter, and comments work.
import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** `kinds` has the kind of token that each group of `pattern` finds. The last group that matched counts. */
export function colours(pattern: RegExp, kinds: string[]): Extension {
  const marks = kinds.map((kind) => Decoration.mark({ class: `token-${kind}` }));
  const decorator = new MatchDecorator({
    regexp: pattern,
    decoration: (match) => marks[match.findLastIndex(Boolean) - 1] ?? null,
  });
  return ViewPlugin.define(
    (view: EditorView) => ({
      marks: decorator.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = decorator.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

export const jsonColours = colours(
  /("(?:[^"\\]|\\.)*")(\s*:)?|(\/\/.*|\/\*.*?(?:\*\/|$))|(-?\d[\d.eE+-]*|\b(?:true|false|null)\b)/g,
  ["string", "key", "comment", "literal"],
);
