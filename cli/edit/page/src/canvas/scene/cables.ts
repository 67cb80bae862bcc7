// The outline's wires, with each end at a port of something that is in sight.
import type { Path, Wire } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import type { Measure } from "./arrange";
import { entryAround, type Things } from "./things";
import { branchShowing, type Tree } from "./tree";

export interface Cable {
  key: string;
  wire: Wire;
  /** The keys of two cards, states or labels. */
  source: string;
  target: string;
  sourcePort: string;
  targetPort: string;
  /** The field or statement at which a data wire ends. */
  reader: Path;
  /** It is a data wire into a state or transition, which would hide the arrows if it were always drawn. */
  isAside: boolean;
}

/** The names under which cards report where their ports are. */
export const portName = {
  link: (step: Path) => `link ${pathKey(step)}`,
  pin: (card: Path) => `pin ${pathKey(card)}`,
  output: (card: Path, output = "") => `output ${pathKey(card)} ${output}`,
  input: (field: Path) => `input ${pathKey(field)}`,
};

/** A port that is not drawn, as on a folded card, is taken to be in the middle of the title. */
export function portHeight(measure: Measure | undefined, port: string): number {
  return measure?.ports[port] ?? Math.min(17, (measure?.height ?? Infinity) / 2);
}

export function cablesOf(things: Things, tree: Tree): Cable[] {
  const labels = new Set(tree.arrows.map((arrow) => arrow.key));
  const boxOf = (path: Path) => {
    const entry = entryAround(things, path);
    return (
      entry && (labels.has(entry.box) ? entry.box : branchShowing(tree, things, entry.key)?.key)
    );
  };

  const cables = new Map<string, Cable>();
  for (const wire of things.graph.wires) {
    const [source, target] = [boxOf(wire.from), boxOf(wire.to)];
    if (!source || !target) continue;
    // Within one card, a name is easier to follow than a wire that goes all the way round.
    if (source === target && (wire.kind === "data" || tree.branches.get(source)?.folded)) continue;
    const reader = readerOf(things, wire.to);
    const [sourcePort, targetPort] =
      wire.kind === "flow"
        ? [portName.link(wire.from), portName.pin(wire.to)]
        : [portName.output(wire.from, wire.output), portName.input(reader)];
    const key = `${sourcePort} ${targetPort}`;
    const isAside = wire.kind === "data" && things.entries.get(target)?.kind !== "card";
    cables.set(key, { key, wire, source, target, sourcePort, targetPort, reader, isAside });
  }
  return [...cables.values()];
}

/** The items of a multi input share its port. */
function readerOf(things: Things, path: Path): Path {
  const list = path.slice(0, -1);
  return things.fields.get(pathKey(list))?.field.items ? list : path;
}
