// The keys that only mean something while the canvas has the focus. The rest are in commands.ts.
import type { FocusEvent, KeyboardEvent } from "react";
import type { Point } from "../../protocol/edits";
import { moveBy } from "../actions/arranging";
import { openPalette } from "../actions/palette";
import {
  beside,
  current,
  entryOfElement,
  focusCanvas,
  following,
  goTo,
  selectedWholes,
  selectEntries,
} from "../actions/selection";
import { elementOf, panBy } from "../actions/viewport";
import { canOpen, open } from "../commands";
import { isBox, lineage, type Entry } from "../scene/things";
import { canEdit, startEditing, useCanvas } from "../state";

const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Returns the controls of a thing's own fields, without those of the steps within it. */
function controlsOf(entry: Entry | undefined): HTMLElement[] {
  const all =
    entry && elementOf(entry.key)?.querySelectorAll<HTMLElement>(".code-field, select, input");
  return [...(all ?? [])].filter((control) => entryOfElement(control) === entry);
}

function pressArrow(event: KeyboardEvent, { x, y }: Point): boolean {
  if (event.ctrlKey || event.metaKey) {
    panBy({ x: -80 * x, y: -80 * y });
  } else if (event.altKey) {
    const boxes = selectedWholes().filter(isBox);
    // For rows, these are the keys of the commands that reorder them.
    if (boxes.length === 0) return x !== 0;
    void moveBy(boxes, { x: 16 * x, y: 16 * y });
  } else {
    const step = x + y > 0 ? 1 : -1;
    goTo(x === 0 ? following(current(), step) : beside(current(), step), event.shiftKey);
  }
  return true;
}

function pressEnter(entry: Entry) {
  const [control] = canEdit() ? controlsOf(entry) : [];
  if (control) control.focus({ preventScroll: true });
  else if (canOpen(entry)) open(entry);
  else if (canEdit() && entry.kind === "steps") openPalette();
  else if (canEdit() && (entry.kind === "transition" || isBox(entry)))
    startEditing(entry.thing.path);
}

function pressOnCanvas(event: KeyboardEvent): boolean {
  const entry = current();
  const arrow = arrows[event.key];
  if (arrow) return pressArrow(event, arrow);
  if (event.key === "Enter" && entry) {
    pressEnter(entry);
  } else if (event.key === "Escape" && entry) {
    const outer = lineage(entry.parent).find(({ kind }) => kind !== "steps" && kind !== "items");
    selectEntries(outer ? [outer] : []);
  } else {
    return false;
  }
  return true;
}

/** Tab goes through a thing's fields. Leaving the last, like Enter and Escape, returns to the canvas. */
export function pressInField(event: KeyboardEvent) {
  const target = event.target as HTMLElement;
  if (event.key !== "Tab" || !target.closest(".box")) return;
  const controls = controlsOf(entryOfElement(target));
  const index = controls.findIndex((control) => control.contains(target));
  const next = controls[index + (event.shiftKey ? -1 : 1)];
  // While completions are offered, Tab takes one.
  if (index < 0 || document.querySelector(".cm-tooltip-autocomplete")) return;
  event.preventDefault();
  event.stopPropagation();
  if (next) next.focus({ preventScroll: true });
  else stopEditing();
}

/** A field takes the focus from its own editor when Enter or Escape ends the typing. */
export function takeFocusBack({ target }: FocusEvent) {
  if (target.matches(".code-field.typing")) stopEditing();
}

export function stopEditing() {
  focusCanvas();
  useCanvas.setState({ editing: undefined });
}

export function pressKey(event: KeyboardEvent) {
  if ((event.ctrlKey || event.metaKey) && event.key === "v") {
    // The browser then sends the text in a paste event, without asking for permission to read it.
    event.stopPropagation();
  } else if (event.target === event.currentTarget) {
    if (pressOnCanvas(event)) event.preventDefault();
  } else if (event.key === "Enter" || event.key === "Escape") {
    if (document.activeElement?.matches(".box :is(select, input)")) stopEditing();
  }
}
