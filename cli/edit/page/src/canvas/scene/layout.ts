// Automatic layout, by ELK in a worker. Each parent state is laid out by itself, from the inside out,
// so that the level around it knows its real size.
import ELK, { type ElkExtendedEdge, type ElkNode, type LayoutOptions } from "elkjs/lib/elk-api";
import workerSource from "elkjs/lib/elk-worker.min.js" with { type: "text" };
import type { Point } from "../../protocol/edits";
import { arrange, padding, sizeOf, type Ground } from "./arrange";
import { boundsOf, type Rect, type Size } from "./geometry";
import { ancestry, type Level, type Tree } from "./tree";
import { portHeight, type Cable } from "./cables";

let elk: InstanceType<typeof ELK> | undefined;

function run(graph: ElkNode): Promise<ElkNode> {
  elk ??= new ELK({
    workerFactory: () =>
      new Worker(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }))),
  });
  return elk.layout(graph);
}

const layered: LayoutOptions = {
  "elk.algorithm": "layered",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.spacing.componentComponent": "40",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.considerModelOrder.components": "MODEL_ORDER",
};

const forCards: LayoutOptions = {
  ...layered,
  "elk.direction": "RIGHT",
  "elk.spacing.nodeNode": "32",

  "elk.spacing.edgeNode": "16",
  "elk.spacing.edgeEdge": "4",
  "elk.layered.spacing.nodeNodeBetweenLayers": "64",
  "elk.layered.spacing.edgeNodeBetweenLayers": "20",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "6",
};

/** Straight wires make a staircase of tall cards. This keeps each column as near to y = 0 as it can be. */
const fromTheTop: LayoutOptions = {
  ...forCards,
  "elk.layered.nodePlacement.strategy": "INTERACTIVE",
};

const forStates: LayoutOptions = {
  ...layered,
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "20",
  "elk.layered.spacing.nodeNodeBetweenLayers": "28",
  "elk.layered.spacing.edgeNodeBetweenLayers": "8",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "4",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
};

const packed: LayoutOptions = {
  ...layered,
  "elk.algorithm": "rectpacking",
  "elk.spacing.nodeNode": "32",
};

/** The proportions that a parent state should come near. */
const parentShape: Size = { width: 1500, height: 1000 };

/** Up to this many cards in a level, several layouts are tried. */
const fewCards = 60;

export interface LayoutJob {
  tree: Tree;
  cables: Cable[];
  /** A level in which some card has a position here is left as it is. */
  ground: Ground;
  /** The canvas, which the result should fill as well as it can. */
  window: Size;
}

export function needsLayout(level: Level, positions: Ground["positions"]): boolean {
  return level.children.length > 1 && level.children.every(({ key }) => !positions.has(key));
}

/** Returns the job's positions, and those of the levels that had none. */
export async function layOut(job: LayoutJob): Promise<Map<string, Point>> {
  const positions = new Map(job.ground.positions);
  const ground = { ...job.ground, positions };
  const cables = job.cables.filter((cable) => !cable.isAside);
  const innermostFirst = [...job.tree.branches.values()].reverse();
  for (const level of [...innermostFirst, job.tree.root]) {
    if (!needsLayout(level, positions)) continue;
    const shapes = new Map<string, Rect>();
    for (const child of level.children) {
      const shape = arrange(child, ground).rects.get(child.key);
      if (shape) shapes.set(child.key, shape);
    }
    const isRoot = level === job.tree.root;
    const top = isRoot ? 0 : sizeOf(ground.measures, level.key).height + padding;
    for (const { id, x = 0, y = 0 } of await bestLayout({ ...job, cables }, level, shapes)) {
      const shape = shapes.get(id) ?? { x: 0, y: 0 };
      const left = isRoot ? 0 : padding;
      positions.set(id, { x: Math.round(x + left - shape.x), y: Math.round(y + top - shape.y) });
    }
  }
  return positions;
}

function choicesFor(level: Level, graph: ElkNode, shape: Size): LayoutOptions[] {
  let styles = [forCards, fromTheTop];
  if (graph.edges?.length === 0) styles = [packed];
  else if (level.arrows.length > 0) {
    styles = ["RIGHT", "DOWN"].map((direction) => ({ ...forStates, "elk.direction": direction }));
  }
  // ELK packs parts that are not connected into a narrower shape than it is asked for.
  const widenings = "card" in level && styles.length > 1 ? [1] : [1, 2];
  return widenings.flatMap((widening) =>
    styles.map((style) => ({
      ...style,
      "elk.aspectRatio": String((widening * shape.width) / shape.height),
    })),
  );
}

/** Returns the layout that suits the window best. The earlier, plainer ones win a close contest. */
async function bestLayout(job: LayoutJob, level: Level, shapes: Map<string, Rect>) {
  const graph = (level.arrows.length > 0 ? stateGraph : cardGraph)(job, level, shapes);

  const isRoot = level === job.tree.root;
  const { width, height } = isRoot ? job.window : parentShape;
  const head = isRoot ? 0 : sizeOf(job.ground.measures, level.key).height;
  let best = { score: 0, children: [] as ElkNode[] };
  const choices = choicesFor(level, graph, { width, height });
  for (const layoutOptions of shapes.size > fewCards ? choices.slice(0, 1) : choices) {
    const { children = [] } = await run({ ...graph, layoutOptions });
    const bounds = boundsOf(children.map(({ x = 0, y = 0, ...size }) => ({ ...size, x, y })));
    const shares = [width / bounds.width, height / (bounds.height + head)];
    const zoom = Math.min(...shares);
    if (isRoot && zoom >= 0.9) return children;
    // The zoom counts for most, and of two that need the same, the smaller is better.
    const score = zoom * Math.max(...shares) ** 0.3;
    if (score > best.score * 1.02) best = { score, children };
  }
  return best.children;
}

/** Returns the child of a level that is, or contains, a card or state. */
function childHolding(tree: Tree, level: Level, key: string): string | undefined {
  const around = ancestry(tree.branches.get(key));
  return around.find((branch) => (branch.parent?.key ?? "") === level.key)?.key;
}

function nodesOf(shapes: Map<string, Rect>): ElkNode[] {
  return [...shapes].map(([id, { width, height }]) => ({ id, x: 0, y: 0, width, height }));
}

function cardGraph(job: LayoutJob, level: Level, shapes: Map<string, Rect>): ElkNode {
  const nodes = new Map(nodesOf(shapes).map((node) => [node.id, node]));
  const portOn = (box: string, port: string, isSource: boolean) => {
    const node = nodes.get(childHolding(job.tree, level, box) ?? "");
    if (!node) return undefined;
    const id = `${node.id} ${isSource ? "out" : "in"} ${port}`;
    node.layoutOptions = { "elk.portConstraints": "FIXED_POS" };
    node.ports ??= [];
    if (!node.ports.some((other) => other.id === id)) {
      const y = portHeight(job.ground.measures.get(box), port);
      const layoutOptions = { "elk.port.side": isSource ? "EAST" : "WEST" };
      node.ports.push({ id, x: isSource ? node.width : 0, y, width: 0, height: 0, layoutOptions });
    }
    return { id, node };
  };
  const edges = job.cables.flatMap((cable): ElkExtendedEdge[] => {
    const from = portOn(cable.source, cable.sourcePort, true);
    const to = portOn(cable.target, cable.targetPort, false);
    if (!from || !to || from.node === to.node) return [];
    return [{ id: cable.key, sources: [from.id], targets: [to.id] }];
  });
  return { id: "level", children: [...nodes.values()], edges };
}

function stateGraph(job: LayoutJob, level: Level, shapes: Map<string, Rect>): ElkNode {
  // An edge that goes back is turned round, so that the states read in the order in which they are reached.
  const isFirst = ({ card }: Level["children"][number]) => card.role === "any" || "initial" in card;
  const order = [...level.children.filter(isFirst), ...level.children].map(({ key }) => key);
  const children = nodesOf(shapes).sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  const links = [
    ...level.arrows.map(({ key, source, targets }) => ({ key, source, target: targets[0] ?? "" })),
    ...job.cables,
  ];
  const edges = links.flatMap(({ key, source, target }): ElkExtendedEdge[] => {
    const from = childHolding(job.tree, level, source);
    const to = childHolding(job.tree, level, target);
    if (!from || !to) return [];
    const measure = job.ground.measures.get(key);
    const layoutOptions = { "elk.edgeLabels.inline": "true" };
    const labels = measure
      ? [{ ...sizeOf(job.ground.measures, key), text: " ", layoutOptions }]
      : [];
    return [{ id: key, sources: [from], targets: [to], labels }];
  });
  return { id: "level", children, edges };
}
