// What the page can ask about the language: the same answers that `gsgc lsp` gives to a text editor.
// Each request brings the file's text, saved or not, and nothing is written to disk. Offsets count
// UTF-16 code units, as JavaScript's strings and CodeMirror do. Renaming is among the edits.

import type { Path } from "./outline";

export interface SourcePlace {
  file: string;
  text: string;
  /** In `text`. */
  cursor: number;
}

/** A place in what the author is typing into one field, which is not in the file's text yet. */
export interface FieldPlace {
  file: string;
  text: string;
  /** As for the edit `set`, so it may lead to an input that is not written yet. */
  field: Path;
  /** The expression, step or line of text, without the quotes that the file may need. */
  draft: string;
  /** In `draft`. */
  cursor: number;
}

export type SuggestionKind =
  | "key"
  | "nodeType"
  | "port"
  | "pin"
  | "node"
  | "variable"
  | "constant"
  | "field"
  | "function"
  | "event"
  | "state"
  | "graph"
  | "type"
  | "value"
  | "keyword";

export interface Suggestion {
  label: string;
  /** What to write. In the source, a key has its colon, and JSON has its quotes. */
  insert: string;
  kind: SuggestionKind;
  /** A type or a signature; may be empty. */
  detail: string;
  /** Plain text; may be empty. */
  doc: string;
}

/** POST /api/complete. */
export type CompleteRequest = SourcePlace | FieldPlace;

export interface CompleteReply {
  /** A suggestion replaces this part of the `draft`, or else of the `text`. */
  from: number;
  to: number;
  /** All that may stand there, the likeliest first. The page filters them by what is typed. */
  suggestions: Suggestion[];
}

/** POST /api/hover. */
export type HoverRequest = SourcePlace;

/** All is plain text. `signature` is code, such as `hp: int`. It is null where nothing is known. */
export type HoverReply = { from: number; to: number; signature: string; doc: string } | null;
