// The trace names a step without an id by its path, such as `begin.Output[0].Cases[2].Output[0]`.
// Beside the canvas, a short name is enough.

import type { Line } from "../protocol/play";
import { findFile } from "../store/store";
import { findThing } from "../store/things";

/** Returns a node's id, or else its type if its file is open. */
export function subjectOf({ subject = "", place, kind, text }: Line): string {
  if (kind === "write" || kind === "transition" || text.includes(`${subject} -> `)) {
    return "";
  }
  // The text of a call begins with its type.
  if (kind === "call" && subject.endsWith("]")) {
    return "";
  }
  const outline = place && findFile(place.file)?.reading?.outline;
  if (!subject.endsWith("]") || !outline) {
    // In a used graph, the name begins with that of the step which uses it.
    return subject.replace(/^.*\]\//, "");
  }
  let located = findThing(outline, place.path);
  while (located && located.kind !== "card") {
    located = located.parent;
  }
  return located?.thing.type ?? subject;
}

/** Shortens the names of items, so that `room[bar]` is "bar", and `room[0]` is "case 1". */
export function shortText(text: string): string {
  const nameItem = (item: string) => (/^\d+$/.test(item) ? `case ${Number(item) + 1}` : item);
  return text
    .replace(/^fires \S+\[([^[\]]+)\]/, (_, item: string) => `takes ${nameItem(item)}`)
    .replace(/^\S+\[([^[\]]+)\](?= is held back)/, (_, item: string) => nameItem(item))
    .replace(/`(when|once|after)`/g, "“$1”");
}

/** Returns why a guard failed, without what its place on the canvas already says. */
export function guardNote(text: string): string {
  return shortText(text)
    .replace(/^.*( -> | reacts)[^:]*: /, "")
    .replace(/^.* is held back/, "held back")
    .replace(/\d+\.\d{4,}/g, (number) => String(Number(Number(number).toPrecision(4))));
}

export function clockText(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  const withinMinute = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${withinMinute}`;
}
