// All that the page shows of one file. compiler/ide/outline writes it, even for a broken graph.
//
// The same few shapes serve every topology and system. A Card has Fields and StepLists, a StepList
// has Steps, and a Step may be a Card again. A State is a Card with children and transitions.
// An optional member is left out when it is false or empty.

/** The keys and indexes that lead to something from the root of the file's tree. */
export type Path = (string | number)[];

/**
 * A run of the file's text, counted as CodeMirror does: in UTF-16 units from 0, without a byte order
 * mark, and with each line ending as one unit.
 */
export interface Span {
  from: number;
  to: number;
}

/** An error or warning. */
export interface Problem {
  severity: "error" | "warning";
  /** Such as G012. */
  code: string;
  message: string;
  /** It may be another file than the outline's, such as its system. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
  /** Only if it is in the outline's own file. */
  span?: Span;
  /** The innermost thing around it, which has it among its `problems`. */
  path?: Path;
}

/** Anything that can be selected or edited. */
export interface Thing {
  /** Where it is written, or would be. A card's is the same after an edit elsewhere. */
  path: Path;
  /** From its key or first character to its end. What is not written in this file has none. */
  span?: Span;
  /** Its own, without those of the things inside it. */
  problems?: Problem[];
}

/** How a run knows a node, an option, a transition or a state. */
export interface Trace {
  /** What traces print: `swing.Done[1]`, or a state's `Move/Ground/Idle`. Transitions may share one. */
  name: string;
  /** Its trace points in the program of this same text, one for each use of its graph. */
  points?: number[];
  /** A state's index in that program. */
  state?: number;
}

/** What edits a literal. A field that holds an expression is edited as one, whatever its control. */
export type Control =
  | "checkbox"
  | "integer"
  | "number"
  /** Text, in which an expression or variable is written in braces: `Hello, {player}.` */
  | "text"
  /** One of the port's `choices`. */
  | "choice"
  /** A list of `size` numbers. */
  | "vector"
  /** Red, green, blue and alpha, from 0 to 1. */
  | "colour"
  /** A name or a list of them, such as `was`. The port may have `choices` to offer. */
  | "names"
  | "expression";

/** What a field takes, from the system's descriptor or the language. */
export interface Port {
  /** Its key. */
  name: string;
  /** What to show in place of the name. */
  title?: string;
  doc?: string;
  /** As an author writes it: `float`, `list<vec3>`. There is none if any type will do. */
  type?: string;
  control: Control;
  choices?: string[];
  size?: number;
  min?: number;
  max?: number;
  /** What it is when it is not written. */
  default?: string;
  required?: boolean;
  /** It can't be an expression or a variable, as an id or an event's name can't. */
  literalOnly?: boolean;
  /** It can't be a literal. */
  connectionOnly?: boolean;
  /** It takes a list of sources or conditions as well as one. */
  multi?: boolean;
}

/** A name within an expression or a text. */
export interface Mention {
  /** Indexes into the `value` or `text` that holds it. */
  from: number;
  to: number;
  kind: "variable" | "constant" | "local" | "node" | "function";
  /** The declaration or card that it names, if that is in the outline. */
  thing?: Path;
}

/** An input, or any other value that can be set. */
export interface Field extends Thing {
  port: Port;
  /** What an author would type to get it. There is none if it is not written. */
  value?: string;
  /** A "reference" is the name of a variable, constant or node's output, and nothing else. */
  form: "unset" | "literal" | "reference" | "expression";
  /** For the control: the literal, or the default of a field that is unset. */
  literal?: boolean | number | string | number[];
  mentions?: Mention[];
  /** If a `multi` or "names" field is written as a list, its items. */
  items?: Field[];
}

/** A data output. The one output of a variable's card has an empty name. */
export interface Output {
  name: string;
  type?: string;
  doc?: string;
}

/** A trigger with its steps, or a state's `enter`, a transition's `do` or a function's `steps`. */
export interface StepList extends Thing {
  name: string;
  doc?: string;
  /** Each has the list's path and then its index, even if it is written alone, without a list. */
  steps: Step[];
  /** While it has no steps, the rows after its card take their place, so a row needn't show it. */
  main?: boolean;
}

/** An assignment, a call or a `let`, which is one line of text. */
export interface Statement extends Thing {
  kind: "statement";
  verb: "Set" | "Call" | "Let";
  text: string;
  mentions?: Mention[];
}

/** A step that triggers a named node. It is a row, at which a wire starts. */
export interface Link extends Thing {
  kind: "link";
  /** As written: `swing` or `swing.Stop`. */
  text: string;
  /** The card or inline node. There is none if the name is unknown. */
  target?: Path;
  /** There is none for the target's first pin. */
  pin?: string;
}

export type Step = Card | Statement | Link;

/** What the things with inputs and steps share. */
export interface Block extends Thing {
  /** All of its inputs, written or not, in the order of their declaration. Unknown keys follow. */
  fields: Field[];
  /** The keys that the language gives it, written or not: `id`, `when`, `once`, `doc`, `was`... */
  settings: Field[];
  /** All of them, with steps or without. */
  triggers: StepList[];
  trace?: Trace;
}

/** A case, an option or another item. It is drawn as a lane. */
export interface Item extends Block {
  id?: string;
}

/** A node's `Cases`, or one of a host node's multiports. */
export interface ItemList extends Thing {
  name: string;
  items: Item[];
  /** Its items run at the same time. */
  parallel?: boolean;
}

/** What decides a card's colour and icon. */
export type Role =
  /** The instance starts it, as it does OnEvent. */
  | "entry"
  /** It chooses, repeats or joins other steps. */
  | "control"
  | "action"
  /** It takes time. */
  | "wait"
  | "data"
  /** Another graph, used as a node. */
  | "use"
  | "function"
  /** These three are cards only in a dataflow graph. */
  | "variable"
  | "constant"
  | "output"
  /** These five are those of a State. */
  | "state"
  | "final"
  | "history"
  | "layer"
  | "any"
  /** Its type is missing or unknown. */
  | "unknown";

/** What the `editor:` block keeps for a card. */
export interface Placement {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  folded?: boolean;
}

/** A graph, in this file or another. */
export interface GraphAddress {
  file: string;
  /** Its name, if the file is a container. */
  graph?: string;
}

/** A named node, or as a step, an inline node. */
export interface Card extends Block {
  kind: "card";
  role: Role;
  /** The node's type, which for `{wait: 1}` is Wait. A plain state's is empty, and a variable's is its own. */
  type: string;
  id?: string;
  /** The author's own comment. The type's documentation is in the palette. */
  doc?: string;
  /** The name that a `for` gives to each item. */
  binds?: string;
  /** Its ways in. The first starts it. */
  pins: string[];
  outputs: Output[];
  lists: ItemList[];
  placement?: Placement;
  /** What a double click opens: the graph that it uses, creates or jumps to. */
  opens?: GraphAddress;
}

/** Its `fields` are `event`, `when`, `after` and `priority`, and its one trigger is `do`. */
export interface Transition extends Block {
  /** The states that it leads to. A reaction has none. */
  targets: Path[];
  /** Its conditions, a line each, such as "on jump" and "when grounded". */
  label: string[];
}

/**
 * A state, a layer or a history pseudo-state. Its triggers are `enter`, `tick` and `exit`. The
 * transitions under `any` belong to a child with the role "any", whose path is that of their list.
 */
export interface State extends Card {
  id: string;
  /** Its parent begins in it. */
  initial?: boolean;
  /** States, or else layers, which are all active together. */
  children: State[];
  /** A history pseudo-state has one, whose path is its own. */
  transitions: Transition[];
}

/** Each end is given as the thing itself, and as the card or state on the canvas that holds it. */
export interface Wire {
  /** A "flow" wire leads from a Link to a card, and a "data" wire from a card to a Field or Statement. */
  kind: "flow" | "data";
  from: Path;
  fromCard: Path;
  /** The name of the output at which a data wire starts. */
  output?: string;
  to: Path;
  toCard: Path;
  /** There is none for the first pin. */
  pin?: string;
}

/** A row of the variable panel. The edit `redeclare` changes it, with its fields' names as keys. */
export interface Declaration extends Thing {
  what: "variable" | "constant" | "event" | "function" | "input" | "output" | "field" | "local";
  name: string;
  /** As declared or worked out. An event has none, and a function's is that of its result. */
  type?: string;
  doc?: string;
  /** Its default, or an output's expression. A shared variable has none that a graph can set. */
  value?: Field;
  /** `type`, `doc`, `capacity`, `private`, `buffer`, `was`... */
  settings: Field[];
  /** An event's fields, or a function's inputs and locals. */
  members: Declaration[];
  /** The system or file that declares it, if this file doesn't. It can then be used but not changed. */
  from?: string;
}

export interface Graph extends Thing {
  /** Its name in its container, or else the stem of its file's name. */
  name: string;
  topology: "flow" | "dataflow" | "state_machine";
  doc?: string;
  /** Its named nodes and its functions. In a dataflow graph, its variables and outputs too. */
  cards: Card[];
  /** Its layers, or its states if no layer is written. */
  states: State[];
  wires: Wire[];
  /** What only this graph of a container sees. A file with one graph has all in the outline's. */
  declarations: Declaration[];
}

export interface Row extends Thing {
  id: string;
  /** One for each column. */
  cells: Field[];
  /** The system gives this row, so it can't be changed here. */
  inherited?: boolean;
}

/** Its path is that of its rows: `["data", name]`, or `[]` if they have a file of their own. */
export interface Table extends Thing {
  name: string;
  /** The file that holds the rows, and to which its paths and edits belong. */
  file: string;
  columns: Port[];
  rows: Row[];
}

/** A node type that can be added. */
export interface PaletteEntry {
  type: string;
  title?: string;
  category: string;
  doc?: string;
  role: Role;
  /** It can be a step, or the target of a flow wire. */
  step?: boolean;
  /** It is the `type` of a state, and no node. */
  behaviour?: boolean;
  inputs: Port[];
  outputs: Output[];
  triggers: string[];
}

export interface Outline {
  file: string;
  /**
   * A "variant" shows the graphs of the file that it `extends`, and only the values of its variables
   * and constants can be set. A text that is "unreadable" has a syntax error or no system, so there
   * are only problems, and the page should go on showing the last outline that it had.
   */
  kind: "graph" | "container" | "variant" | "system" | "scenario" | "other" | "unreadable";
  extends?: string;
  /** Why the canvas can't be edited, as a sentence. An imported file's things have no spans. */
  readOnly?: string;
  system?: {
    name: string;
    doc?: string;
    /** There is none if it is built in, or written in place. */
    file?: string;
    /** Which of `variables`, `hierarchical_states`, `parallel_layers`... it allows. */
    features: Record<string, boolean>;
  };
  graphs: Graph[];
  /** The file's own, and then the system's. */
  declarations: Declaration[];
  /** The names of the types that a declaration can have. */
  types: string[];
  tables: Table[];
  palette: PaletteEntry[];
  /** All of them, by file and then by position. */
  problems: Problem[];
  /** The other files that it was made from. When one of them changes, ask for it again. */
  reads: string[];
}
