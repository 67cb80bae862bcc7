// Hands a scene to React Flow, which pans, zooms, and draws only the cards that are in sight.
import { Background, MiniMap, ReactFlow, useShallow, useViewportStore } from "@xyflow/react";
import { useMemo, useRef } from "react";

import { leastZoom, mostZoom } from "./actions/viewport";
import { Box, type BoxNode } from "./cards/Box";
import { lookOf } from "./cards/looks";
import { boundsOf, encloses, shifted, type Rect } from "./scene/geometry";
import { isLarge, type Memory, type Scene } from "./scene/scene";
import { useFeedback } from "./state";
import { DragFeedback, Wires } from "./Wires";

const nodeTypes = { box: Box };
/** Parents lie under the wires, by their depth, and all else lies over them. */
const overWires = 200;
const sketchZoom = 0.4;

/** A node keeps its identity while nothing about it changes, so that React Flow passes it over. */
function useNodes(scene: Scene, sketch: boolean): BoxNode[] {
  const moving = useFeedback((feedback) => feedback.moving);
  const earlier = useRef(new Map<string, BoxNode>());
  return useMemo(() => {
    const nodes = new Map<string, BoxNode>();
    for (const of of [...scene.tree.branches.values(), ...scene.tree.arrows]) {
      const rect = scene.rects.get(of.key);
      if (!rect) continue;
      const isMoving = moving?.keys.has(of.key);
      const { x, y, width, height } = moving && isMoving ? shifted(rect, moving.by) : rect;
      const depth = "children" in of && of.children.length > 0 ? of.depth : overWires;
      const old = earlier.current.get(of.key);
      const zIndex = depth + (isMoving ? 2 * overWires : 0);
      const isInPlace = old?.position.x === x && old.position.y === y && old.zIndex === zIndex;
      const isAlike = old?.data.of === of && old.data.sketch === sketch;
      if (isInPlace && isAlike && old.width === width && old.height === height) {
        nodes.set(of.key, old);
        continue;
      }
      const data = isAlike ? old.data : { of, sketch };
      // Without `handles`, React Flow would draw every card once, to look for its own kind of port.
      nodes.set(of.key, {
        id: of.key,
        type: "box",
        position: { x, y },
        data,
        width,
        height,
        zIndex,
        handles: [],
      });
    }
    earlier.current = nodes;
    return [...nodes.values()];
  }, [scene, sketch, moving]);
}

function areaOf({
  transform: [x, y, zoom],
  width,
  height,
}: {
  transform: [number, number, number];
  width: number;
  height: number;
}): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

/** Returns a little more than what is in sight. It changes in large steps, so most frames of a pan keep it. */
function useCoarseArea(): Rect {
  return useViewportStore(
    useShallow((viewport) => {
      const { x, y, width, height } = areaOf(viewport);
      const step = 2 ** Math.ceil(Math.log2(Math.max(width, height, 1) / 4));
      const down = (value: number) => Math.floor(value / step) * step;
      return {
        x: down(x),
        y: down(y),
        width: down(width) + 2 * step,
        height: down(height) + 2 * step,
      };
    }),
  );
}

function WiresInSight({ scene, sketch }: { scene: Scene; sketch: boolean }) {
  return <Wires scene={scene} area={useCoarseArea()} sketch={sketch} />;
}

const colourOf = ({ data: { of } }: BoxNode) =>
  "card" in of ? lookOf(of.card).colour : "transparent";

/** It only shows while much of the graph is out of sight. */
function Overview({ scene }: { scene: Scene }) {
  const middle = useMemo(() => {
    const { x, y, width, height } = boundsOf([...scene.rects.values()]);
    return { x: x + width * 0.1, y: y + height * 0.1, width: width * 0.8, height: height * 0.8 };
  }, [scene]);
  const isNeeded = useViewportStore((viewport) => !encloses(areaOf(viewport), middle));
  if (!isNeeded || scene.rects.size < 2) return null;
  return (
    <MiniMap
      pannable
      zoomable
      nodeColor={colourOf}
      nodeBorderRadius={14}
      style={{ width: 150, height: 100 }}
    />
  );
}

export function Surface({ scene, memory }: { scene: Scene; memory: Memory }) {
  const isCulled = isLarge(scene) && (scene.isMeasured || !memory.isLayingOut);
  const isFar = useViewportStore((viewport) => viewport.transform[2] < sketchZoom);
  const sketch = isFar && isCulled;
  const nodes = useNodes(scene, sketch);
  // A large graph must not be drawn while all of its cards still lie in one heap, or are out of view.
  const isIdle = isCulled && (scene.awaitsLayout || !memory.viewport);
  return (
    <ReactFlow
      nodes={isIdle ? [] : nodes}
      nodeTypes={nodeTypes}
      defaultViewport={memory.viewport}
      onMove={(_, viewport) => memory.viewport && (memory.viewport = viewport)}
      onlyRenderVisibleElements={isCulled}
      minZoom={leastZoom}
      maxZoom={mostZoom}
      panOnDrag={[0, 1]}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      proOptions={{ hideAttribution: true }}
    >
      {!sketch && <Background gap={20} size={1.3} color="var(--canvas-dots)" />}
      {scene.awaitsLayout || isIdle ? null : isLarge(scene) ? (
        <WiresInSight scene={scene} sketch={isFar} />
      ) : (
        <Wires scene={scene} sketch={false} />
      )}
      <DragFeedback />
      {memory.viewport && !scene.awaitsLayout && <Overview scene={scene} />}
    </ReactFlow>
  );
}
