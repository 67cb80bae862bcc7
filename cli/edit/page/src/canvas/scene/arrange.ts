// Turns positions and measured sizes into a rectangle for each card, state and label. Only the
// positions of cards and states are kept in the file, so the rest must follow from them.
import type { Point } from "../../protocol/edits";
import type { Card } from "../../protocol/outline";
import {
  bottom,
  boundsOf,
  centre,
  distance,
  freePlace,
  gapBetween,
  grown,
  overlap,
  right,
  shifted,
  type Rect,
  type Size,
} from "./geometry";
import { stepsIn } from "./things";
import type { Arrow, Branch, Level } from "./tree";

/** The size of a card or label as it was drawn. For a parent state, that of its head. */
export interface Measure extends Size {
  /** How far below its top each port is. */
  ports: Record<string, number>;
}

export interface Ground {
  /** Each is measured from the corner of its parent. */
  positions: ReadonlyMap<string, Point>;
  measures: ReadonlyMap<string, Measure>;
  /** For a card without a position, one that is wired to it. */
  neighbourOf: (key: string) => { key: string; before: boolean } | undefined;
}

export interface Arrangement {
  rects: Map<string, Rect>;
  /** The position that would put each card where it is shown. */
  positions: Map<string, Point>;
}

/** The room between a parent's border and what it contains. */
export const padding = 24;
const cardGap = 16;
const labelGap = 24;
const stackGap = 10;

/** A large graph is only drawn and measured where it is in sight. */
const unmeasured: Size = { width: 120, height: 24 };

const likelySizes = new WeakMap<Card, Size>();

function likelySize(card: Card): Size {
  const known = likelySizes.get(card);
  if (known) return known;
  const rows = stepsIn(card).length + card.fields.filter(({ form }) => form !== "unset").length;
  const size = { width: rows > 0 ? 200 : 120, height: 34 + 28 * rows };
  likelySizes.set(card, size);
  return size;
}

export function sizeOf(measures: Ground["measures"], key: string, card?: Card): Size {
  const { width, height } = measures.get(key) ?? (card ? likelySize(card) : unmeasured);
  return { width, height };
}

/** Arranges all that is within a level. A parent's own rectangle is among the results. */
export function arrange(level: Level | Branch, ground: Ground): Arrangement {
  const head =
    "card" in level ? { x: 0, y: 0, ...sizeOf(ground.measures, level.key, level.card) } : undefined;
  if (head && level.children.length === 0)
    return { rects: new Map([[level.key, head]]), positions: new Map() };
  const result: Arrangement = { rects: new Map(), positions: new Map() };
  const insides = new Map(level.children.map((child) => [child.key, arrange(child, ground)]));
  const shapeOf = (key: string) =>
    insides.get(key)?.rects.get(key) ?? { x: 0, y: 0, ...unmeasured };

  const start = head ? { x: padding, y: head.height + padding } : { x: 0, y: 0 };
  const places = placeChildren(level, ground, shapeOf, start);
  for (const [key, place] of places) {
    const position = { x: place.x - shapeOf(key).x, y: place.y - shapeOf(key).y };
    result.positions.set(key, position);
    insides.get(key)?.rects.forEach((rect, of) => result.rects.set(of, shifted(rect, position)));
    insides.get(key)?.positions.forEach((point, of) => result.positions.set(of, point));
  }

  if (head) result.rects.set(level.key, head);
  const labels = placeLabels(level, ground, result.rects, head ? start : undefined);
  if (head && places.size > 0) {
    const content = grown(boundsOf([...places.values(), ...labels]), padding);
    result.rects.set(level.key, boundsOf([content, head, { x: 0, y: content.y - head.height }]));
  }
  return result;
}

function placeChildren(
  level: Level,
  ground: Ground,
  shapeOf: (key: string) => Rect,
  start: Point,
): Map<string, Rect> {
  const places = new Map<string, Rect>();
  for (const { key } of level.children) {
    const position = ground.positions.get(key);
    if (position) places.set(key, shifted(shapeOf(key), position));
  }
  uncover([...places].flatMap(([key, place]) => (ground.measures.has(key) ? [place] : [])));

  for (const { key } of level.children.filter((child) => !places.has(child.key))) {
    const shape = shapeOf(key);
    const taken = [...places.values()];
    const neighbour = ground.neighbourOf(key);
    const beside = neighbour && places.get(neighbour.key);
    const all = boundsOf(taken);
    let wanted = taken.length > 0 ? { x: all.x, y: bottom(all) + 48 } : start;
    if (beside) {
      const gap = level.arrows.length > 0 ? 180 : 80;
      wanted = {
        x: neighbour.before ? right(beside) + gap : beside.x - gap - shape.width,
        y: beside.y,
      };
    }
    const obstacles = taken.map((place) => grown(place, 32));
    places.set(key, freePlace({ ...shape, ...wanted }, obstacles));
  }
  return places;
}

/** When a card has grown over others, they give way to the right or downward, by as little as will do. */
function uncover(places: Rect[]) {
  const settled: Rect[] = [];
  for (const place of places.sort((a, b) => a.x + a.y - (b.x + b.y))) {
    for (let over; (over = settled.find((other) => overlap(other, place)));) {
      const across = right(over) + cardGap - place.x;
      const down = bottom(over) + cardGap - place.y;
      if (across < down) place.x += across;
      else place.y += down;
    }
    settled.push(grown(place, cardGap / 2));
  }
}

/** Puts each label where it covers nothing, as nearly between its states as it can be. */
function placeLabels(
  level: Level,
  ground: Ground,
  rects: Map<string, Rect>,
  start?: Point,
): Rect[] {
  const obstacles = level.children.flatMap(({ key }) => {
    const rect = rects.get(key);
    return rect ? [grown(rect, labelGap)] : [];
  });
  const pairs = new Map<string, Arrow[]>();
  for (const arrow of level.arrows) {
    const pair = [arrow.source, arrow.targets[0]].sort().join();
    pairs.set(pair, [...(pairs.get(pair) ?? []), arrow]);
  }
  const stacks = [...pairs.values()].flatMap((arrows) => {
    const source = rects.get(arrows[0]?.source ?? "");
    const target = rects.get(arrows[0]?.targets[0] ?? "");
    return source && target ? [{ arrows, source, target }] : [];
  });
  // Neighbours choose first, since a long arrow has more places that will do.
  stacks.sort((a, b) => lengthBetween(a.source, a.target) - lengthBetween(b.source, b.target));

  const labels: Rect[] = [];
  for (const { arrows, source, target } of stacks) {
    const sizes = arrows.map((arrow) => sizeOf(ground.measures, arrow.key));
    stackBetween(source, target, sizes).forEach((wanted, index) => {
      const costOf = (place: Rect) => {
        const outside = start ? Math.max(0, start.x - place.x) + Math.max(0, start.y - place.y) : 0;
        const length = lengthBetween(source, place) + lengthBetween(place, target);
        return length + distance(place, wanted) + 2 * outside;
      };
      const place = freePlace(wanted, obstacles, costOf);
      rects.set(arrows[index]?.key ?? "", place);
      obstacles.push(grown(place, stackGap - 1));
      labels.push(place);
    });
  }
  return labels;
}

function lengthBetween(a: Rect, b: Rect): number {
  const gap = gapBetween(a, b);
  return Math.max(gap.x, 0) + Math.max(gap.y, 0);
}

/** Returns the best places for the labels of the arrows between two states: side by side, half way. */
function stackBetween(a: Rect, b: Rect, sizes: Size[]): Rect[] {
  const gap = gapBetween(a, b);
  const middle = { x: Math.max(a.x, b.x) - gap.x / 2, y: Math.max(a.y, b.y) - gap.y / 2 };
  const isLoop = a === b;
  const inColumn = isLoop || gap.x > gap.y;
  // Where the states are not in line, the label is in line with one, which saves its arrow a bend.
  const smaller = a.width * a.height < b.width * b.height ? a : b;
  if (inColumn && gap.y > -20) middle.y = centre(smaller).y;
  if (!inColumn && gap.x > -20) middle.x = centre(smaller).x;

  const extentOf = (size: Size) => (inColumn ? size.height : size.width) + stackGap;
  let along = (stackGap - sizes.reduce((sum, size) => sum + extentOf(size), 0)) / 2;
  return sizes.map((size) => {
    const x = isLoop ? right(a) + labelGap + 8 : middle.x - size.width / 2;
    const corner = inColumn
      ? { x, y: middle.y + along }
      : { x: middle.x + along, y: middle.y - size.height / 2 };
    along += extentOf(size);
    return { ...size, x: Math.round(corner.x), y: Math.round(corner.y) };
  });
}
