// What the source pane draws on the text.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Span } from "../protocol/outline";

export const highlightSpans = StateEffect.define<Span[]>();

const selectedWords = Decoration.mark({ class: "source-selected" });
const selectedLine = Decoration.line({ class: "source-selected" });

function linesOf(doc: Text, { from, to }: Span) {
  const first = doc.lineAt(from).number;
  return Array.from({ length: doc.lineAt(to).number - first + 1 }, (_, index) =>
    doc.line(first + index),
  );
}

/** A thing within one line is marked exactly, and a longer one by whole lines. */
function marksFor(doc: Text, span: Span) {
  const lines = linesOf(doc, span);
  return lines.length === 1
    ? [selectedWords.range(span.from, span.to)]
    : lines.map(({ from }) => selectedLine.range(from));
}

export const highlightedSpans = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const spans = effects.find((effect) => effect.is(highlightSpans))?.value;
    const marked = spans?.filter(({ from, to }) => from < to && to <= newDoc.length);
    return marked
      ? Decoration.set(
          marked.flatMap((span) => marksFor(newDoc, span)),
          true,
        )
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tells the style sheet how far each line is indented, so that it wraps further in than that. */
const indents = EditorView.decorations.of((view) =>
  Decoration.set(
    linesOf(view.state.doc, view.viewport).map(({ from, text }) => {
      const style = `--indent: ${Math.min(text.search(/[^ -]|$/), 24) + 2}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

export const wrapping = [EditorView.lineWrapping, indents];
