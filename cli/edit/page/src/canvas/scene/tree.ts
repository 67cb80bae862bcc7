// Which cards and states are in sight, what contains what, and where each transition's label belongs.
import type { Card, State, Transition } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import { isState, labelKeyOf, lineage, type Things } from "./things";

/** A transition that is drawn as an arrow. Its ends are the keys of states that are in sight. */
export interface Arrow {
  key: string;
  transition: Transition;
  source: string;
  targets: string[];
}

/** The canvas itself, or a state or layer, with what lies directly in it. */
export interface Level {
  key: string;
  children: Branch[];
  /** Those whose ends have this as the innermost level around them. */
  arrows: Arrow[];
}

export interface Branch extends Level {
  card: Card;
  parent?: Branch;
  depth: number;
  folded: boolean;
}

export interface Tree {
  root: Level;
  branches: Map<string, Branch>;
  arrows: Arrow[];
}

/** `folds` has what was folded or unfolded without the file being told. */
export function treeOf(things: Things, folds: ReadonlyMap<string, boolean>): Tree {
  const branches = new Map<string, Branch>();
  const grow = (card: Card, parent?: Branch): Branch => {
    const key = pathKey(card.path);
    const folded = folds.get(key) ?? card.placement?.folded ?? false;
    const depth = parent ? parent.depth + 1 : 0;
    const branch: Branch = { key, card, parent, depth, folded, children: [], arrows: [] };
    branches.set(key, branch);
    if (isState(card) && !folded) branch.children = card.children.map((each) => grow(each, branch));
    return branch;
  };
  const { states, cards } = things.graph;
  const root = { key: "", children: [...states, ...cards].map((card) => grow(card)), arrows: [] };
  const tree: Tree = { root, branches, arrows: [] };
  for (const entry of things.entries.values()) {
    if (entry.kind === "state") addArrows(tree, things, entry.thing);
  }
  return tree;
}

/** Returns the card or state that shows a thing, which may be a folded one around it. */
export function branchShowing(tree: Tree, things: Things, key: string): Branch | undefined {
  const shown = lineage(things.entries.get(key)).find((entry) => tree.branches.has(entry.key));
  return shown && tree.branches.get(shown.key);
}

/** Returns the branch and all that it is in, from the inside out. */
export function ancestry(branch: Branch | undefined): Branch[] {
  return branch ? [branch, ...ancestry(branch.parent)] : [];
}

function addArrows(tree: Tree, things: Things, state: State) {
  const source = branchShowing(tree, things, pathKey(state.path));
  for (const transition of state.transitions) {
    const targets = transition.targets.flatMap(
      (to) => branchShowing(tree, things, pathKey(to)) ?? [],
    );
    const [target] = targets;
    if (!source || !target || (source.folded && target === source)) continue;

    const around = ancestry(target);
    const level =
      target === source ? source.parent : ancestry(source).find((b) => around.includes(b));
    const arrow = {
      key: labelKeyOf(transition.path),
      transition,
      source: source.key,
      targets: targets.map((each) => each.key),
    };
    (level ?? tree.root).arrows.push(arrow);
    tree.arrows.push(arrow);
  }
}
