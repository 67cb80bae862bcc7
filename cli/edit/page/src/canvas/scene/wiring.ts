// The ways of all wires and arrows in one scene. Each is found when it is first asked for, and avoids
// those before it, so that a large graph only pays for the part that is in sight.
import type { Point } from "../../protocol/edits";
import { sizeOf, type Measure } from "./arrange";
import { portHeight, type Cable } from "./cables";
import { bottom, centre, clamp, distance, right, type Rect } from "./geometry";
import {
  directRoute,
  findRoute,
  headings,
  opposite,
  runsOf,
  type Heading,
  type Run,
  type Terminal,
} from "./route";
import { ancestry, type Arrow, type Tree } from "./tree";

export class Wiring {
  private readonly found = new Map<string, Point[][]>();
  private readonly runs: Run[] = [];
  /** What no wire crosses: cards, labels, and the titles of parents. */
  private readonly solids: Rect[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly rects: ReadonlyMap<string, Rect>,
    private readonly measures: ReadonlyMap<string, Measure>,
  ) {
    for (const [key, rect] of rects) {
      const isParent = Boolean(tree.branches.get(key)?.children.length);
      this.solids.push(isParent ? this.headOf(key) : rect);
      if (isParent) this.runs.push(...runsOf(outlineOf(rect), key));
    }
  }

  /** With `direct`, the wire passes under whatever is in its way. */
  cable(cable: Cable, direct: boolean): Point[][] {
    const [source, target] = [this.headOf(cable.source), this.rectOf(cable.target)];
    const out = portHeight(this.measures.get(cable.source), cable.sourcePort);
    const into = portHeight(this.measures.get(cable.target), cable.targetPort);
    const from: Terminal = { x: right(source), y: source.y + out, heading: 0, lead: 14, cost: 0 };
    const to: Terminal = { x: target.x, y: target.y + into, heading: 2, lead: 16, cost: 0 };
    if (direct) return [directRoute(from, to)];
    const bundle = cable.wire.kind === "flow" ? cable.targetPort : cable.sourcePort;
    return this.once(cable.key, () => [this.way([from], [to], bundle, this.solids)]);
  }

  /** Returns the way to the label, and then the way from there to each target. */
  arrow(arrow: Arrow, direct: boolean): Point[][] {
    const label = this.rectOf(arrow.key);
    const find = () => {
      const obstacles = direct ? undefined : [...this.solids, ...this.parentsBeside(arrow)];
      const source = this.endOf(arrow.source, arrow.targets);
      const starts = terminalsOf(source, label, 10);
      const first = this.way(starts, terminalsOf(label, source, 6), arrow.key, obstacles);
      const onward = headingAtEnd(first);
      const rest = arrow.targets.map((key) => {
        const target = this.endOf(key, [arrow.source]);
        const exits = terminalsOf(label, target, 6).map((exit) => {
          const turn = exit.heading === opposite(onward) ? 60 : exit.heading === onward ? 0 : 20;
          return { ...exit, cost: exit.cost + turn };
        });
        return this.way(exits, terminalsOf(target, label, 16), `${arrow.key} onward`, obstacles);
      });
      return [first, ...rest];
    };
    return direct ? find() : this.once(arrow.key, find);
  }

  private once(key: string, find: () => Point[][]): Point[][] {
    const ways = this.found.get(key) ?? find();
    this.found.set(key, ways);
    return ways;
  }

  private way(starts: Terminal[], ends: Terminal[], bundle: string, obstacles?: Rect[]): Point[] {
    if (!obstacles) return shortestDirect(starts, ends);
    const around = { obstacles, runs: this.runs, bundle };
    const points = findRoute(starts, ends, around) ?? shortestDirect(starts, ends);
    this.runs.push(...runsOf(points, bundle));
    return points;
  }

  private rectOf(key: string): Rect {
    return this.rects.get(key) ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  private headOf(key: string): Rect {
    return {
      ...this.rectOf(key),
      ...sizeOf(this.measures, key, this.tree.branches.get(key)?.card),
    };
  }

  private keysAround(key: string): string[] {
    return ancestry(this.tree.branches.get(key)?.parent).map((branch) => branch.key);
  }

  /** An arrow between a parent and its own child meets the parent at its title. */
  private endOf(key: string, otherEnds: string[]): Rect {
    const isAround = otherEnds.some((other) => this.keysAround(other).includes(key));
    return isAround ? this.headOf(key) : this.rectOf(key);
  }

  /** Returns the parents that an arrow has no reason to enter. */
  private parentsBeside(arrow: Arrow): Rect[] {
    const entered = [arrow.source, ...arrow.targets].flatMap((key) => this.keysAround(key));
    return [...this.tree.branches.values()]
      .filter(({ key, children }) => children.length > 0 && !entered.includes(key))
      .map(({ key }) => this.rectOf(key));
  }
}

function outlineOf(rect: Rect): Point[] {
  const { x, y } = rect;
  const far = { x: right(rect), y: bottom(rect) };
  return [{ x, y }, { x: far.x, y }, far, { x, y: far.y }, { x, y }];
}

/** Returns places on each side of a rectangle: its middle, those that face `other`, and some to spare. */
function terminalsOf(rect: Rect, other: Rect, lead: number): Terminal[] {
  return headings.flatMap((heading) => {
    const axis = heading % 2 === 0 ? "y" : "x";
    const length = axis === "y" ? rect.height : rect.width;
    const middle = centre(rect)[axis];
    const facing = centre(other)[axis];
    const reach = Math.max(length / 2 - (length > 70 ? 18 : 8), 0);
    const spots = [middle, facing, facing - 12, facing + 12, middle - 12, middle + 12].map((spot) =>
      Math.round(clamp(spot, middle - reach, middle + reach)),
    );
    const edge = [right(rect), bottom(rect), rect.x, rect.y][heading] ?? 0;
    return [...new Set(spots)].map((spot) => ({
      ...(axis === "y" ? { x: edge, y: spot } : { x: spot, y: edge }),
      heading,
      lead,
      // Leaving near a corner saves length, which this more than takes back on a short side.
      cost: Math.min(Math.abs(spot - middle) * 1.2, (Math.abs(spot - middle) / length) * 50),
    }));
  });
}

function headingAtEnd(points: Point[]): Heading {
  const [before, last] = [points.at(-2), points.at(-1)];
  if (!before || !last) return 0;
  if (before.y === last.y) return last.x > before.x ? 0 : 2;
  return last.y > before.y ? 1 : 3;
}

function shortestDirect(starts: Terminal[], ends: Terminal[]): Point[] {
  let best: { from: Terminal; to: Terminal; cost: number } | undefined;
  for (const from of starts) {
    for (const to of ends) {
      const cost = from.cost + to.cost + distance(from, to);
      if (!best || cost < best.cost) best = { from, to, cost };
    }
  }
  return best ? directRoute(best.from, best.to) : [];
}
