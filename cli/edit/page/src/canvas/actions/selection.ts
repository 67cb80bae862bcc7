// The page's selection as the canvas sees it, and moving it by keyboard.
import { select } from "../../store/selection";
import { activeFile } from "../../store/store";
import { pathKey } from "../../store/things";
import { centre, gapBetween } from "../scene/geometry";
import { entryAround, lineage, type Entry } from "../scene/things";
import { ancestry } from "../scene/tree";
import { shown, useCanvas } from "../state";
import { elementOf, rectOfEntry, reveal } from "./viewport";

export function selectedEntries(): Entry[] {
  const things = useCanvas.getState().shown?.scene.things;
  const selection = activeFile()?.selection ?? [];
  return things ? [...new Set(selection.flatMap((path) => entryAround(things, path) ?? []))] : [];
}

/** Returns the thing that was selected last, on which the commands for one thing act. */
export function current(): Entry | undefined {
  return selectedEntries().at(-1);
}

/** Returns what can be moved, copied or deleted. A thing within another goes with that one. */
export function selectedWholes(): Entry[] {
  const entries = selectedEntries().filter(({ kind }) => kind !== "steps" && kind !== "items");
  const chosen = new Set(entries);
  return entries.filter((entry) => !lineage(entry.parent).some((outer) => chosen.has(outer)));
}

export const pathsOf = (entries: Entry[]) => entries.map((entry) => entry.thing.path);

export function selectEntries(entries: Entry[]) {
  useCanvas.setState({ selectedCable: undefined });
  select(pathsOf(entries), "canvas");
}

export function toggleSelected(entry: Entry) {
  const others = selectedEntries().filter((other) => other !== entry);
  selectEntries(others.length < selectedEntries().length ? others : [...others, entry]);
}

export function goTo(entry: Entry | undefined, extend = false) {
  if (!entry) return;
  selectEntries([...(extend ? selectedEntries().filter((other) => other !== entry) : []), entry]);
  const rect = rectOfEntry(entry);
  if (rect) reveal(rect);
}

export function focusCanvas() {
  useCanvas.getState().shown?.element.focus({ preventScroll: true });
}

/** Returns the thing that an element draws, or is part of. */
export function entryOfElement(element: EventTarget | null | undefined): Entry | undefined {
  const key =
    element instanceof Element && element.closest("[data-thing]")?.getAttribute("data-thing");
  return key ? shown().scene.things.entries.get(key) : undefined;
}

/** Returns every card, state and label that is not folded away. */
export function boxesInOrder(): Entry[] {
  const { things, tree } = shown().scene;
  const labels = new Set(tree.arrows.map((arrow) => arrow.key));
  return [...things.entries.values()].filter(
    (entry) =>
      tree.branches.has(entry.key) || (entry.kind === "transition" && labels.has(entry.box)),
  );
}

/** Returns the next or previous thing in the order of reading, by which everything can be reached. */
export function following(entry: Entry | undefined, step: 1 | -1): Entry | undefined {
  const boxes = boxesInOrder();
  const index = boxes.findIndex((box) => box.box === entry?.box);
  const rowsOf = (box: Entry | undefined) => {
    const drawn = box && elementOf(box.key)?.querySelectorAll("[data-thing]");
    return box ? [box, ...[...(drawn ?? [])].flatMap((row) => entryOfElement(row) ?? [])] : [];
  };
  if (!entry || index < 0) return boxes[0];
  const rows = rowsOf(boxes[index]);
  return rows[rows.indexOf(entry) + step] ?? rowsOf(boxes[index + step]).at(step > 0 ? 0 : -1);
}

/** Returns what a wire leads to from here, or else the nearest card or label to the right or left. */
export function beside(entry: Entry | undefined, step: 1 | -1): Entry | undefined {
  const { things, tree, rects } = shown().scene;
  const from = entry && rects.get(entry.box);
  if (!from) return boxesInOrder()[0];
  if (entry.kind === "link" && entry.thing.target && step > 0) {
    return things.entries.get(pathKey(entry.thing.target));
  }
  const around = ancestry(tree.branches.get(entry.box)).map((branch) => branch.key);
  let best: { entry: Entry; cost: number } | undefined;
  for (const other of boxesInOrder()) {
    const rect = rects.get(other.box);
    if (!rect || around.includes(other.box)) continue;
    const isAhead = (centre(rect).x - centre(from).x) * step > 0;
    const gap = gapBetween(from, rect);
    const cost = gap.x + 3 * Math.max(gap.y, 0) + Math.abs(rect.y - from.y) / 10;
    if (isAhead && gap.x >= 0 && cost < (best?.cost ?? Infinity)) best = { entry: other, cost };
  }
  return best?.entry;
}
