// Rectangles on the canvas, and the search for a free place among them.
import type { Point } from "../../protocol/edits";

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export const right = (rect: Rect) => rect.x + rect.width;
export const bottom = (rect: Rect) => rect.y + rect.height;

export function centre(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function shifted<T extends Point>(thing: T, by: Point): T {
  return { ...thing, x: thing.x + by.x, y: thing.y + by.y };
}

export function difference(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function grown(rect: Rect, margin: number): Rect {
  return {
    x: rect.x - margin,
    y: rect.y - margin,
    width: rect.width + 2 * margin,
    height: rect.height + 2 * margin,
  };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
}

export function encloses(outer: Rect, inner: Rect): boolean {
  const across = outer.x <= inner.x && right(inner) <= right(outer);
  return across && outer.y <= inner.y && bottom(inner) <= bottom(outer);
}

/** Returns the least rectangle around all of the rectangles and points. */
export function boundsOf(things: (Point & Partial<Size>)[]): Rect {
  if (things.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, farRight, farBottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of things) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    farRight = Math.max(farRight, x + width);
    farBottom = Math.max(farBottom, y + height);
  }
  return { x: left, y: top, width: farRight - left, height: farBottom - top };
}

/** Returns the room between two rectangles along each axis. It is negative where they overlap. */
export function gapBetween(a: Rect, b: Rect): Point {
  return {
    x: Math.max(a.x, b.x) - Math.min(right(a), right(b)),
    y: Math.max(a.y, b.y) - Math.min(bottom(a), bottom(b)),
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/**
 * Returns the cheapest place for `wanted` that overlaps no obstacle. By default that is the nearest.
 * Such a place is either the wanted one or touches obstacles, so only their edges are tried.
 */
export function freePlace(
  wanted: Rect,
  obstacles: Rect[],
  costOf: (place: Rect) => number = (place) => distance(place, wanted),
): Rect {
  const isFree = (place: Rect, among: Rect[]) => !among.some((other) => overlap(place, other));
  if (isFree(wanted, obstacles)) return wanted;

  for (let reach = 200; ; reach *= 2) {
    const area = grown(wanted, reach);
    const near = obstacles.filter((obstacle) => overlap(obstacle, area));
    const xs = new Set([wanted.x, ...near.flatMap((o) => [o.x - wanted.width - 1, right(o) + 1])]);
    const ys = new Set([
      wanted.y,
      ...near.flatMap((o) => [o.y - wanted.height - 1, bottom(o) + 1]),
    ]);
    let best: Rect | undefined;
    let bestCost = Infinity;
    for (const x of xs) {
      for (const y of ys) {
        const place = { ...wanted, x, y };
        const cost = costOf(place);
        if (cost < bestCost && encloses(area, place) && isFree(place, near)) {
          best = place;
          bestCost = cost;
        }
      }
    }
    if (best) return best;
  }
}
