// How the page plays a graph. cli/edit/play serves these routes.
//
// The server keeps each run, and the page is its clock. A run is a row of moments: the start, each
// input, each reload and each tick. Ticks in which nothing happens share one moment. The run has a
// cursor, which can be put back at any moment that it still has, or at a line within one. Whatever
// then goes on from there replaces the moments that followed.

import type { Path } from "./outline";

/** A card, row, item, state or transition. */
export interface Place {
  file: string;
  path: Path;
}

export type LineKind =
  /** These are the kinds of docs/debugging.md. */
  | "trigger"
  | "transition"
  | "write"
  | "guard"
  | "ignored"
  | "unheard"
  | "message"
  /** These are the records of `gsgc run`. */
  | "log"
  | "call"
  | "event"
  | "enter"
  | "exit"
  | "create"
  | "remove"
  | "fault"
  | "error"
  /** A call that has text for the player. */
  | "say";

/** One thing that happened. */
export interface Line {
  /** Its place among all that happened in its moment, of which only some have lines. */
  index: number;
  kind: LineKind;
  text: string;
  /** The node or state that it is about, or the speaker. */
  subject?: string;
  place?: Place;
  /** For a call that a player would notice, a few words about it. */
  deed?: string;
  /** The instance, unless it is the one that is watched. */
  who?: string;
}

export interface Moment {
  /** The start is 0. */
  number: number;
  kind: "start" | "input" | "reload" | "tick";
  label: string;
  /** These two are as it ends. */
  tick: number;
  time: number;
  /** All of the watched instance's, and the logs, words and errors of any other. */
  lines: Line[];
  /** It has more lines than are listed. */
  cut: boolean;
}

/** A variable, a field or an output, as the running program has it. */
export interface Slot {
  name: string;
  type: string;
  /** A "literal" is typed as a scenario would write it. */
  control: "checkbox" | "number" | "text" | "choice" | "literal";
  choices?: string[];
}

export interface Variable extends Slot {
  scope: "own" | "output" | "shared";
}

export interface HostType {
  name: string;
  /** It waits for an answer, unless its stub has a trigger. */
  latent: boolean;
  outputs: Slot[];
  triggers: string[];
}

/** What the watched instance has and takes. */
export interface Shape {
  file: string;
  variables: Variable[];
  events: { name: string; fields: Slot[] }[];
  /** Those whose answer matters to the graph. */
  hosts: HostType[];
  /** Some node of its graph has text for the player. */
  speaks: boolean;
  world: boolean;
}

/** A host node that waits for an answer. */
export interface Wait {
  /** It is the same for as long as this wait lasts. */
  key: string;
  node: string;
  type: HostType;
  /** In a world, its instance's label. */
  who?: string;
  place?: Place;
  speaker: string;
  words: string;
  inputs: string;
  options: { id: string; label: string }[];
}

export type Status = "new" | "running" | "finished" | "faulted";

export interface Instance {
  id: number;
  /** Such as wolf#2. It is empty unless there is a world. */
  label: string;
  status: Status;
}

/** How things are at the cursor. */
export interface Frame {
  watched: Instance;
  shape: Shape;
  /** By a variable's scope, a space and its name. */
  values: Record<string, string>;
  /** The watched instance's active states, and the nodes at which it waits. */
  states: Place[];
  waiting: Place[];
  /** Each guard that has failed since the last input, and has not passed since. */
  guards: { place: Place; text: string }[];
  fault: { place?: Place; text: string } | null;
  /** These are of the whole run. A large world lists only its oldest instances. */
  waits: Wait[];
  instances: Instance[];
  instanceCount: number;
  /** By the type or id of a host node: its outputs and `trigger`. */
  stubs: Record<string, Record<string, string>>;
}

/** Why something could not be done. */
export interface Notice {
  message: string;
  file?: string;
  line?: number;
}

/** The reply of every route but `api/play/scenario` and `api/play/end`. */
export interface Report {
  run: number;
  /** Those that are new or have changed. */
  moments: Moment[];
  /** The numbers of the first and last moments that the run has. */
  oldest: number;
  newest: number;
  cursor: Cursor;
  /** It has stopped at a breakpoint, a fault or an error. */
  stopped: boolean;
  frame: Frame;
  /** What was wrong with this request. */
  notices: Notice[];
  /** Why the latest text is not what runs, for as long as that is so. */
  stale: Notice[];
}

export interface Cursor {
  moment: number;
  /** A line's index. Without one, the cursor is at the end of the moment. */
  line?: number;
}

/** Text is taken as it stands. Under `$yaml` it is read as a scenario's literal. */
export type Value = string | { $yaml: string };
export type Values = Record<string, Value>;

/** `api/play/start`. If the graph can't run, the reply has only `notices`. */
export interface StartRequest {
  file: string;
  /** The graph of a container. */
  graph?: string;
  unsaved: Record<string, string>;
  seed: number;
  /** These two are given before the start. */
  variables: Values;
  stubs: Record<string, Values>;
  breakpoints: Place[];
}

/** One of a scenario's steps. */
export type Input = { at?: string } & (
  | { set: Values }
  | { send: string | { event: string; values: Values } }
  | { broadcast: string | { event: string; values: Values } }
  | { resume: { node?: string; trigger?: string; outputs?: Values } | null }
  | { choose: string | { node: string; option: string } }
  | { stubs: Record<string, Values> }
  | { start: string | null }
  | { recover: null }
);

/** What each route under `api/play/` takes, beside `run`. */
export interface Requests {
  /** From within a moment, it first looks for a later breakpoint there. It may do fewer ticks. */
  tick: {
    count: number;
    /** It ends with the first tick that has a line. */
    untilLine?: boolean;
  };
  input: { step: Input; label: string };
  seek: Cursor;
  watch: { instance: number };
  breakpoints: { breakpoints: Place[] };
  /** If the cursor is in the past, the reload waits until the run goes on. */
  reload: { unsaved: Record<string, string> };
}

/** `api/play/scenario` writes the run, up to the cursor, as a test to be saved beside the graph. */
export interface ScenarioReply {
  text?: string;
  notices: Notice[];
}

/** The run in a page that `gsgc view` wrote. */
export interface Recording {
  moments: Moment[];
  /** For each moment, the members and the values that differ from the moment before. */
  frames: Partial<Frame>[];
  /** The run went on past the last moment. */
  cut: boolean;
}
