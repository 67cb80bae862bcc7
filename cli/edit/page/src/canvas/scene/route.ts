// Finds a way for a wire around the cards, in straight runs. It is an A* search over the lines that
// pass near their edges, in which bends, crossings and running along another wire all cost extra.
import type { Point } from "../../protocol/edits";
import { bottom, boundsOf, distance, grown, overlap, right, type Rect } from "./geometry";

/** Right, down, left and up. */
export type Heading = 0 | 1 | 2 | 3;
export const headings: Heading[] = [0, 1, 2, 3];
export const opposite = (heading: Heading) => ((heading + 2) % 4) as Heading;
const stepX = [1, 0, -1, 0] as const;
const stepY = [0, 1, 0, -1] as const;

/** A place on a border at which a wire may start or end. */
export interface Terminal extends Point {
  /** The way out of the card. */
  heading: Heading;
  /** How far the wire runs straight from there. */
  lead: number;
  cost: number;
}

/** A straight piece of a wire that is already drawn, or of a parent's border. */
export interface Run extends Rect {
  /** The wires of one bundle have an end in common, and may share their way. */
  bundle: string;
}

export interface Surroundings {
  obstacles: Rect[];
  runs: Run[];
  bundle: string;
}

const clearance = 5;
const lanes = [14, 24, 34];
const bendCost = 36;
const crossingCost = 30;
/** For beginning or ending where another wire does. */
const takenCost = 120;
const sharedRate = 0.5;
const crowdedRate = 8;
/** The search would be too slow for a wire that passes more cards than this. */
const mostObstacles = 48;

function leadEnd({ x, y, heading, lead }: Terminal): Point {
  return { x: x + stepX[heading] * lead, y: y + stepY[heading] * lead };
}

export function runsOf(points: Point[], bundle: string): Run[] {
  return points.slice(1).map((to, index) => ({ ...boundsOf([points[index] ?? to, to]), bundle }));
}

/** Returns a way that heeds nothing else. */
export function directRoute(from: Terminal, to: Terminal): Point[] {
  const [a, b] = [leadEnd(from), leadEnd(to)];
  const middle = { x: Math.round((a.x + b.x) / 2), y: Math.round((a.y + b.y) / 2) };
  const forward = (b.x - a.x) * stepX[from.heading] + (b.y - a.y) * stepY[from.heading] >= 0;
  // A wire that goes back runs just above its target, where there is most often a gap between cards.
  if (!forward && from.heading === 0 && to.heading === 2) middle.y = b.y - 36;
  const turns =
    forward === (from.heading % 2 === 0)
      ? [a, b].map(({ y }) => ({ x: middle.x, y }))
      : [a, b].map(({ x }) => ({ x, y: middle.y }));
  return corners([from, a, ...turns, b, to]);
}

/** Returns the corners of the cheapest way from one of `starts` to one of `ends`, if there is one. */
export function findRoute(starts: Terminal[], ends: Terminal[], all: Surroundings) {
  const span = boundsOf([...starts, ...ends]);
  const passed = all.obstacles.filter((obstacle) => overlap(obstacle, grown(span, 20)));
  const area = grown(boundsOf([span, ...passed]), 40);
  const obstacles = all.obstacles.filter((obstacle) => overlap(obstacle, area));
  if (obstacles.length > mostObstacles) {
    const wider = all.obstacles.filter((obstacle) => overlap(obstacle, grown(area, 400)));
    return routeAlongAisle(starts, ends, wider);
  }
  const runs = all.runs.filter((run) => overlap(grown(run, 1), area));
  const near = { obstacles, runs, bundle: all.bundle };

  const [start, end] = [starts[0], ends[0]];
  const canShare = runs.some((run) => run.bundle === all.bundle);
  if (start && end && starts.length === 1 && ends.length === 1) {
    const direct = directRoute(start, end);
    if (direct.length <= (canShare ? 2 : 4) && isClear(direct, near)) return direct;
  }
  const grid = buildGrid([...starts, ...ends], area, near);
  const priced = (terminal: Terminal) => {
    const spot = grown({ x: terminal.x, y: terminal.y, width: 0, height: 0 }, 9);
    const isTaken = runs.some((run) => run.bundle !== all.bundle && overlap(spot, run));
    return isTaken ? { ...terminal, cost: terminal.cost + takenCost } : terminal;
  };
  return search(grid, starts.map(priced), ends.map(priced), canShare ? sharedRate : 1);
}

/** Returns the shortest free way that has one long run, level with an edge of a card near either end. */
function routeAlongAisle(starts: Terminal[], ends: Terminal[], obstacles: Rect[]) {
  const onePerSide = (terminals: Terminal[]) =>
    headings.flatMap((side) => terminals.find(({ heading }) => heading === side) ?? []);
  const endAreas = [starts, ends].map((terminals) => grown(boundsOf(terminals), 120));
  const aisles = obstacles
    .filter((obstacle) => endAreas.some((area) => overlap(area, obstacle)))
    .map((obstacle) => grown(obstacle, 14));
  const xs = [...new Set(aisles.flatMap((aisle) => [aisle.x, right(aisle)]))];
  const ys = [...new Set(aisles.flatMap((aisle) => [aisle.y, bottom(aisle)]))];

  const ways = onePerSide(starts).flatMap((from) =>
    onePerSide(ends).flatMap((to) => {
      const [a, b] = [leadEnd(from), leadEnd(to)];
      const turns = [
        ...xs.map((x) => [a, b].map(({ y }) => ({ x, y }))),
        ...ys.map((y) => [a, b].map(({ x }) => ({ x, y }))),
      ];
      return turns.map((middle) => {
        const points = corners([from, a, ...middle, b, to]);
        const runs = runsOf(points, "");
        const cost = runs.reduce((sum, run) => sum + run.width + run.height + bendCost, 0);
        return { points, runs, cost };
      });
    }),
  );
  const isFree = (run: Run) => !obstacles.some((obstacle) => overlap(run, obstacle));
  return ways.sort((a, b) => a.cost - b.cost).find(({ runs }) => runs.every(isFree))?.points;
}

function isClear(points: Point[], { obstacles, runs, bundle }: Surroundings): boolean {
  const isUpright = (run: Rect) => run.width === 0;
  return runsOf(points, bundle).every((run) => {
    const margin = isUpright(run) ? 8 : 0;
    const beside = (other: Run) =>
      isUpright(other) === isUpright(run) && overlap(grown(run, 7), other);
    return (
      !obstacles.some((obstacle) => overlap(grown(run, margin), obstacle)) &&
      !runs.some((other) => other.bundle !== bundle && beside(other))
    );
  });
}

interface Grid {
  xs: number[];
  ys: number[];
  /** For each point, what a unit of length costs on the way to its right, and on the way down. */
  rates: [Float32Array, Float32Array];
  /** What it costs to reach each point across, and upright. */
  tolls: [Float32Array, Float32Array];
}

function linesAlong(fixed: number[], edges: [number, number][], least: number, most: number) {
  const lines = new Set(fixed);
  for (const lane of lanes) {
    for (const line of edges.flatMap(([low, high]) => [low - lane, high + lane])) {
      const isNew = [...lines].every((other) => Math.abs(other - line) > 3);
      if (isNew && line > least && line < most) lines.add(Math.round(line));
    }
  }
  return [...lines].sort((a, b) => a - b);
}

function buildGrid(terminals: Terminal[], area: Rect, near: Surroundings): Grid {
  const { obstacles, runs, bundle } = near;
  const fixed = [...terminals.map(leadEnd), ...runs.filter((run) => run.bundle === bundle)];
  const xs = linesAlong(
    fixed.map(({ x }) => x),
    obstacles.map((each) => [each.x, right(each)]),
    area.x,
    right(area),
  );
  const ys = linesAlong(
    fixed.map(({ y }) => y),
    obstacles.map((each) => [each.y, bottom(each)]),
    area.y,
    bottom(area),
  );
  const filled = (value: number) => new Float32Array(xs.length * ys.length).fill(value);
  const grid: Grid = { xs, ys, rates: [filled(1), filled(1)], tolls: [filled(0), filled(0)] };

  for (const axis of [0, 1] as const) {
    // A wire looks better at a little distance from the cards.
    for (const obstacle of obstacles)
      paint(grid, grid.rates[axis], axis, grown(obstacle, 20), 1.15);
    // The bundle's own runs come last, so that they can be shared even where they are crowded.
    for (const run of runs.toSorted(
      (a, b) => Number(a.bundle === bundle) - Number(b.bundle === bundle),
    )) {
      const isAlong = (run.height === 0) === (axis === 0);
      const reach = axis === 0 ? { y: run.y - 7, height: 14 } : { x: run.x - 7, width: 14 };
      if (run.bundle === bundle) {
        const line = axis === 0 ? { y: run.y - 0.5, height: 1 } : { x: run.x - 0.5, width: 1 };
        if (isAlong) paint(grid, grid.rates[axis], axis, { ...run, ...line }, sharedRate);
      } else if (isAlong) paint(grid, grid.rates[axis], axis, { ...run, ...reach }, crowdedRate);
      else paint(grid, grid.tolls[axis], axis, grown(run, 0.5), crossingCost);
    }
    for (const obstacle of obstacles) {
      paint(grid, grid.rates[axis], axis, grown(obstacle, clearance), Infinity);
    }
  }
  return grid;
}

/** Sets the value of each piece of the grid, along one axis, that passes through a rectangle. */
function paint({ xs, ys }: Grid, values: Float32Array, axis: 0 | 1, rect: Rect, value: number) {
  const within = (lines: number[], low: number, high: number, isAlong: boolean) => {
    const first = lines.findIndex((line) => line > low);
    const last = lines.findLastIndex((line) => line < high);
    return first < 0 ? [0, -1] : [isAlong ? Math.max(first - 1, 0) : first, last];
  };
  const [left = 0, last = -1] = within(xs, rect.x, right(rect), axis === 0);
  const [top = 0, lowest = -1] = within(ys, rect.y, bottom(rect), axis === 1);
  for (let row = top; row <= lowest; row++) {
    values.fill(value, row * xs.length + left, row * xs.length + last + 1);
  }
}

/** A point of the grid, and the heading with which the search came to it. */
interface Visit {
  column: number;
  row: number;
  heading: Heading;
  cost: number;
  previous?: Visit;
  /** Only the first and last visits of a way have one. */
  terminal?: Terminal;
}

function search(grid: Grid, starts: Terminal[], ends: Terminal[], leastRate: number) {
  const { xs, ys, rates, tolls } = grid;
  const pointOf = (visit: Visit) => ({ x: xs[visit.column] ?? 0, y: ys[visit.row] ?? 0 });
  const cellOf = (point: Point) => ({ column: xs.indexOf(point.x), row: ys.indexOf(point.y) });
  const goals = ends.map((end) => ({ end, ...cellOf(leadEnd(end)) }));
  const goalArea = boundsOf(ends.map(leadEnd));
  const costs = new Float64Array(xs.length * ys.length * 4).fill(Infinity);
  const slotOf = ({ column, row, heading }: Visit) => (row * xs.length + column) * 4 + heading;

  // Visits wait in buckets by their estimated total, which is near enough to their true order.
  const buckets: Visit[][] = [];
  let current = 0;
  const enqueue = (visit: Visit) => {
    const { x, y } = pointOf(visit);
    const across = Math.max(goalArea.x - x, x - right(goalArea), 0);
    const rest = (across + Math.max(goalArea.y - y, y - bottom(goalArea), 0)) * leastRate;
    (buckets[Math.max(current, Math.floor((visit.cost + rest) / 2))] ??= []).push(visit);
  };
  for (const terminal of starts) {
    enqueue({
      ...cellOf(leadEnd(terminal)),
      heading: terminal.heading,
      cost: terminal.cost,
      terminal,
    });
  }

  for (; current < buckets.length; current++) {
    for (let visit; (visit = buckets[current]?.pop());) {
      if (visit.terminal && visit.previous) return corners(pointsUpTo(visit, pointOf));
      if (visit.cost > (costs[slotOf(visit)] ?? 0)) continue;
      for (const { end, column, row } of goals) {
        if (column !== visit.column || row !== visit.row || visit.heading === end.heading) continue;
        const cost =
          visit.cost + end.cost + (visit.heading === opposite(end.heading) ? 0 : bendCost);
        enqueue({ ...visit, cost, previous: visit, terminal: end });
      }
      for (const heading of headings) {
        const [column, row] = [visit.column + stepX[heading], visit.row + stepY[heading]];
        const isOutside = column < 0 || row < 0 || column >= xs.length || row >= ys.length;
        if (isOutside || heading === opposite(visit.heading)) continue;
        const axis = heading % 2 === 0 ? 0 : 1;
        const piece = Math.min(row, visit.row) * xs.length + Math.min(column, visit.column);
        const next: Visit = { column, row, heading, cost: visit.cost, previous: visit };
        next.cost += distance(pointOf(visit), pointOf(next)) * (rates[axis][piece] ?? Infinity);
        next.cost += (tolls[axis][piece] ?? 0) + (heading === visit.heading ? 0 : bendCost);
        if (next.cost < (costs[slotOf(next)] ?? 0)) {
          costs[slotOf(next)] = next.cost;
          enqueue(next);
        }
      }
    }
  }
  return undefined;
}

function pointsUpTo(last: Visit, pointOf: (visit: Visit) => Point): Point[] {
  const points: Point[] = last.terminal ? [last.terminal] : [];
  for (let visit = last.previous; visit; visit = visit.previous) {
    points.push(pointOf(visit));
    if (visit.terminal) points.push(visit.terminal);
  }
  return points.reverse();
}

/** Leaves out the points at which the way doesn't turn. */
function corners(points: Point[]): Point[] {
  const kept: Point[] = [];
  for (const { x, y } of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (before && last && ((before.x === x && last.x === x) || (before.y === y && last.y === y))) {
      kept.pop();
    }
    kept.push({ x, y });
  }
  return kept;
}

/** Returns SVG path data for a way, with its corners rounded. */
export function pathThrough(points: Point[]): string {
  const toward = (from: Point, to: Point, length: number) =>
    `${from.x + Math.sign(to.x - from.x) * length} ${from.y + Math.sign(to.y - from.y) * length}`;
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const radius = Math.min(14, distance(before, point) / 2, distance(point, after) / 2);
    return `L${toward(point, before, radius)}Q${point.x} ${point.y} ${toward(point, after, radius)}`;
  });
  return pieces.join("");
}
