// Decides what a press, a double click or a right click on the canvas means. React Flow only pans and zooms.
import type { MouseEvent, PointerEvent } from "react";
import type { Point } from "../../protocol/edits";
import { openPalette } from "../actions/palette";
import { placeAt } from "../actions/places";
import {
  entryOfElement,
  focusCanvas,
  selectedEntries,
  selectedWholes,
  selectEntries,
  toggleSelected,
} from "../actions/selection";
import { rectOfElement } from "../actions/viewport";
import type { Plug } from "../actions/wiring";
import { canBeTyped, canOpen, open } from "../commands";
import { centre } from "../scene/geometry";
import { isBox, isStep, type Entry } from "../scene/things";
import { canEdit, shown, startEditing, useCanvas } from "../state";
import { dragWire } from "./connecting";
import { followPress, type Drag } from "./drag";
import { dragBoxes, dragMarquee, dragRows } from "./moving";

export const pointerOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** What lies over the canvas, or does its own work when it is pressed. */
const controls = ".canvas-overlay, .react-flow__panel, .typing, .conditions, select, input, button";

export function pressPort(event: PointerEvent, plug: Plug) {
  if (event.button !== 0 || !canEdit()) return;
  event.stopPropagation();
  const from = centre(rectOfElement(event.currentTarget));
  const entry = entryOfElement(event.currentTarget);
  followPress(
    pointerOf(event),
    () => dragWire(plug, from),
    () => entry && selectEntries([entry]),
  );
}

function dragOf(entry: Entry, start: Point): Drag | undefined {
  const movesAsRow = canEdit() && (isStep(entry) || entry.kind === "item");
  if (movesAsRow) {
    const rows = selectedWholes().filter((row) =>
      isStep(entry) ? isStep(row) : row.kind === "item",
    );
    return dragRows(rows.length > 0 ? rows : [entry], entry);
  }
  // Any other part of a card is a handle for the whole of it.
  const box = shown().scene.things.entries.get(entry.box);
  if (!box) return undefined;
  if (!selectedEntries().includes(box)) selectEntries([box]);
  return dragBoxes(selectedWholes().filter(isBox), start);
}

function selectWire(key: string) {
  const { cables, things } = shown().scene;
  const cable = cables.find((each) => each.key === key);
  const reader = things.entries.get(cable?.target ?? "");
  selectEntries(reader ? [reader] : []);
  useCanvas.setState({ selectedCable: cable });
}

export function press(event: PointerEvent) {
  const target = event.target as Element;
  if (event.button !== 0 || !event.currentTarget.contains(target)) return;
  const entry = entryOfElement(target);
  if (target.closest(controls)) {
    if (entry && !target.closest("button") && !selectedEntries().includes(entry))
      selectEntries([entry]);
    return;
  }
  focusCanvas();
  useCanvas.setState({ editing: undefined });
  const start = pointerOf(event);
  const extend = event.shiftKey || event.ctrlKey || event.metaKey;
  const dataWire = target.closest("[data-cable]")?.getAttribute("data-cable");

  if (dataWire) {
    selectWire(dataWire);
  } else if (entry && target.closest(".box")) {
    if (extend) return toggleSelected(entry);
    if (!selectedEntries().includes(entry)) selectEntries([entry]);
    followPress(
      start,
      () => dragOf(entry, start),
      () => selectEntries([entry]),
    );
  } else if (extend) {
    // This keeps the press from React Flow, which would pan.
    event.preventDefault();
    followPress(
      start,
      () => dragMarquee(start),
      () => entry && toggleSelected(entry),
    );
  } else {
    followPress(
      start,
      () => undefined,
      () => selectEntries(entry ? [entry] : []),
    );
  }
}

export function doubleClick(event: MouseEvent) {
  const target = event.target as Element;
  if (target.closest(controls) || !event.currentTarget.contains(target)) return;
  const entry = target.closest(".box, .wires") ? entryOfElement(target) : undefined;
  if (entry && canOpen(entry)) open(entry);
  else if (!canEdit()) return;
  else if (entry && canBeTyped(entry)) startEditing(entry.thing.path);
  else openPalette(placeAt(pointerOf(event)), pointerOf(event));
}

/** Selects what a menu is about to be opened for. */
export function rightClick(event: MouseEvent) {
  const entry = entryOfElement(event.target);
  const dataWire = (event.target as Element).closest("[data-cable]")?.getAttribute("data-cable");
  if (dataWire) selectWire(dataWire);
  else if (!entry || !selectedEntries().includes(entry)) selectEntries(entry ? [entry] : []);
}
