// Panning and zooming, and the way between the window's coordinates and the canvas's.
import type { Viewport } from "@xyflow/react";
import { shallow } from "zustand/shallow";
import type { Point } from "../../protocol/edits";
import {
  bottom,
  boundsOf,
  centre,
  clamp,
  encloses,
  grown,
  overlap,
  right,
  type Rect,
  type Size,
} from "../scene/geometry";
import type { Scene } from "../scene/scene";
import type { Entry } from "../scene/things";
import { branchShowing } from "../scene/tree";
import { shown } from "../state";

export const leastZoom = 0.05;
export const mostZoom = 2;
/** A graph that would need less than the first of these to fit opens at the second, partly out of sight. */
const leastReadableZoom = 0.78;
const partialZoom = 0.85;
/** The room that is kept around a graph. That at the top is for the toolbar. */
const margin = { side: 16, top: 50, bottom: 20 };

/** Returns the size of the part of the canvas that a graph may fill. */
export function windowSize(): Size {
  const { clientWidth, clientHeight } = shown().element;
  return {
    width: Math.max(clientWidth - 2 * margin.side, 100),
    height: Math.max(clientHeight - margin.top - margin.bottom, 100),
  };
}

export function toCanvas({ x, y }: Point): Point {
  return shown().flow.screenToFlowPosition({ x, y });
}

export function toWindow(point: Point): Point {
  const { x, y, zoom } = shown().flow.getViewport();
  const corner = shown().element.getBoundingClientRect();
  return { x: corner.x + x + point.x * zoom, y: corner.y + y + point.y * zoom };
}

export function rectOfElement(element: Element): Rect {
  const rect = element.getBoundingClientRect();
  return boundsOf([toCanvas(rect), toCanvas({ x: rect.right, y: rect.bottom })]);
}

export function elementOf(key: string): HTMLElement | null {
  return shown().element.querySelector(`[data-thing="${CSS.escape(key)}"]`);
}

/** Returns where a thing is. For one that is not drawn now, that is where its card is. */
export function rectOfEntry(entry: Entry): Rect | undefined {
  const { tree, things, rects } = shown().scene;
  const element = entry.key === entry.box ? null : elementOf(entry.key);
  if (element) return rectOfElement(element);
  return rects.get(entry.box) ?? rects.get(branchShowing(tree, things, entry.key)?.key ?? "");
}

function viewOf(area: Rect, zoom: number): Viewport {
  const { width, height } = windowSize();
  const middle = centre(area);
  return {
    x: Math.round(margin.side + width / 2 - middle.x * zoom),
    y: Math.round(margin.top + height / 2 - middle.y * zoom),
    zoom,
  };
}

function zoomToFit(area: Rect): number {
  const { width, height } = windowSize();
  return clamp(Math.min(width / area.width, height / area.height), leastZoom, 1);
}

/** Returns a rectangle with room for the wires that go around it. */
const withWires = (rects: Iterable<Rect>) => grown(boundsOf([...rects]), 16);

export function fit(rects: Iterable<Rect>) {
  const area = withWires(rects);
  void shown().flow.setViewport(viewOf(area, zoomToFit(area)));
}

/** Returns a view of the whole graph if it can then be read, or else of the part in which it begins. */
function openingView(scene: Scene): Viewport {
  const all = withWires(scene.rects.values());
  const zoom = zoomToFit(all) >= leastReadableZoom ? zoomToFit(all) : partialZoom;
  const { children } = scene.tree.root;
  const first = children.find(({ card }) => card.role === "entry" || card.role === "layer");
  const start = scene.rects.get((first ?? children[0])?.key ?? "") ?? all;
  const width = Math.min(windowSize().width / zoom, all.width);
  const height = Math.min(windowSize().height / zoom, all.height);
  const x = clamp(start.x - 16 - Math.max(width - start.width, 0) / 4, all.x, right(all) - width);
  const y = clamp(
    start.y - 16 - Math.max(height - start.height, 0) / 2,
    all.y,
    bottom(all) - height,
  );
  return viewOf({ x, y, width, height }, zoom);
}

export function showOpening() {
  const { scene, memory, flow } = shown();
  memory.viewport = memory.opening = openingView(scene);
  void flow.setViewport(memory.viewport);
}

/** A view that the author hasn't changed is made again for the new size. Any other keeps its middle. */
export function followResize(growth: Size) {
  const { memory, flow, scene } = shown();
  if (!memory.viewport || scene.awaitsLayout) return;
  if (shallow(memory.opening, flow.getViewport())) showOpening();
  else panBy({ x: growth.width / 2, y: growth.height / 2 });
}

export function visibleArea(): Rect {
  return rectOfElement(shown().element);
}

/** Pans by as little as brings a rectangle into sight, or its top left corner. One that is far away is centred. */
export function reveal(rect: Rect) {
  const visible = visibleArea();
  if (encloses(visible, rect)) return;
  const { zoom } = shown().flow.getViewport();
  if (!overlap(grown(visible, 200), rect)) {
    const width = Math.min(rect.width, windowSize().width / zoom);
    const height = Math.min(rect.height, windowSize().height / zoom);
    void shown().flow.setViewport(viewOf({ ...rect, width, height }, zoom));
    return;
  }
  const area = grown(visible, -margin.top / zoom);
  const across = Math.max(area.x - rect.x, Math.min(0, right(area) - right(rect)));
  const down = Math.max(area.y - rect.y, Math.min(0, bottom(area) - bottom(rect)));
  panBy({ x: across * zoom, y: down * zoom });
}

export function panBy({ x, y }: Point) {
  const view = shown().flow.getViewport();
  void shown().flow.setViewport({ ...view, x: view.x + x, y: view.y + y });
}

/** Zooms about the middle of the canvas. */
export function zoomTo(wanted: (zoom: number) => number) {
  const { flow, element } = shown();
  const zoom = clamp(wanted(flow.getViewport().zoom), leastZoom, mostZoom);
  const middle = centre(visibleArea());
  const x = element.clientWidth / 2 - middle.x * zoom;
  void flow.setViewport({ x, y: element.clientHeight / 2 - middle.y * zoom, zoom });
}
