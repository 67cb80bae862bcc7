// Moving, folding and laying out, which change only the `editor:` block.
import type { Edit, Point } from "../../protocol/edits";
import type { Path } from "../../protocol/outline";
import { edit } from "../../store/editing";
import { reportFailure } from "../../store/notices";
import { shifted } from "../scene/geometry";
import { layOut } from "../scene/layout";
import { cardOf, isBox, lineage, type Entry } from "../scene/things";
import { canEdit, redraw, shown, useCanvas } from "../state";
import { pathsOf } from "./selection";
import { windowSize } from "./viewport";

type Positions = ReadonlyMap<string, Point>;

/** Returns the edit that writes each position which the file doesn't have yet. */
export function placing(changed?: Positions): Edit[] {
  const { tree, positions } = shown().scene;
  const cards = [...tree.branches.values()].flatMap(({ key, card }) => {
    const position = changed?.get(key) ?? positions.get(key);
    const at = position && { x: Math.round(position.x), y: Math.round(position.y) };
    const isWritten = card.placement?.x === at?.x && card.placement?.y === at?.y;
    return at && !isWritten ? [{ thing: card.path, at }] : [];
  });
  return cards.length > 0 ? [{ op: "place", cards }] : [];
}

/**
 * Makes edits that give some card a position. The others get theirs too, since a position means
 * nothing among cards that would be laid out differently the next time that the file is opened.
 */
export function editPlaced(edits: Edit[]) {
  return edit([...placing(), ...edits], { select: true });
}

/** Makes edits, and then others that need the path of what those made, as one step of the history. */
export async function editTwice(first: Edit[], second: (made: Path) => Edit[]) {
  const made = (await editPlaced(first))?.at(-1);
  return made && edit(second(made), { joinsLast: true, select: true });
}

/** Shows cards at new positions at once, and writes those if the file can be changed. */
export async function moveTo(positions: Positions) {
  const { memory } = shown();
  positions.forEach((position, key) => memory.moved.set(key, position));
  redraw();
  if (!canEdit()) return;
  const edits = placing(positions);
  if (edits.length > 0) await edit(edits);
  for (const [key, position] of positions) {
    if (memory.moved.get(key) === position) memory.moved.delete(key);
  }
  redraw();
}

export function moveBy(entries: Entry[], by: Point) {
  const { scene, memory } = shown();
  const moved = entries.flatMap(({ key }): [string, Point][] => {
    const position = memory.moved.get(key) ?? scene.positions.get(key);
    return position ? [[key, shifted(position, by)]] : [];
  });
  return moveTo(new Map(moved));
}

/** `apply` is not called if the author has turned to another graph meanwhile. */
async function layOutThen(kept: Positions, apply: (positions: Positions) => void) {
  const { memory } = shown();
  const isStillShown = () => useCanvas.getState().shown?.memory === memory;
  // Cards that have never been in sight are drawn while this is set, which gives their sizes.
  memory.isLayingOut = true;
  redraw();
  do await new Promise(requestAnimationFrame);
  while (isStillShown() && !shown().scene.isMeasured);

  if (isStillShown()) {
    const { scene } = shown();
    const job = { ...scene, ground: { ...scene.ground, positions: kept }, window: windowSize() };
    const positions = await layOut(job).catch((failure: unknown) => {
      reportFailure(failure);
      // Cards that would cover each other give way, so even this shows them all.
      const keys = [...scene.tree.branches.keys()];
      return new Map(keys.map((key) => [key, scene.positions.get(key) ?? { x: 0, y: 0 }]));
    });
    if (isStillShown()) apply(positions);
  }
  memory.isLayingOut = false;
  redraw();
}

/** Lays out the levels that have no positions, and keeps the result only in memory. */
export function layOutUnplaced() {
  const { scene, memory } = shown();
  return layOutThen(scene.ground.positions, (positions) =>
    positions.forEach((position, key) => memory.positions.set(key, position)),
  );
}

export function layOutAll() {
  return layOutThen(new Map(), (positions) => {
    // The graph then comes into view as if it had just been opened.
    shown().memory.viewport = undefined;
    void moveTo(positions);
  });
}

export function isFolded(entry: Entry): boolean {
  return shown().memory.folds.get(entry.key) ?? cardOf(entry)?.placement?.folded ?? false;
}

function foldInMemory(entries: Entry[], folded: boolean | undefined) {
  const { memory } = shown();
  const folds = new Map(memory.folds);
  for (const { key } of entries) {
    if (folded === undefined) folds.delete(key);
    else folds.set(key, folded);
  }
  memory.folds = folds;
  redraw();
}

/** The file keeps the folds of cards and states. Those of rows last while the page is open. */
export function fold(entries: Entry[], folded: boolean) {
  const kept = canEdit() ? entries.filter(isBox) : [];
  foldInMemory(
    entries.filter((entry) => !kept.includes(entry)),
    folded,
  );
  if (kept.length === 0) return;
  foldInMemory(kept, undefined);
  void edit([{ op: "fold", things: pathsOf(kept), folded }]);
}

/** Opens all that hides a thing, without changing the file. */
export function unfoldAround(entry: Entry) {
  const hiding = lineage(entry.parent).filter(isFolded);
  if (hiding.length > 0) foldInMemory(hiding, false);
}
