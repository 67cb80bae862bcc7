// What the inspector calls things.

import type { Outline, Path } from "../protocol/outline";
import { findThing, type Located } from "../store/things";

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function nameOf({ kind, thing }: Located): string {
  switch (kind) {
    case "card":
      return [thing.type, thing.id].filter(Boolean).join(" ");
    case "state":
    case "row":
      return thing.id;
    case "transition":
      return thing.label.join(", ") || "always";
    case "item":
      return thing.id ?? `${thing.path.at(-2)} ${Number(thing.path.at(-1)) + 1}`;
    case "statement":
    case "link":
      return thing.text;
    case "field":
      return thing.port.name;
    default:
      return thing.name;
  }
}

/** The same, but for a card only its id, or else its type. */
export function shortNameOf(located: Located): string {
  return located.kind === "card" ? (located.thing.id ?? located.thing.type) : nameOf(located);
}

/** Returns a state's name after those of the states around it, as in `Move/Ground/Idle`. */
export function fullStateName(outline: Outline, path: Path): string {
  const names: string[] = [];
  for (let at = findThing(outline, path); at?.kind === "state"; at = at.parent) {
    names.unshift(at.thing.id);
  }
  return names.join("/");
}
