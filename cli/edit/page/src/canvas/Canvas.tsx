// The canvas of the graph that is in front.
//
// The outline becomes a Scene (scene/), which Surface draws as cards (cards/) and wires. The pointer
// and the keyboard (gestures/) and the commands all end in actions/, which ask the server for edits.
import "@xyflow/react/base.css";
import "./canvas.css";
import "./cards/cards.css";
import "./cards/states.css";
import "./cards/marks.css";
import { ReactFlowProvider, useReactFlow } from "@xyflow/react";
import clsx from "clsx";
import { Suspense, use, useEffect, useLayoutEffect, useMemo, useRef, type RefObject } from "react";
import { useCommands } from "../commands/commands";
import { ContextMenu } from "../commands/Menus";
import type { Point } from "../protocol/edits";
import type { Graph } from "../protocol/outline";
import {
  useActiveName,
  useEditor,
  useGraph,
  useOutline,
  useReadOnly,
  useSelection,
} from "../store/store";
import { layOutUnplaced } from "./actions/arranging";
import { paste } from "./actions/clipboard";
import { current, selectedEntries } from "./actions/selection";
import { followResize, rectOfEntry, reveal, showOpening } from "./actions/viewport";
import { DrawingContext } from "./cards/Thing";
import { commands, menuEntries } from "./commands";
import { dragOver, drop } from "./gestures/dropping";
import { pressInField, pressKey, takeFocusBack } from "./gestures/keyboard";
import { doubleClick, pointerOf, press, rightClick } from "./gestures/pointer";
import { Picker } from "./Picker";
import { boundsOf, type Size } from "./scene/geometry";
import { contentOf, isLarge, memoryOf, sceneOf, type Memory, type Scene } from "./scene/scene";
import { describe, entryAround } from "./scene/things";
import { canEdit, redraw, showFeedback, useCanvas } from "./state";
import { Surface } from "./Surface";
import { Toolbar } from "./Toolbar";

/** Cards are laid out by their sizes, which are wrong until the fonts are there. */
const fontsLoaded = Promise.allSettled(
  ["Inter Variable", "JetBrains Mono Variable"].map((font) =>
    document.fonts.load(`12px "${font}"`),
  ),
);

/** Makes the scene the one that actions work on, and lays it out and brings it into view when it is new. */
function useShowing(scene: Scene, memory: Memory, root: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  useLayoutEffect(() => {
    if (root.current) useCanvas.setState({ shown: { scene, memory, flow, element: root.current } });
  }, [scene, memory, flow, root]);
  useLayoutEffect(
    () => () => {
      useCanvas.setState({
        shown: undefined,
        picking: undefined,
        editing: undefined,
        selectedCable: undefined,
      });
      showFeedback({});
    },
    [],
  );

  useEffect(() => {
    if (scene.awaitsLayout) {
      if (!memory.isLayingOut) void layOutUnplaced();
    } else if (
      !memory.viewport &&
      flow.viewportInitialized &&
      (scene.isMeasured || isLarge(scene))
    ) {
      showOpening();
      redraw();
    }
  }, [scene, memory, flow]);
}

function useFollowedSize(root: RefObject<HTMLElement | null>) {
  useLayoutEffect(() => {
    let last: Size | undefined;
    const observer = new ResizeObserver(([entry]) => {
      const size = entry?.contentRect;
      if (last && size)
        followResize({ width: size.width - last.width, height: size.height - last.height });
      last = size;
    });
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, [root]);
}

/** Marks what is selected, and scrolls to it if the canvas didn't select it. */
function useFollowedSelection({ things }: Scene, isReady: boolean) {
  const selection = useSelection();
  const selected = useEditor((editor) => editor.selected);
  useLayoutEffect(() => {
    const keys = selection.flatMap((path) => entryAround(things, path)?.key ?? []);
    useCanvas.setState({ selectedKeys: new Set(keys) });
  }, [selection, things]);
  useEffect(() => {
    if (selected.by === "canvas" || !isReady) return undefined;
    useCanvas.setState({ selectedCable: undefined });
    // A card that has just been made has its size by then.
    const timer = setTimeout(() => {
      const rects = selectedEntries().flatMap((entry) => rectOfEntry(entry) ?? []);
      if (rects.length > 0) reveal(boundsOf(rects));
    }, 40);
    return () => clearTimeout(timer);
  }, [selected, isReady]);
}

function Announcement() {
  const text = useCanvas((state) => {
    const entry = state.selectedKeys.size > 0 ? current() : undefined;
    return entry ? describe(entry) : "";
  });
  return (
    <p className="announcement" aria-live="polite">
      {text}
    </p>
  );
}

function OpenPicker() {
  const picking = useCanvas((state) => state.picking);
  return picking && <Picker key={picking.prompt} picking={picking} />;
}

function GraphCanvas({ file, graph, memory }: { file: string; graph: Graph; memory: Memory }) {
  use(fontsLoaded);
  const readOnly = useReadOnly();
  const problems = useOutline()?.problems;
  const revision = useCanvas((state) => state.revision);
  const { folds } = memory;
  const content = useMemo(() => contentOf(graph, problems ?? [], folds), [graph, problems, folds]);
  const scene = useMemo(() => sceneOf(content, memory, revision), [content, memory, revision]);
  const drawing = useMemo(
    () => ({ file, content, memory, readOnly }),
    [file, content, memory, readOnly],
  );
  const root = useRef<HTMLDivElement>(null);
  const menuPointer = useRef<Point>(undefined);
  const isReady = memory.viewport !== undefined && !scene.awaitsLayout;
  useShowing(scene, memory, root);
  useFollowedSelection(scene, isReady);
  useFollowedSize(root);
  useCommands(commands);

  return (
    <DrawingContext value={drawing}>
      <ContextMenu entries={() => menuEntries(menuPointer.current)}>
        <div
          ref={root}
          className={clsx("canvas", { ready: isReady, "read-only": readOnly })}
          role="application"
          aria-label={`The graph ${graph.name}`}
          aria-busy={!isReady}
          tabIndex={0}
          onPointerDown={press}
          onDoubleClick={doubleClick}
          onContextMenu={(event) => {
            const byKey = event.target === event.currentTarget;
            menuPointer.current = byKey ? undefined : pointerOf(event);
            if (!byKey) rightClick(event);
          }}
          onKeyDownCapture={pressInField}
          onKeyDown={pressKey}
          onFocus={takeFocusBack}
          onPaste={({ clipboardData }) => {
            if (document.activeElement === root.current && canEdit())
              void paste(clipboardData.getData("text/plain"));
          }}
          onDragOver={dragOver}
          onDragLeave={() => showFeedback({})}
          onDrop={drop}
        >
          <Surface scene={scene} memory={memory} />
          {scene.rects.size === 0 && !readOnly && (
            <p className="canvas-empty">
              <strong>This graph is empty.</strong> Press <kbd>A</kbd> or double-click to add to it.
            </p>
          )}
          <Toolbar />
          <OpenPicker />
          <Announcement />
        </div>
      </ContextMenu>
    </DrawingContext>
  );
}

export function Canvas() {
  const file = useActiveName();
  const graph = useGraph();
  if (file === undefined || !graph) return null;
  const name = JSON.stringify([file, graph.path]);
  return (
    <Suspense>
      <ReactFlowProvider key={name}>
        <GraphCanvas file={file} graph={graph} memory={memoryOf(name)} />
      </ReactFlowProvider>
    </Suspense>
  );
}
