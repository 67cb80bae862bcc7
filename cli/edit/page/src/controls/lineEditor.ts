// The CodeMirror editor that a field becomes while it is typed in.

import { closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { Prec, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

export interface LineEditorOptions {
  parent: HTMLElement;
  text: string;
  label: string;
  /** Where the author clicked. Without it, all of the text is selected. */
  pointer?: { x: number; y: number };
  completion: Extension;
  /** Called once. There is no text after Escape. `byKey` is false if the focus went elsewhere. */
  finish: (text: string | undefined, byKey: boolean) => void;
}

/** A value this short is more often replaced than changed, so a click selects all of it. */
const shortValue = 12;

/** Adds one to a plain number, or takes one away, and keeps its decimals. */
function stepNumber(view: EditorView, step: number): boolean {
  const number = /^-?\d+(?:\.(\d+))?$/.exec(view.state.doc.toString());
  if (number) {
    const insert = (Number(number[0]) + step).toFixed(number[1]?.length ?? 0);
    const selection = { anchor: 0, head: insert.length };
    view.dispatch({ changes: { from: 0, to: number[0].length, insert }, selection });
  }
  return number !== null;
}

let finishLatest: (() => void) | undefined;
let latestHasChanges: (() => boolean) | undefined;

/** Whether a field holds typing that the file doesn't have yet. */
export function hasUnsentTyping(): boolean {
  return latestHasChanges?.() ?? false;
}

/** Makes the field that is being typed in, if there is one, give up its text as if by Enter. */
export function finishTyping(): void {
  finishLatest?.();
}

/** Opens the editor, and returns the function that closes it and keeps what was typed. */
export function openLineEditor(options: LineEditorOptions): () => void {
  const { parent, text, label, pointer } = options;
  let finished = false;
  function finish(keep: boolean, byKey: boolean): boolean {
    if (!finished) {
      finished = true;
      options.finish(keep ? view.state.doc.toString() : undefined, byKey);
    }
    return true;
  }
  // Enter takes a suggestion, unless that has been typed in full already.
  function finishIfComplete(): boolean {
    const { state } = view;
    const word = state.wordAt(state.selection.main.head);
    const isTyped = word && selectedCompletion(state)?.label === state.sliceDoc(word.from, word.to);
    return isTyped ? finish(true, true) : false;
  }
  const view: EditorView = new EditorView({
    parent,
    doc: text,
    selection: { anchor: 0, head: text.length },
    extensions: [
      Prec.highest(keymap.of([{ key: "Enter", run: finishIfComplete }])),
      options.completion,
      history(),
      keymap.of([
        { key: "Enter", run: () => finish(true, true), shift: insertNewline },
        { key: "Escape", run: () => closeCompletion(view) || finish(false, true) },
        { key: "ArrowUp", run: () => stepNumber(view, 1) },
        { key: "ArrowDown", run: () => stepNumber(view, -1) },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventHandlers({ blur: () => void finish(true, false) }),
    ],
  });
  view.focus();
  latestHasChanges = () => !finished && view.state.doc.toString() !== text;
  finishLatest = () => finish(true, true);
  const clicked = pointer && text.length > shortValue ? view.posAtCoords(pointer) : null;
  if (clicked !== null) {
    view.dispatch({ selection: { anchor: clicked } });
  }
  return () => {
    finish(true, false);
    view.destroy();
  };
}
