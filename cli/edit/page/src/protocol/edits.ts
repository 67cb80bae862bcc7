// The edits that the page can ask for. The server splices them into the file's text, and the page
// never needs to know how a thing is spelt there. compiler/ide/edit carries them out.
//
// A thing is named by its Path from the outline. A path may also lead to what is not written yet:
//   - `[...node, "Duration"]` is that port of a node, even of a short step such as `{wait: 1}`.
//   - `[...trigger, 0]` is a trigger's first step, even if that is written without a list.
//   - Mappings that are missing or empty on the way are made.
// The path of a graph is `[]`, or `["graphs", name]` in a container.

import type { Path } from "./outline";

/**
 * A string is what an author would type in a field: a literal such as `2.0` or `true`, an expression,
 * or a line of text. It gets quotes where the file needs them. Send a float as a string, since
 * JavaScript writes 2.0 as 2. `{$text: "007"}` stays text even though it looks like a number.
 */
export type Value = string | number | boolean | { $text: string } | Value[] | Values;
export interface Values {
  [key: string]: Value;
}

/** A card's top left corner. That of a state is measured from its parent's. */
export interface Point {
  x: number;
  y: number;
}

/**
 * A gap among the steps of a trigger, the items of a list such as `Cases` or `transitions`, or the
 * entries of a mapping such as `variables`. For states, `parent` is the graph, layer or state that holds them.
 */
export interface Slot {
  parent: Path;
  /** The gap before this child, counted before the edit. The default is the end. */
  index?: number;
}

/** One of a node's data outputs, or a variable, constant or input of the graph. */
export interface DataSource {
  thing: Path;
  /** The default is the node's main output. */
  output?: string;
}

/** Edits of the file's tree, which leave the references to what they change alone. */
export type PlainEdit =
  /** Sets an input, `when`, `once`, `id`, `doc`, a key of a state or transition, a cell, or a step's text. */
  | { op: "set"; path: Path; value: Value }
  /** Takes a key or item away, so that an input has its default. What is not there is no error. */
  | { op: "remove"; path: Path }
  /** Adds an item to a list. A lone value that stands for a list, such as one `when`, becomes one. */
  | { op: "insert"; to: Slot; value: Value }
  | { op: "renameKey"; path: Path; key: string };

export type NewStep =
  /** An inline node. It is written as a short step where it can be. */
  | { kind: "node"; type: string; values?: Values }
  /** Without a value, it assigns a plain one of the variable's type. The default operator is `=`. */
  | { kind: "assign"; variable: string; operator?: string; value?: string }
  | { kind: "let"; name?: string; value?: string }
  | { kind: "call"; function: string; inputs?: string[] };

export type Declared =
  | "variable"
  | "constant"
  | "event"
  | "function"
  | "input"
  | "output"
  /** Of the event or struct that is the `owner`. */
  | "field"
  /** Of the function that is the `owner`, as is an "input" there. */
  | "local";

/**
 * Edits that make something. An `id` or `name` is only a wish: it gets a number if it is taken, and
 * one is made up if it is left out. The reply's `made` has the new thing's path.
 */
export type AddingEdit =
  /** A named card. Inputs that must be given start with a plain value of their type. */
  | {
      op: "addNode";
      graph: Path;
      type: string;
      id?: string;
      values?: Values;
      at?: Point;
      /** For a wire that was dropped on empty space: the trigger that leads to the new node, */
      from?: Slot;
      /** or the input that reads it, */
      feeds?: { input: Path; output?: string };
      /** or what one of its inputs reads. */
      reads?: { input: string; source: DataSource };
    }
  | { op: "addStep"; to: Slot; step: NewStep }
  /** A case, an option or another item. `to.parent` is like `[...node, "Cases"]`. */
  | { op: "addItem"; to: Slot; values?: Values }
  /** `values` may have `final`, `history`, or a `type` and its inputs. */
  | { op: "addState"; to: Slot; id?: string; values?: Values; at?: Point }
  /** If the graph or state has plain states, they first become a layer named Main. */
  | { op: "addLayer"; to: Slot; id?: string; at?: Point }
  /** `from` is a state or layer, or with `any`, a layer or graph. Without `to` it is a reaction. */
  | { op: "addTransition"; from: Path; to?: Path; any?: boolean; values?: Values }
  /** `owner` is a graph, but see Declared. `value` is the default, or an output's expression. */
  | { op: "declare"; owner: Path; what: Declared; name?: string; type?: string; value?: Value }
  /** `rows` is `["data", table]`, or `[]` in a file that holds only the rows. */
  | { op: "addRow"; rows: Path; id?: string; values?: Values }
  /** A file with one graph first becomes a container, in which that graph is named main. */
  | { op: "addGraph"; id?: string };

export type WiringEdit =
  /** Adds a step that triggers the node `to`. The default pin is its first. */
  | { op: "wire"; from: Slot; to: Path; pin?: string }
  /** Points such a step at another node or pin. To unwire it, `delete` it. */
  | { op: "rewire"; step: Path; to: Path; pin?: string }
  /** Makes an input or a graph's output read the source. With `add`, a multi input keeps its others. */
  | { op: "wireData"; input: Path; source: DataSource; add?: boolean }
  /** Takes one source out of a multi input or an expression, or else gives the input a plain value. */
  | { op: "unwireData"; input: Path; source?: Path }
  /** Points a transition or history state at a state. Without `to`, a transition becomes a reaction. */
  | { op: "setTarget"; transition: Path; to?: Path }
  /** Makes a state the one in which its parent begins. */
  | { op: "setInitial"; state: Path };

export type ArrangingEdit =
  /**
   * Reorders or nests steps, items, transitions, states, rows or declarations, with their comments.
   * Transitions keep their targets, and a state that has a new parent says what it `was`.
   */
  | { op: "move"; things: Path[]; to: Slot; at?: Point }
  /**
   * Turns an inline node, or several steps in a row, into a named card, and leaves a wire to it. If
   * they wait, the steps after them go along. It is refused if it would give the graph an error.
   */
  | { op: "extract"; steps: Path[]; id?: string; at?: Point }
  /** Puts a named card in the place of the only wire that leads to it. */
  | { op: "inline"; node: Path }
  /**
   * Deletes things of any kind, with the wires and transitions that lead to them and their positions.
   * An expression that does more than name one stays, and shows its error.
   */
  | { op: "delete"; things: Path[] }
  /**
   * Pastes what a CopyRequest gave, or YAML from anywhere else. Ids that are taken are replaced, also
   * where the pasted things name each other. Steps, items, transitions and states go to `to`.
   * Without it, steps become a card, and states join the graph's first layer.
   */
  | { op: "paste"; text: string; graph: Path; to?: Slot; at?: Point };

export type DeclarationEdit =
  /** Renames a thing wherever it is used. It adds `was`, unless no save has the old name. */
  | { op: "rename"; thing: Path; name: string; withoutWas?: boolean }
  /**
   * Changes a variable, constant, input, local or field, however briefly it is written. `details` has
   * keys such as `type`, `default`, `doc` and `capacity`, and null takes one away. A default that
   * doesn't fit a new type is dropped.
   */
  | { op: "redeclare"; declaration: Path; details: Record<string, Value | null> };

/** These change only the `editor:` block at the end of the file. Numbers are rounded. */
export type LayoutEdit =
  | { op: "place"; cards: { thing: Path; at: Point; size?: { width: number; height: number } }[] }
  /** An inline step without an id has no name to keep this under, and is passed over. */
  | { op: "fold"; things: Path[]; folded: boolean };

export type Edit =
  PlainEdit | AddingEdit | WiringEdit | ArrangingEdit | DeclarationEdit | LayoutEdit;

/** Nothing was changed. The reason is a sentence for the author. */
export interface Refusal {
  refused: string;
}

/**
 * POST /api/edit. All of the edits are made or none, and the paths of each are those that the one
 * before it left. Nothing is written to disk. Undo is going back to the earlier text.
 */
export interface EditRequest {
  file: string;
  /** The text from whose outline the paths were taken. */
  text: string;
  edits: Edit[];
}

export interface Edited {
  text: string;
  /** What the edits made, moved or renamed, for the page to select. */
  made: Path[];
  /** The new texts of other files, which only a rename changes. */
  others: { file: string; text: string }[];
}

export type EditReply = Edited | Refusal;

/** POST /api/copy. Gives YAML for the clipboard, with comments and positions. To cut, then `delete`. */
export interface CopyRequest {
  file: string;
  text: string;
  things: Path[];
}

export type CopyReply = { text: string } | Refusal;

/** POST /api/starter. Gives the text of a new graph, as JSON if `file` ends in .json. */
export interface StarterRequest {
  file: string;
  /** A built-in system's name, or the path of a system from `file`. */
  system: string;
}

export type StarterReply = { text: string } | Refusal;
