// All that is needed to draw one graph, and what the page remembers of it besides the file.
import type { Viewport } from "@xyflow/react";
import type { Point } from "../../protocol/edits";
import type { Graph, Problem } from "../../protocol/outline";
import { arrange, type Arrangement, type Ground, type Measure } from "./arrange";
import { cablesOf, type Cable } from "./cables";
import { needsLayout } from "./layout";
import { entryAround, indexThings, type Things } from "./things";
import { branchShowing, treeOf, type Level, type Tree } from "./tree";

/** It lasts while the page is open, so that coming back to a graph finds it as it was left. */
export interface Memory {
  /** For the cards that the file doesn't place. Opening a file writes nothing, so they wait here. */
  positions: Map<string, Point>;
  /** These hide the file's positions, while their edit is on its way or if it can't be made. */
  moved: Map<string, Point>;
  measures: Map<string, Measure>;
  folds: ReadonlyMap<string, boolean>;
  viewport?: Viewport;
  /** The viewport as the canvas chose it. */
  opening?: Viewport;
  isLayingOut?: boolean;
  lastTree?: Tree;
}

const memories = new Map<string, Memory>();

export function memoryOf(name: string): Memory {
  const memory = memories.get(name) ?? {
    positions: new Map(),
    moved: new Map(),
    measures: new Map(),
    folds: new Map(),
  };
  memories.set(name, memory);
  return memory;
}

/** What follows from the outline alone. */
export interface Content {
  things: Things;
  tree: Tree;
  cables: Cable[];
  /** The names of the ports that have a wire. */
  wired: Set<string>;
  /** By the key of the thing that they are about. */
  problems: Map<string, Problem[]>;
  /** By the key of the card, state or label that shows that thing. */
  problemsInBox: Map<string, Problem[]>;
}

export function contentOf(graph: Graph, problems: Problem[], folds: Memory["folds"]): Content {
  const things = indexThings(graph);
  const tree = treeOf(things, folds);
  const cables = cablesOf(things, tree);
  const drawn = cables.filter((cable) => !cable.isAside);
  const wired = new Set(drawn.flatMap((cable) => [cable.sourcePort, cable.targetPort]));
  const content: Content = {
    things,
    tree,
    cables,
    wired,
    problems: new Map(),
    problemsInBox: new Map(),
  };
  const note = (map: Content["problems"], key: string, problem: Problem) =>
    map.set(key, [...(map.get(key) ?? []), problem]);
  for (const problem of problems) {
    const entry = problem.path && entryAround(things, problem.path);
    if (!entry) continue;
    const isLabel = tree.arrows.some((arrow) => arrow.key === entry.box);
    const box = isLabel ? entry.box : branchShowing(tree, things, entry.key)?.key;
    note(content.problems, entry.key, problem);
    note(content.problemsInBox, box ?? entry.box, problem);
  }
  return content;
}

export interface Scene extends Content, Arrangement {
  ground: Ground;
  /** That of the Memory from which it was made. */
  revision: number;
  /** Some level has no positions at all, so the rectangles are not worth showing yet. */
  awaitsLayout: boolean;
  /** Every card and label has been drawn, so that its size is known. */
  isMeasured: boolean;
}

/** Also makes `memory` keep each card's place, so that no later edit moves it. */
export function sceneOf(content: Content, memory: Memory, revision: number): Scene {
  const { tree, cables } = content;
  if (memory.lastTree && memory.lastTree !== tree) inheritPositions(memory, memory.lastTree, tree);
  memory.lastTree = tree;

  const positions = new Map<string, Point>();
  for (const { key, card } of tree.branches.values()) {
    const { x, y } = card.placement ?? {};
    const written = x !== undefined && y !== undefined ? { x, y } : undefined;
    const position = memory.moved.get(key) ?? written ?? memory.positions.get(key);
    if (position) positions.set(key, position);
  }
  const links = [
    ...cables,
    ...tree.arrows.map((arrow) => ({ ...arrow, target: arrow.targets[0] })),
  ];
  const neighbourOf = (key: string) => {
    const source = links.find((link) => link.target === key && link.source !== key)?.source;
    const other =
      source ?? links.find((link) => link.source === key && link.target !== key)?.target;
    return other === undefined ? undefined : { key: other, before: other === source };
  };

  const levels = [tree.root, ...tree.branches.values()];
  const awaitsLayout = levels.some((level) => needsLayout(level, positions));
  const ground = { positions, measures: memory.measures, neighbourOf };
  // Until the layout comes, the cards are drawn unseen, only to be measured.
  const arrangement = awaitsLayout ? heaped(tree, ground) : arrange(tree.root, ground);
  const isMeasured = [...arrangement.rects.keys()].every((key) => memory.measures.has(key));
  for (const [key, position] of arrangement.positions) {
    const isSettled = positions.has(key) || memory.measures.has(key);
    if (isSettled && !memory.positions.has(key)) memory.positions.set(key, position);
  }
  return { ...content, ...arrangement, ground, awaitsLayout, isMeasured, revision };
}

function heaped(tree: Tree, ground: Ground): Arrangement {
  const keys = [...tree.branches.keys(), ...tree.arrows.map((arrow) => arrow.key)];
  const rects = new Map(keys.map((key) => [key, { x: 0, y: 0, width: 1, height: 1 }]));
  return { rects, positions: new Map(ground.positions) };
}

/** A card that was renamed has a new key. It is known by taking the turn of one that has gone. */
function inheritPositions(memory: Memory, before: Tree, after: Tree) {
  const inherit = (old: Level, now: Level) => {
    now.children.forEach((child, index) => {
      const former = old.children[index];
      const isHeir = !after.branches.has(former?.key ?? "");
      const same = before.branches.get(child.key) ?? (isHeir ? former : undefined);
      const position = same && memory.positions.get(same.key);
      if (position) memory.positions.set(child.key, position);
      if (same) inherit(same, child);
    });
  };
  inherit(before.root, after.root);
}

/** Of a large graph, only the part that is in sight is drawn. */
export function isLarge({ tree }: Content): boolean {
  return tree.branches.size + tree.arrows.length > 120;
}
