// Finds the things of an outline by their paths.

import type {
  Block,
  Card,
  Declaration,
  Field,
  Graph,
  Item,
  ItemList,
  Link,
  Outline,
  Path,
  Row,
  State,
  Statement,
  StepList,
  Table,
  Transition,
} from "../protocol/outline";

interface Kinds {
  graph: Graph;
  card: Card;
  state: State;
  transition: Transition;
  item: Item;
  items: ItemList;
  steps: StepList;
  statement: Statement;
  link: Link;
  field: Field;
  declaration: Declaration;
  table: Table;
  row: Row;
}

/** A thing, with what kind it is and what holds it. */
export type Located = {
  [Kind in keyof Kinds]: { kind: Kind; thing: Kinds[Kind]; parent?: Located };
}[keyof Kinds];

/** A path as a key for maps and for React. */
export function pathKey(path: Path): string {
  return JSON.stringify(path);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((part, index) => part === path[index]);
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b);
}

function each<Kind extends keyof Kinds>(kind: Kind, things: Kinds[Kind][] = []): Located[] {
  return things.map((thing) => ({ kind, thing }) as Located);
}

function partsOfBlock(block: Block): Located[] {
  return [...each("field", [...block.fields, ...block.settings]), ...each("steps", block.triggers)];
}

export function partsOf({ kind, thing }: Located): Located[] {
  switch (kind) {
    case "graph":
      return [
        ...each("card", thing.cards),
        ...each("state", thing.states),
        ...each("declaration", thing.declarations),
      ];
    case "card":
      return [...partsOfBlock(thing), ...each("items", thing.lists)];
    case "state":
      return [
        ...partsOfBlock(thing),
        ...each("items", thing.lists),
        ...each("state", thing.children),
        ...each("transition", thing.transitions),
      ];
    case "transition":
    case "item":
      return partsOfBlock(thing);
    case "items":
      return each("item", thing.items);
    case "steps":
      return thing.steps.flatMap((step) => each(step.kind, [step]));
    case "field":
      return each("field", thing.items);
    case "declaration":
      return [
        ...each("field", thing.value ? [thing.value, ...thing.settings] : thing.settings),
        ...each("declaration", thing.members),
      ];
    case "table":
      return each("row", thing.rows);
    case "row":
      return each("field", thing.cells);
    case "statement":
    case "link":
      return [];
  }
}

const indexes = new WeakMap<Outline, Map<string, Located>>();

/** Returns all of an outline's things by `pathKey`. Of two with one path, the outer one is kept. */
export function thingsOf(outline: Outline): Map<string, Located> {
  const known = indexes.get(outline);
  if (known) {
    return known;
  }
  const index = new Map<string, Located>();
  const ownTables = outline.tables.filter((table) => table.file === outline.file);
  const waiting = [
    ...each("graph", outline.graphs),
    ...each("declaration", outline.declarations),
    ...each("table", ownTables),
  ];
  // The loop also visits what it adds to the list.
  for (const located of waiting) {
    const key = pathKey(located.thing.path);
    if (!index.has(key)) {
      index.set(key, located);
    }
    for (const part of partsOf(located)) {
      part.parent = located;
      waiting.push(part);
    }
  }
  indexes.set(outline, index);
  return index;
}

export function findThing(outline: Outline, path: Path): Located | undefined {
  return thingsOf(outline).get(pathKey(path));
}

/** Fields and lists are not selected by themselves. Returns the thing that is selected for one. */
export function selectable(located: Located | undefined): Located | undefined {
  const isPart = located && ["field", "steps", "items"].includes(located.kind);
  return isPart ? selectable(located.parent) : located;
}
