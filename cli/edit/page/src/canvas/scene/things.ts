// An index of one graph's things, which knows the card that each is drawn in.
import type { Block, Card, Field, Graph, Path, State, Step } from "../../protocol/outline";
import { partsOf, pathKey, type Located } from "../../store/things";

/** A history state's transition has the state's own path, so labels need keys of their own. */
export const labelKeyOf = (path: Path) => `${pathKey(path)} label`;

export type Entry = Located & {
  key: string;
  parent?: Entry;
  /** The key of the card, state or label that it is drawn in. */
  box: string;
};

export interface Things {
  graph: Graph;
  /** Each comes before what it contains. */
  entries: Map<string, Entry>;
  /** They are apart, since the field of a dataflow output has the path of its card. */
  fields: Map<string, { field: Field; owner: Entry }>;
}

export function indexThings(graph: Graph): Things {
  const things: Things = { graph, entries: new Map(), fields: new Map() };
  const add = (located: Located, parent?: Entry) => {
    const key = pathKey(located.thing.path);
    if (located.kind === "field" && parent) {
      things.fields.set(key, { field: located.thing, owner: parent });
      return;
    }
    const isArrow = located.kind === "transition" && located.thing.targets.length > 0;
    const ownBox = isArrow ? labelKeyOf(located.thing.path) : key;
    const box = !parent || isArrow || located.kind === "state" ? ownBox : parent.box;
    const entry = { ...located, key, parent, box };
    if (!things.entries.has(key)) things.entries.set(key, entry);
    for (const part of partsOf(located)) add(part, entry);
  };
  for (const thing of graph.states) add({ kind: "state", thing });
  for (const thing of graph.cards) add({ kind: "card", thing });
  return things;
}

/** Returns what is at the path, or else the innermost thing around it. */
export function entryAround(things: Things, path: Path): Entry | undefined {
  for (let length = path.length; length > 0; length--) {
    const key = pathKey(path.slice(0, length));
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
  return entry?.kind === "card" || entry?.kind === "state" ? entry.thing : undefined;
}

export function blockOf(entry: Entry | undefined): Block | undefined {
  return entry && "triggers" in entry.thing ? entry.thing : undefined;
}

export function isState(card: Card): card is State {
  return "children" in card;
}

/** Returns all of the steps within a block, at any depth. */
export function stepsIn(block: Block | Card): Step[] {
  const items = "lists" in block ? block.lists.flatMap((list) => list.items) : [];
  const own = block.triggers.flatMap((trigger) => trigger.steps);
  const nested = own.flatMap((step) => (step.kind === "card" ? stepsIn(step) : []));
  return [...own, ...nested, ...items.flatMap(stepsIn)];
}

export function isStep(entry: Entry | undefined): boolean {
  return entry?.parent?.kind === "steps";
}

/** Whether it is a named card or a state, which has a position of its own. */
export function isBox(entry: Entry): boolean {
  return entry.key === entry.box;
}

/** Returns the words by which a list or a screen reader names a thing. */
export function describe(entry: Entry): string {
  const values = blockOf(entry)?.fields.flatMap((field) => field.value ?? []) ?? [];
  switch (entry.kind) {
    case "steps":
    case "items":
      return entry.thing.name;
    case "transition": {
      const targets = entry.thing.targets.map((target) => `to ${target.at(-1)}`);
      return [...targets, ...entry.thing.label].join(" ");
    }
    case "item":
      return [entry.thing.id ?? "Case", ...values].join(" ");
    case "statement":
      return entry.thing.text;
    case "link":
      return `Go to ${entry.thing.text}`;
    default: {
      const { id, type } = cardOf(entry) ?? {};
      return [...(isBox(entry) ? [id, type] : [type, id]), ...values].filter(Boolean).join(" ");
    }
  }
}
