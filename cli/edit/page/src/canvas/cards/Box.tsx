// What React Flow places: a card, a state or a label.
import type { Node, NodeProps } from "@xyflow/react";
import clsx from "clsx";
import { memo, useLayoutEffect, useRef, type ReactNode } from "react";
import type { Problem } from "../../protocol/outline";

import { bottom, encloses, overlap } from "../scene/geometry";
import type { Scene } from "../scene/scene";
import { isState } from "../scene/things";
import type { Arrow, Branch } from "../scene/tree";
import { useCanvas } from "../state";
import { CardView } from "./Card";
import { hueOf, lookOf } from "./looks";
import { watchSize } from "./measuring";
import { Thing, useDrawing, worstOf } from "./Thing";
import { TransitionView } from "./Transition";

/** From far away, a card of a large graph is drawn as a `sketch`: only its outline and its name. */
export type BoxNode = Node<{ of: Branch | Arrow; sketch: boolean }, "box">;

function Measured({ boxKey, children }: { boxKey: string; children: ReactNode }) {
  const { memory, content } = useDrawing();
  const box = useRef<HTMLDivElement>(null);
  // New content can move the ports within a card whose size stays the same.
  useLayoutEffect(
    () => (box.current ? watchSize(box.current, memory, boxKey) : undefined),
    [memory, boxKey, content],
  );

  const problems = content.problemsInBox.get(boxKey);
  return (
    <div ref={box} className="box nopan">
      {children}
      {problems && <Message boxKey={boxKey} problems={problems} />}
    </div>
  );
}

const messageRoom = { width: 260, height: 110 };

/** Whether a message of any usual length would cover no other card, if it hung under this one. */
function hasRoomBelow({ rects, tree }: Scene, key: string): boolean {
  const rect = rects.get(key);
  if (!rect || tree.branches.get(key)?.children.length) return false;
  const room = { ...messageRoom, x: rect.x, y: bottom(rect) };
  return [...rects.values()].every((other) => encloses(other, rect) || !overlap(other, room));
}

function Message({ boxKey, problems }: { boxKey: string; problems: Problem[] }) {
  const worst = worstOf(problems);
  const scene = useCanvas((state) => state.shown?.scene);
  const isTight = !scene || !hasRoomBelow(scene, boxKey);
  return (
    <p className={clsx("box-problem", worst?.severity, { tight: isTight })}>
      {worst?.message}
      {problems.length > 1 && ` (and ${problems.length - 1} more)`}
    </p>
  );
}

export const Box = memo(
  function Box({ data: { of, sketch } }: Pick<NodeProps<BoxNode>, "data">) {
    if ("transition" in of) {
      return (
        <Thing path={of.transition.path} className={clsx("label", { sketch })}>
          {!sketch && (
            <Measured boxKey={of.key}>
              <TransitionView transition={of.transition} />
            </Measured>
          )}
        </Thing>
      );
    }
    const { card, key, folded, children } = of;
    const classes = { state: isState(card), parent: children.length > 0, sketch };
    return (
      <Thing
        path={card.path}
        className={clsx("card", `is-${card.role}`, classes)}
        style={hueOf(lookOf(card))}
      >
        {sketch ? (
          <div className="box nopan">{card.id}</div>
        ) : (
          <Measured boxKey={key}>
            <CardView card={card} folded={folded} />
          </Measured>
        )}
      </Thing>
    );
  },
  (before, after) => before.data.of === after.data.of && before.data.sketch === after.data.sketch,
);
