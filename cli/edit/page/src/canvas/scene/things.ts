// An index of all that the canvas draws of a graph, by the key of its path.
import type {
  Block,
  Card,
  Field,
  Graph,
  Item,
  ItemList,
  Path,
  State,
  Step,
  StepList,
  Transition,
} from "../../protocol/outline";

export const keyOf = (path: Path) => JSON.stringify(path);

/** A history state's transition has the state's own path, so labels need keys of their own. */
export const labelKeyOf = (path: Path) => `${keyOf(path)} label`;

type Drawn =
  | { kind: "card"; thing: Card }
  | { kind: "state"; thing: State }
  | { kind: "transition"; thing: Transition }
  | { kind: "trigger"; thing: StepList }
  | { kind: "step"; thing: Step }
  | { kind: "items"; thing: ItemList }
  | { kind: "item"; thing: Item };

export type Entry = Drawn & {
  key: string;
  parent?: Entry;
  /** The key of the card, state or label that it is drawn in. */
  box: string;
};

export interface Things {
  graph: Graph;
  /** In the order in which they are read. */
  entries: Map<string, Entry>;
  /** They are apart, since the field of a dataflow output has the path of its card. */
  fields: Map<string, { field: Field; owner: Entry }>;
}

export function indexThings(graph: Graph): Things {
  const things: Things = { graph, entries: new Map(), fields: new Map() };
  for (const state of graph.states) addState(things, state, undefined);
  for (const card of graph.cards) {
    addBlock(things, card, add(things, { kind: "card", thing: card }, undefined, keyOf(card.path)));
  }
  return things;
}

function add(things: Things, drawn: Drawn, parent: Entry | undefined, box: string): Entry {
  const entry = { ...drawn, key: keyOf(drawn.thing.path), parent, box };
  if (!things.entries.has(entry.key)) things.entries.set(entry.key, entry);
  return entry;
}

function addState(things: Things, state: State, parent: Entry | undefined) {
  const entry = add(things, { kind: "state", thing: state }, parent, keyOf(state.path));
  addBlock(things, state, entry);
  for (const transition of state.transitions) {
    const box = transition.targets.length > 0 ? labelKeyOf(transition.path) : entry.box;
    addBlock(
      things,
      transition,
      add(things, { kind: "transition", thing: transition }, entry, box),
    );
  }
  for (const child of state.children) addState(things, child, entry);
}

function addBlock(things: Things, block: Block | Card, owner: Entry) {
  for (const field of [...block.fields, ...block.settings]) {
    things.fields.set(keyOf(field.path), { field, owner });
  }
  for (const list of "lists" in block ? block.lists : []) {
    const parent = add(things, { kind: "items", thing: list }, owner, owner.box);
    for (const item of list.items) {
      addBlock(things, item, add(things, { kind: "item", thing: item }, parent, owner.box));
    }
  }
  for (const trigger of block.triggers) {
    const parent = add(things, { kind: "trigger", thing: trigger }, owner, owner.box);
    for (const step of trigger.steps) {
      const entry = add(things, { kind: "step", thing: step }, parent, owner.box);
      if (step.kind === "card") addBlock(things, step, entry);
    }
  }
}

/** Returns what is at the path, or else the innermost thing around it. */
export function entryAround(things: Things, path: Path): Entry | undefined {
  for (let length = path.length; length > 0; length--) {
    const key = keyOf(path.slice(0, length));
    const entry = things.entries.get(key) ?? things.fields.get(key)?.owner;
    if (entry) return entry;
  }
  return undefined;
}

/** Returns the entry and all that it is in, from the inside out. */
export function lineage(entry: Entry | undefined): Entry[] {
  return entry ? [entry, ...lineage(entry.parent)] : [];
}

/** Returns the named node, inline node or state that an entry is. */
export function cardOf(entry: Entry | undefined): Card | undefined {
  return entry && "kind" in entry.thing && entry.thing.kind === "card" ? entry.thing : undefined;
}

export function blockOf(entry: Entry | undefined): Block | undefined {
  return entry && "triggers" in entry.thing ? entry.thing : undefined;
}

export function isState(card: Card): card is State {
  return "children" in card;
}

/** Returns all that is drawn within a card, a step or an item, at any depth. */
export function partsOf(block: Block | Card): (Step | Item)[] {
  const items = "lists" in block ? block.lists.flatMap((list) => list.items) : [];
  return [...items, ...block.triggers.flatMap((trigger) => trigger.steps)].flatMap((part) =>
    "triggers" in part ? [part, ...partsOf(part)] : [part],
  );
}

/** Returns the words by which a list or a screen reader names a thing. */
export function describe(entry: Entry): string {
  const written = (block: Block) => block.fields.flatMap((field) => field.value ?? []);
  switch (entry.kind) {
    case "trigger":
    case "items":
      return entry.thing.name;
    case "transition": {
      const targets = entry.thing.targets.map((target) => `to ${target.at(-1)}`);
      return [...targets, ...entry.thing.label].join(" ");
    }
    case "item":
      return [entry.thing.id ?? "Case", ...written(entry.thing)].join(" ");
    default: {
      const { thing } = entry;
      if (thing.kind !== "card") return thing.text;
      const names = entry.kind === "step" ? [thing.type, thing.id] : [thing.id, thing.type];
      return [...names, ...written(thing)].filter(Boolean).join(" ");
    }
  }
}
