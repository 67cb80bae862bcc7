// Draws the wires and the arrows of transitions that are in sight, and what a drag shows.
import { ViewportPortal } from "@xyflow/react";
import clsx from "clsx";
import { memo, useMemo } from "react";
import type { Point } from "../protocol/edits";
import type { Path } from "../protocol/outline";
import { pathKey } from "../store/things";
import { typeColour } from "../theme/roles";
import { useDrawing, useMark, usePulse } from "./cards/Thing";
import { pressPort } from "./gestures/pointer";
import type { Cable } from "./scene/cables";
import { boundsOf, overlap, shifted, type Rect } from "./scene/geometry";
import { pathThrough } from "./scene/route";
import type { Scene } from "./scene/scene";
import { cardOf, entryAround } from "./scene/things";
import type { Arrow } from "./scene/tree";
import { Wiring } from "./scene/wiring";
import { useCanvas, useFeedback } from "./state";

const flash = [{ offset: 0, color: "var(--running)", strokeWidth: 4 }];

function headAt(way: Point[]): string {
  const [before, tip] = [way.at(-2), way.at(-1)];
  if (!before || !tip) return "";
  const [x, y] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  const corner = (side: number) =>
    `${tip.x - 9 * x + 4.5 * y * side} ${tip.y - 9 * y + 4.5 * x * side}`;
  return `M${tip.x} ${tip.y}L${corner(1)}L${corner(-1)}Z`;
}

/** Returns "selected" for the wire's own thing, and "related" if only one of its cards is selected. */
function useEmphasis(
  isOwn: (keys: ReadonlySet<string>, cable?: string) => boolean,
  ends: string[],
) {
  return useCanvas(({ selectedKeys, selectedCable }) => {
    if (isOwn(selectedKeys, selectedCable?.key)) return "selected";
    return !selectedCable && ends.some((end) => selectedKeys.has(end)) ? "related" : undefined;
  });
}

function Line({ data }: { data: string }) {
  return (
    <>
      <path className="reach" d={data} />
      <path className="stroke" d={data} />
    </>
  );
}

const FlowWire = memo(function FlowWire({ cable, data }: { cable: Cable; data: string }) {
  const key = pathKey(cable.wire.from);
  const emphasis = useEmphasis((keys) => keys.has(key), [cable.source, cable.target]);
  const wire = usePulse<SVGGElement>(useMark(key)?.pulse, flash);
  return (
    <g ref={wire} className={clsx("wire", emphasis)} data-thing={key}>
      <Line data={data} />
    </g>
  );
});

const DataWire = memo(function DataWire({ cable, data }: { cable: Cable; data: string }) {
  const { things } = useDrawing().content;
  const { from, output } = cable.wire;
  const outputs = cardOf(things.entries.get(pathKey(from)))?.outputs ?? [];
  const { type } = outputs.find(({ name }) => name === output) ?? outputs[0] ?? {};
  const emphasis = useEmphasis((_, key) => key === cable.key, [cable.source, cable.target]);

  return (
    <g
      className={clsx("wire data", emphasis, { aside: cable.isAside })}
      data-cable={cable.key}
      color={typeColour(type)}
    >
      <Line data={data} />
    </g>
  );
});

function TransitionArrow({ arrow, ways }: { arrow: Arrow; ways: Point[][] }) {
  const transition: Path = arrow.transition.path;
  const key = pathKey(transition);
  const emphasis = useEmphasis((keys) => keys.has(key), [arrow.source]);
  const wire = usePulse<SVGGElement>(useMark(key)?.pulse, flash);
  const tip = ways[1]?.at(-2) && ways[1].at(-1);
  const canRetarget = !useDrawing().readOnly && emphasis === "selected" && tip;
  return (
    <g ref={wire} className={clsx("wire arrow", emphasis)} data-thing={key}>
      <Line data={ways.map(pathThrough).join("")} />
      <path className="head" d={ways.slice(1).map(headAt).join("")} />
      {canRetarget && (
        <circle
          className="tip nopan"
          cx={tip.x}
          cy={tip.y}
          r={11}
          onPointerDown={(event) => pressPort(event, { kind: "transition", transition })}
        />
      )}
    </g>
  );
}

interface WiresProps {
  scene: Scene;
  /** Without it, all are drawn. */
  area?: Rect;
  sketch: boolean;
}

export function Wires({ scene, area, sketch }: WiresProps) {
  const { tree, rects, cables, ground } = scene;
  const moving = useFeedback((feedback) => feedback.moving);
  const resting = useMemo(() => new Wiring(tree, rects, ground.measures), [tree, rects, ground]);
  const dragged = useMemo(() => {
    if (!moving) return undefined;
    const moved = new Map(rects);
    for (const key of moving.keys) {
      const rect = rects.get(key);
      if (rect) moved.set(key, shifted(rect, moving.by));
    }
    return new Wiring(tree, moved, ground.measures);
  }, [tree, rects, ground, moving]);

  const selectedKeys = useCanvas((state) => state.selectedKeys);
  const isSelected = ({ source, reader }: Cable) =>
    selectedKeys.has(source) || selectedKeys.has(entryAround(scene.things, reader)?.key ?? "");
  const isMoving = (ends: string[]) => ends.some((end) => moving?.keys.has(end));
  const wiringFor = (ends: string[]) => (dragged && isMoving(ends) ? dragged : resting);
  const isDirect = (ends: string[]) => sketch || (isMoving(ends) && (moving?.keys.size ?? 0) > 12);
  const isInSight = (ends: string[]) =>
    !area || isMoving(ends) || overlap(area, boundsOf(ends.flatMap((end) => rects.get(end) ?? [])));

  // Arrows go first, so that data wires give way to them.
  return (
    <ViewportPortal>
      <svg className="wires" aria-hidden>
        {tree.arrows.map((arrow) => {
          const ends = [arrow.source, arrow.key, ...arrow.targets];
          if (!isInSight(ends)) return null;
          return (
            <TransitionArrow
              key={arrow.key}
              arrow={arrow}
              ways={wiringFor(ends).arrow(arrow, isDirect(ends))}
            />
          );
        })}
        {cables.map((cable) => {
          const ends = [cable.source, cable.target];
          if (!isInSight(ends) || (cable.isAside && !isSelected(cable))) return null;
          const data = wiringFor(ends).cable(cable, isDirect(ends)).map(pathThrough).join("");
          const Wire = cable.wire.kind === "flow" ? FlowWire : DataWire;
          return <Wire key={cable.key} cable={cable} data={data} />;
        })}
      </svg>
    </ViewportPortal>
  );
}

const styleOf = ({ x, y, width, height }: Rect) => ({ left: x, top: y, width, height });

export function DragFeedback() {
  const { wire, target, marquee, carried } = useFeedback();
  const bend = wire ? Math.max(Math.abs(wire.to.x - wire.from.x) / 2, 30) : 0;
  return (
    <ViewportPortal>
      <div className="feedback">
        {target && <div className="drop-target" style={styleOf(target)} />}
        {marquee && <div className="marquee" style={styleOf(marquee)} />}
        {carried && (
          <div className="carried ellipsis" style={{ left: carried.at.x, top: carried.at.y }}>
            {carried.text}
          </div>
        )}
        {wire && (
          <svg>
            <path
              strokeDasharray={wire.isData ? "5 4" : undefined}
              d={`M${wire.from.x} ${wire.from.y}C${wire.from.x + bend} ${wire.from.y} ${wire.to.x - bend} ${wire.to.y} ${wire.to.x} ${wire.to.y}`}
            />
          </svg>
        )}
      </div>
    </ViewportPortal>
  );
}
