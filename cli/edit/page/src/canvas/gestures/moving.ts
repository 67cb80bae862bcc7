// Dragging cards, states, rows and cases, and the box that selects several.
import type { Point } from "../../protocol/edits";
import { edit } from "../../store/editing";
import { editPlaced, moveBy } from "../actions/arranging";
import {
  canHoldStates,
  firstLayerOf,
  freePosition,
  gapIn,
  isParent,
  originOf,
  placeAt,
  pointedAt,
  slotIn,
} from "../actions/places";
import { boxesInOrder, pathsOf, selectedEntries, selectEntries } from "../actions/selection";
import { toCanvas } from "../actions/viewport";
import { boundsOf, difference, encloses, overlap, shifted } from "../scene/geometry";
import { cardOf, describe, lineage, type Entry } from "../scene/things";
import { ancestry } from "../scene/tree";
import { canEdit, shown } from "../state";
import type { Drag } from "./drag";

/** Returns the keys of the boxes, of the states within them, and of the labels between those. */
function carriedBy(boxes: Entry[]): Set<string> {
  const { tree } = shown().scene;
  const roots = new Set(boxes.map((box) => box.key));
  const keys = new Set<string>();
  for (const branch of tree.branches.values()) {
    if (ancestry(branch).some(({ key }) => roots.has(key))) keys.add(branch.key);
  }
  for (const { key, source, targets } of tree.arrows) {
    if ([source, ...targets].every((end) => keys.has(end))) keys.add(key);
  }
  return keys;
}

/** Returns the new parent of states that are dropped here, unless they stay in their own. */
function newParent(states: Entry[], pointer: Point, by: Point, carried: Set<string>) {
  const { rects } = shown().scene;
  const [first] = states;
  const canNest = (entry: Entry) =>
    ["state", "final", "history"].includes(cardOf(entry)?.role ?? "") &&
    entry.parent === first?.parent;
  if (!first || !canEdit() || !states.every(canNest)) return undefined;

  const parent = lineage(pointedAt(pointer, carried).over).find(canHoldStates);
  if (parent === first.parent || (!parent && firstLayerOf(undefined))) return undefined;
  // A state that still touches its parent makes that grow, and doesn't leave it.
  const [rect, home] = [rects.get(first.key), rects.get(first.parent?.key ?? "")];
  const isLeaving = !lineage(parent).includes(first.parent ?? first);
  if (isLeaving && rect && home && overlap(shifted(rect, by), home)) return undefined;
  return { parent };
}

function nest(states: Entry[], parent: Entry | undefined, by: Point) {
  const origins = states.map((state) => shifted(originOf(state), by));
  const at = difference(boundsOf(origins), originOf(parent));
  // A state that had no children has no room yet, so its first finds a place by itself.
  const hasRoom = !parent || shown().scene.tree.branches.get(parent.key)?.children.length;
  const moving = { op: "move", things: pathsOf(states), to: slotIn(parent) } as const;
  const top = (shown().scene.rects.get(parent?.key ?? "")?.height ?? 0) + 24;
  return editPlaced([{ ...moving, at: hasRoom ? at : { x: 24, y: top } }]);
}

export function dragBoxes(boxes: Entry[], start: Point): Drag {
  const keys = carriedBy(boxes);
  const from = toCanvas(start);
  return (pointer) => {
    const { x, y } = difference(toCanvas(pointer), from);
    const by = { x: Math.round(x), y: Math.round(y) };
    const nesting = newParent(boxes, pointer, by, keys);
    return {
      feedback: {
        moving: { keys, by },
        target: shown().scene.rects.get(nesting?.parent?.key ?? ""),
      },
      drop: () => (nesting ? nest(boxes, nesting.parent, by) : moveBy(boxes, by)),
    };
  };
}

/** Steps go into any list, or become a card on empty space. Cases stay among cases. */
export function dragRows(rows: Entry[], grabbed: Entry): Drag {
  const things = pathsOf(rows);
  const text = rows.length > 1 ? `${rows.length} rows` : describe(grabbed);
  return (pointer) => {
    const place = placeAt(pointer);
    const carried = { text, at: place.at };
    const around = lineage(place.over);
    const isInItself = around.slice(1).some((outer) => rows.includes(outer));
    let gap = place.gap && place.line && { slot: place.gap, line: place.line };
    if (grabbed.kind === "item") {
      const list = around.find(({ kind }) => kind === "items");
      gap = list && gapIn(list.thing.path, place.at);
    } else if (!place.over || (isParent(place.over) && !gap)) {
      const drop = () => editPlaced([{ op: "extract", steps: things, at: freePosition(place.at) }]);
      return { feedback: { carried: { ...carried, text: `${text} (as a card)` } }, drop };
    }
    if (!gap || (isInItself && grabbed.kind !== "item")) return { feedback: { carried } };
    const to = gap.slot;
    return {
      feedback: { carried, target: gap.line },
      drop: () => edit([{ op: "move", things, to }], { select: true }),
    };
  };
}

export function dragMarquee(start: Point): Drag {
  const from = toCanvas(start);
  return (pointer) => {
    const marquee = boundsOf([from, toCanvas(pointer)]);
    const isCaught = (entry: Entry) => {
      const rect = shown().scene.rects.get(entry.box);
      return rect && (isParent(entry) ? encloses(marquee, rect) : overlap(marquee, rect));
    };
    return {
      feedback: { marquee },
      drop: () =>
        selectEntries([...new Set([...selectedEntries(), ...boxesInOrder().filter(isCaught)])]),
    };
  };
}
