// Where something that is added, dropped or pasted should go.
import type { DataSource, Point, Slot } from "../../protocol/edits";
import type { Field, Path } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import {
  bottom,
  centre,
  difference,
  freePlace,
  grown,
  right,
  shifted,
  type Rect,
  type Size,
} from "../scene/geometry";
import { blockOf, cardOf, isStep, lineage, type Entry } from "../scene/things";
import { shown } from "../state";
import { current, entryOfElement } from "./selection";
import { elementOf, rectOfElement, rectOfEntry, toCanvas, visibleArea } from "./viewport";

export interface Place {
  /** Where a card would go. */
  at: Point;
  /** The gap in which a step would go. */
  gap?: Slot;
  /** What is there already. */
  over?: Entry;
  /** The rest are the fixed ends of a wire that was dropped on empty space. */
  from?: Slot;
  feeds?: Field;
  reads?: DataSource & { type?: string };
  transitionFrom?: Entry;
}

export function slotAfter(entry: Entry): Slot {
  const { path } = entry.thing;
  return { parent: path.slice(0, -1), index: Number(path.at(-1)) + 1 };
}

/** Returns the list that takes the steps which are given to a card, a case or a state as a whole. */
export function mainListOf(entry: Entry | undefined): Path | undefined {
  if (entry?.kind === "steps") return entry.thing.path;
  const triggers = blockOf(entry)?.triggers ?? [];
  return (triggers.find((trigger) => trigger.main) ?? triggers[0])?.path;
}

export interface Gap {
  slot: Slot;
  line: Rect;
}

/** Returns the gap that is nearest to a point, among the children of a list. */
export function gapIn(list: Path, at: Point): Gap | undefined {
  const rects: Rect[] = [];
  for (let child; (child = elementOf(pathKey([...list, rects.length])));) {
    rects.push(rectOfElement(child));
  }
  const [first, second] = rects;
  if (!first) {
    const holder = elementOf(pathKey(list)) ?? elementOf(pathKey(list.slice(0, -1)));
    return holder ? { slot: { parent: list }, line: rectOfElement(holder) } : undefined;
  }
  const inLanes = second !== undefined && second.x >= right(first);
  const axis = inLanes ? "x" : "y";
  const index = rects.filter((rect) => centre(rect)[axis] < at[axis]).length;
  const before = rects[index - 1];
  const line = inLanes
    ? { ...first, x: before ? right(before) + 1 : first.x - 3, width: 2 }
    : { ...first, y: before ? bottom(before) : first.y - 2, height: 2 };
  return { slot: { parent: list, index }, line };
}

export function stepGapNear(over: Entry | undefined, at: Point): Gap | undefined {
  const list = isStep(over) ? over?.parent?.thing.path : mainListOf(over);
  return list && gapIn(list, at);
}

/** Returns the topmost thing at a point of the window, passing over wires and what is being dragged. */
export function pointedAt(point: Point, ignored?: ReadonlySet<string>) {
  const element = document.elementsFromPoint(point.x, point.y).find((each) => {
    const entry = each.closest(".wires") ? undefined : entryOfElement(each);
    return entry && !ignored?.has(entry.box);
  });
  const fieldElement = element?.closest("[data-field]") ?? undefined;
  return {
    over: entryOfElement(element),
    /** It is the canvas or the open ground of a parent state, and no title or row. */
    isGround: !element?.closest(".box"),
    field: shown().scene.things.fields.get(fieldElement?.getAttribute("data-field") ?? "")?.field,
    fieldElement,
  };
}

export function placeAt(point: Point): Place & { line?: Rect } {
  const at = toCanvas(point);
  const { over, isGround } = pointedAt(point);
  const gap = isGround ? undefined : stepGapNear(over, at);
  return { at, over, gap: gap?.slot, line: gap?.line };
}

/** Returns the place after or within what is selected, for when there is no pointer. */
export function placeBySelection(): Place {
  const over = current();
  const rect = over && rectOfEntry(over);
  if (!over || !rect) return { at: shifted(centre(visibleArea()), { x: -100, y: -60 }) };
  const box = shown().scene.rects.get(over.box) ?? rect;
  const at = isParent(over)
    ? { x: box.x + 24, y: bottom(box) + 72 }
    : { x: right(box) + (over.kind === "state" ? 180 : 72), y: rect.y + 17 };
  // What is added to a state is more often another state than a step, which has its own commands.
  const list = over.kind === "state" ? undefined : mainListOf(over);
  return { at, over, gap: isStep(over) ? slotAfter(over) : list && { parent: list } };
}

const newCard = { width: 200, height: 80 };

/** Returns the free position that is nearest to a point, measured from the corner of `parent`. */
export function freePosition(at: Point, parent?: Entry, size: Size = newCard): Point {
  const { tree, rects } = shown().scene;
  const level = tree.branches.get(parent?.key ?? "") ?? tree.root;
  const taken = level.children.flatMap(({ key }) => rects.get(key) ?? []);
  const place = freePlace(
    { x: at.x, y: at.y, width: size.width, height: size.height },
    taken.map((rect) => grown(rect, 24)),
  );
  return difference(place, originOf(parent));
}

/** Returns the point of the canvas from which the children of a state are measured. */
export function originOf(parent: Entry | undefined): Point {
  const { positions } = shown().scene;
  const zero = { x: 0, y: 0 };
  return lineage(parent).reduce((sum, { key }) => shifted(sum, positions.get(key) ?? zero), zero);
}

/** Whether it is a layer, or a state that shows its children. */
export function isParent(entry: Entry): boolean {
  const branch = shown().scene.tree.branches.get(entry.key);
  return branch?.card.role === "layer" || Boolean(branch?.children.length);
}

/** Returns the first layer of a state or of the graph, if that has layers in place of states. */
export function firstLayerOf(parent: Entry | undefined): Entry | undefined {
  const { graph, entries } = shown().scene.things;
  const children = parent?.kind === "state" ? parent.thing.children : graph.states;
  const layer = children.find((child) => child.role === "layer");
  return layer && entries.get(pathKey(layer.path));
}

/** Returns the state or layer in which a new state belongs. There is none for the graph itself. */
export function parentForState({ over, transitionFrom }: Place): Entry | undefined {
  const parent = lineage(over).find(isParent) ?? transitionFrom?.parent;
  return firstLayerOf(parent) ?? parent;
}

export function canHoldStates(entry: Entry): boolean {
  const role = cardOf(entry)?.role;
  return (role === "state" || role === "layer") && !firstLayerOf(entry);
}

export function slotIn(parent: Entry | undefined): Slot {
  return { parent: (parent?.thing ?? shown().scene.things.graph).path };
}
