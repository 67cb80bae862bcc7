// The file's text. It shows the store's text, problems and selection, and gives back what is typed.

import "./source.css";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { usePreferences } from "../frame/preferences";
import { asEdited } from "../store/lineEndings";
import { findFile, useEditor, type OpenFile } from "../store/store";
import { findThing } from "../store/things";
import { highlightSpans } from "./decorations";
import { fromStore, sourceExtensions } from "./extensions";

/** Replaces only the part that differs, so that the cursor and the scroll position stay. */
function showText(view: EditorView, text: string) {
  const shown = view.state.doc.toString();
  if (shown === text) {
    return;
  }
  const shorter = Math.min(shown.length, text.length);
  let from = 0;
  while (from < shorter && shown[from] === text[from]) {
    ++from;
  }
  let tail = 0;
  while (tail < shorter - from && shown.at(-1 - tail) === text.at(-1 - tail)) {
    ++tail;
  }
  const insert = text.slice(from, text.length - tail);
  view.dispatch({
    changes: { from, to: shown.length - tail, insert },
    // After an undo in the source, the cursor goes to what it changed.
    ...(view.hasFocus && { selection: { anchor: from + insert.length }, scrollIntoView: true }),
    annotations: fromStore.of(true),
  });
}

function showProblems(view: EditorView, { problems }: OpenFile) {
  const within = (offset: number) => Math.min(offset, view.state.doc.length);
  const diagnostics = problems.flatMap(({ span, severity, message, code }) =>
    span ? [{ from: within(span.from), to: within(span.to), severity, message, source: code }] : [],
  );
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function showSelection(view: EditorView, { reading, selection }: OpenFile, scrolls: boolean) {
  const spans = selection.flatMap(
    (path) => (reading && findThing(reading.outline, path)?.thing.span) ?? [],
  );
  const scroll =
    scrolls && spans[0] && EditorView.scrollIntoView(spans[0].from, { y: "nearest", yMargin: 120 });
  view.dispatch({ effects: [highlightSpans.of(spans), ...(scroll ? [scroll] : [])] });
}

/** Brings the view up to date with a file. `old` is the file as the view last showed it. */
function follow(view: EditorView, open: OpenFile, old: OpenFile | undefined) {
  if (open.text !== old?.text) {
    showText(view, asEdited(open.text));
  }
  // Spans are only right for the text that they were made from.
  if (open.checked === open.text && open.problems !== old?.problems) {
    showProblems(view, open);
  }
  if (open.reading?.text === open.text && open.selection !== old?.selection) {
    showSelection(view, open, !view.hasFocus);
  }
}

export function SourcePane({ file }: { file: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: asEdited(findFile(file)?.text ?? ""),
      extensions: sourceExtensions(file),
    });
    let shown: OpenFile | undefined;
    function update() {
      const open = findFile(file);
      if (open && open !== shown && view.dom.isConnected) {
        follow(view, open, shown);
        shown = open;
      }
    }
    update();
    // Typing changes the store in the middle of an update of the view, when that can't be changed.
    const unsubscribe = useEditor.subscribe(() => queueMicrotask(update));
    return () => {
      unsubscribe();
      view.destroy();
    };
  }, [file]);
  return <div ref={parent} className="source" />;
}

/** Opens the source at a place in the active file. Both numbers count from 1. */
export function showLine(line: number, column: number): void {
  flushSync(() => usePreferences.setState({ source: true }));
  const pane = document.querySelector<HTMLElement>(".source");
  const view = pane && EditorView.findFromDOM(pane);
  if (view) {
    const { from, to } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
    view.dispatch({
      selection: { anchor: Math.min(from + Math.max(column - 1, 0), to) },
      scrollIntoView: true,
    });
    view.focus();
  }
}
