// What CodeMirror does in the source pane.

import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { serverCompletion } from "../controls/completion";
import type { HoverReply } from "../protocol/language";
import { redo, typeText, undo } from "../store/editing";
import { spliceFile } from "../store/lineEndings";
import { select } from "../store/selection";
import { post, snapshot } from "../store/server";
import { findFile, sourceOf, type OpenFile } from "../store/store";
import { samePath, selectable, thingsOf, type Located } from "../store/things";
import { highlightedSpans, wrapping } from "./decorations";

/** Marks a change that the store already has. */
export const fromStore = Annotation.define<boolean>();

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--syntax-key)" },
  { tag: tags.string, color: "var(--syntax-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--syntax-number)" },
  { tag: tags.labelName, color: "var(--syntax-function)" },
  { tag: tags.comment, color: "var(--syntax-comment)", fontStyle: "italic" },
  { tag: tags.punctuation, color: "var(--text-faint)" },
]);

/** Selects the innermost thing that is written around the cursor. */
function selectAt(open: OpenFile, cursor: number) {
  if (open.reading?.text !== open.text) {
    return;
  }
  let innermost: Located | undefined;
  let shortest = Infinity;
  for (const located of thingsOf(open.reading.outline).values()) {
    const { from = Infinity, to = 0 } = located.thing.span ?? {};
    if (from <= cursor && cursor <= to && to - from <= shortest) {
      innermost = located;
      shortest = to - from;
    }
  }
  const path = selectable(innermost)?.thing.path ?? [];
  if (open.selection.length > 1 || !samePath(path, open.selection[0] ?? [])) {
    select(path.length > 0 ? [path] : [], "source");
  }
}

function tellStore(file: string, update: ViewUpdate) {
  const open = findFile(file);
  if (!open || update.transactions.some((transaction) => transaction.annotation(fromStore))) {
    return;
  }
  if (update.docChanged) {
    let { text } = open;
    // Each change starts where the earlier ones have moved it to.
    update.changes.iterChanges((oldFrom, oldTo, from, _to, inserted) => {
      text = spliceFile(text, from, from + oldTo - oldFrom, inserted.toString());
    });
    typeText(open, text);
  } else if (update.selectionSet) {
    selectAt(open, update.state.selection.main.head);
  }
}

function serverHover(file: string): Extension {
  return hoverTooltip(async (view, cursor) => {
    const request = { ...sourceOf({ file, text: view.state.doc.toString() }), cursor };
    const reply = await post<HoverReply>("hover", request).catch(() => null);
    if (!reply) {
      return null;
    }
    const dom = document.createElement("div");
    dom.className = "source-hover";
    dom.appendChild(document.createElement("code")).textContent = reply.signature;
    dom.appendChild(document.createElement("p")).textContent = reply.doc;
    return { pos: reply.from, end: reply.to, above: true, create: () => ({ dom }) };
  });
}

function editing(file: string): Extension {
  return [
    serverCompletion((text, cursor) => ({ ...sourceOf({ file, text }), cursor })),
    serverHover(file),
    // The history is the store's, so that it is shared with the canvas.
    keymap.of([
      { key: "Mod-z", run: () => (undo(), true), shift: () => (redo(), true) },
      { key: "Mod-y", run: () => (redo(), true) },
      indentWithTab,
    ]),
  ];
}

export function sourceExtensions(file: string): Extension {
  const isYaml = /\.ya?ml$/i.test(file);
  // The server writes no other formats.
  const canBeSaved = !snapshot && (isYaml || /\.json$/i.test(file));
  return [
    canBeSaved ? editing(file) : EditorState.readOnly.of(true),
    isYaml ? yaml() : /\.(json|gltf)$/i.test(file) ? json() : [],
    syntaxHighlighting(colours),
    lineNumbers(),
    highlightSpecialChars(),
    bracketMatching(),
    highlightedSpans,
    wrapping,
    search({ top: true }),
    keymap.of([...searchKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-i")]),
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.updateListener.of((update) => tellStore(file, update)),
  ];
}
