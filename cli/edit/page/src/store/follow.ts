// A path names a step by its index, so a change above the step makes the path name another one. These
// functions carry a path from one outline to the next, for the selection and for edits that waited.

import type { Edit } from "../protocol/edits";
import type { Outline, Path } from "../protocol/outline";
import { asEdited } from "./lineEndings";
import { findThing, pathKey, thingsOf } from "./things";

/** An outline, and the text that it was made from. */
export interface Reading {
  text: string;
  outline: Outline;
}

interface Sibling {
  key: string | number;
  /** An item's text without white space, which stays the same when it is moved or indented. */
  content: string;
}

const families = new WeakMap<Reading, Map<string, Sibling[]>>();

/** Groups all things by the `pathKey` of their parent's path. */
function groupByParent({ text, outline }: Reading): Map<string, Sibling[]> {
  const source = asEdited(text);
  const groups = new Map<string, Sibling[]>();
  for (const { thing } of thingsOf(outline).values()) {
    const key = thing.path.at(-1);
    if (key !== undefined) {
      const parent = pathKey(thing.path.slice(0, -1));
      const written =
        typeof key === "number" && thing.span ? source.slice(thing.span.from, thing.span.to) : "";
      const siblings = groups.get(parent) ?? [];
      siblings.push({ key, content: written.replace(/\s/g, "") });
      groups.set(parent, siblings);
    }
  }
  return groups;
}

function childrenOf(reading: Reading, parent: Path): Sibling[] {
  const groups = families.get(reading) ?? groupByParent(reading);
  families.set(reading, groups);
  return groups.get(pathKey(parent)) ?? [];
}

function followIndex(before: Sibling[], after: Sibling[], index: number): number | undefined {
  const same = (old: number, now: number) => before[old]?.content === after[now]?.content;
  const shift = after.length - before.length;
  const positions = before.map((_, position) => position);
  if (positions.slice(0, index + 1).every((position) => same(position, position))) {
    return index;
  }
  if (positions.slice(index).every((position) => same(position, position + shift))) {
    return index + shift >= 0 ? index + shift : undefined;
  }
  const twins = after.flatMap((_, position) => (same(index, position) ? [position] : []));
  if (twins.length === 1) {
    return twins[0];
  }
  // With as many siblings as before, it was changed where it stands.
  return shift === 0 ? index : undefined;
}

/** A name that has gone was renamed, if a new name has taken its place among its siblings. */
function followName(before: Sibling[], after: Sibling[], name: string) {
  const heir = after[before.findIndex(({ key }) => key === name)]?.key;
  const isNew = !before.some(({ key }) => key === heir);
  return before.length === after.length && isNew ? heir : undefined;
}

/** Returns the path of the same thing in a later reading, or nothing if it has gone. */
export function followPath(path: Path, before: Reading, after: Reading): Path | undefined {
  if (before.text === after.text) {
    return path;
  }
  const followed: Path = [];
  for (const [depth, key] of path.entries()) {
    const isThing = findThing(before.outline, path.slice(0, depth + 1));
    const keepsName = typeof key === "string" && findThing(after.outline, [...followed, key]);
    let next: string | number | undefined = key;
    if (isThing && !keepsName) {
      const old = childrenOf(before, path.slice(0, depth));
      const now = childrenOf(after, followed);
      next = typeof key === "number" ? followIndex(old, now, key) : followName(old, now, key);
    }
    if (next === undefined) {
      return undefined;
    }
    followed.push(next);
  }
  return followed;
}

/** The members of an edit that hold the author's values. Any other list of keys is a path. */
const valueMembers = new Set(["value", "values", "details", "inputs"]);

/** Returns the edits with their paths followed. Throws if one of their things has gone. */
export function followEdits(edits: Edit[], before: Reading, after: Reading): Edit[] {
  function follow(part: unknown): unknown {
    if (typeof part !== "object" || part === null) {
      return part;
    }
    if (Array.isArray(part)) {
      const isPath = part.every((item) => typeof item !== "object");
      const followed = isPath ? followPath(part as Path, before, after) : part.map(follow);
      if (!followed) {
        throw new Error("That was changed by another edit in the meantime. Try it again.");
      }
      return followed;
    }
    const members = Object.entries(part as Record<string, unknown>).map(([name, member]) => [
      name,
      valueMembers.has(name) ? member : follow(member),
    ]);
    const result = Object.fromEntries(members) as Record<string, unknown>;
    if ("parent" in part && "index" in part && typeof part.index === "number") {
      // A slot stays before the same child.
      const child = followPath([...(part.parent as Path), part.index], before, after);
      result.index = child?.at(-1) ?? part.index;
    }
    return result;
  }
  return edits.map((edit) => follow(edit) as Edit);
}
