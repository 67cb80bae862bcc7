// What the parts of the canvas share. Only one graph is shown at a time, so there is one of each.
import type { ReactFlowInstance } from "@xyflow/react";
import type { LucideIcon } from "lucide-react";
import { create } from "zustand";
import type { Point } from "../protocol/edits";
import type { Outline, Path } from "../protocol/outline";
import { activeFile, isReadOnly } from "../store/store";
import { pathKey } from "../store/things";
import type { Place } from "./actions/places";
import type { Cable } from "./scene/cables";
import type { Rect } from "./scene/geometry";
import type { Memory, Scene } from "./scene/scene";

/** A line of the palette, or of another list to pick from. */
export interface Choice {
  label: string;
  group: string;
  detail?: string;
  doc?: string;
  icon: LucideIcon;
  colour: string;
  /** A choice that is dragged out of the palette is given the place at which it is dropped. */
  run: (place: Place) => unknown;
}

export interface Picking {
  prompt: string;
  choices: Choice[];
  place: Place;
  /** Where it opens, in the window. The default is at the top of the canvas. */
  anchor?: Point;
  draggable?: boolean;
}

/** The graph that is on the canvas now. */
export interface Shown {
  scene: Scene;
  memory: Memory;
  flow: Pick<ReactFlowInstance, "screenToFlowPosition" | "getViewport" | "setViewport">;
  element: HTMLElement;
}

interface CanvasState {
  shown?: Shown;
  /** It counts the changes to the shown graph's Memory, from which the scene is then made again. */
  revision: number;
  selectedKeys: ReadonlySet<string>;
  /** A data wire is no thing of the outline, so the page's selection can't hold it. */
  selectedCable?: Cable;
  picking?: Picking;
  /** The key of the card whose name is being typed, or of the transition whose conditions are. */
  editing?: string;
}

export const useCanvas = create<CanvasState>(() => ({
  revision: 0,
  selectedKeys: new Set(),
}));

/** Commands and gestures only exist while a graph is shown. */
export function shown(): Shown {
  const current = useCanvas.getState().shown;
  if (!current) throw new Error("No graph is shown.");
  return current;
}

export function redraw() {
  useCanvas.setState(({ revision }) => ({ revision: revision + 1 }));
}

export function pick(picking: Picking | undefined) {
  useCanvas.setState({ picking });
  showFeedback({});
}

export function startEditing(path: Path) {
  useCanvas.setState({ editing: pathKey(path) });
}

export const shownOutline = (): Outline | undefined => activeFile()?.reading?.outline;

export const canEdit = (): boolean => !isReadOnly(activeFile());

/** What a drag shows while it lasts. It changes with each frame, so it has a store of its own. */
export interface Feedback {
  moving?: { keys: ReadonlySet<string>; by: Point };
  wire?: { from: Point; to: Point; isData: boolean };
  /** The line between two rows, or the outline of what would take the drop. */
  target?: Rect;
  marquee?: Rect;
  carried?: { text: string; at: Point };
}

export const useFeedback = create<Feedback>(() => ({}));

export function showFeedback(feedback: Feedback) {
  useFeedback.setState(feedback, true);
}
