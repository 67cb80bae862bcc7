// Adds a node, a step, a state or an output at a place.
import type { Edit, NewStep, Values } from "../../protocol/edits";
import type { PaletteEntry } from "../../protocol/outline";
import { edit } from "../../store/editing";
import { lineage, type Entry } from "../scene/things";
import { shown, shownOutline } from "../state";
import { editPlaced, editTwice } from "./arranging";
import { freePosition, parentForState, slotIn, type Place } from "./places";
import { addTransition } from "./wiring";

export function paletteEntry(type: string): PaletteEntry | undefined {
  return shownOutline()?.palette.find((entry) => entry.type === type);
}

/** Returns the input of a new node that a dropped data wire should feed. */
export function inputFor(entry: PaletteEntry, type: string | undefined) {
  const open = entry.inputs.filter((input) => !input.literalOnly);
  const free = open.find((input) => !input.type || input.type === "any");
  return open.find((input) => input.type === type) ?? free ?? open[0];
}

/** The place is that of the new card's port, so a card that feeds an input lies to the left of it. */
function cardPosition({ at, feeds }: Place, parent?: Entry) {
  return freePosition({ x: at.x - (feeds ? 200 : 0), y: at.y - 17 }, parent);
}

function addingNode(entry: PaletteEntry, place: Place, values?: Values): Edit {
  const { from, feeds, reads } = place;
  const input = reads && inputFor(entry, reads.type)?.name;
  return {
    op: "addNode",
    graph: shown().scene.things.graph.path,
    type: entry.type,
    values,
    at: cardPosition(place),
    from: entry.step ? from : undefined,
    feeds: feeds && { input: feeds.path },
    reads:
      reads && input ? { input, source: { thing: reads.thing, output: reads.output } } : undefined,
  };
}

export function addNode(entry: PaletteEntry, place: Place, values?: Values) {
  if (!place.gap || !entry.step) return editPlaced([addingNode(entry, place, values)]);
  return addStep({ kind: "node", type: entry.type, values }, place);
}

/** A step that has no list to join gets a card of its own. */
export function addStep(step: NewStep, place: Place) {
  if (place.gap) return edit([{ op: "addStep", to: place.gap, step }], { select: true });
  const holder = paletteEntry("Do");
  if (!holder) return undefined;
  return editTwice([addingNode(holder, place)], (card) => [
    { op: "addStep", to: { parent: [...card, "Output"] }, step },
  ]);
}

export async function addState(place: Place, values?: Values) {
  const parent = parentForState(place);
  const isNear = !parent || lineage(place.over ?? place.transitionFrom).includes(parent);
  const at = isNear ? cardPosition(place, parent) : undefined;
  const made = (await editPlaced([{ op: "addState", to: slotIn(parent), values, at }]))?.at(-1);
  if (made && place.transitionFrom) await addTransition(place.transitionFrom, made, true);
}

export function addLayer(parent: Entry | undefined) {
  return editPlaced([{ op: "addLayer", to: slotIn(parent) }]);
}

export function addOutput(place: Place) {
  const source = place.reads && { thing: place.reads.thing, output: place.reads.output };
  const at = cardPosition(place);
  const owner = shown().scene.things.graph.path;
  return editTwice([{ op: "declare", owner, what: "output" }], (made) => [
    { op: "place", cards: [{ thing: made, at }] },
    ...(source ? [{ op: "wireData" as const, input: made, source }] : []),
  ]);
}
