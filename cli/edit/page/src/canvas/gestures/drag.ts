// What all drags share: the distance that tells one from a click, panning at the edges, and Escape.
import type { Point } from "../../protocol/edits";
import { panBy } from "../actions/viewport";
import { distance } from "../scene/geometry";
import { shown, showFeedback, type Feedback } from "../state";

/** What a drag would do if it ended at some point. */
export interface Prospect {
  feedback: Feedback;
  drop?: () => unknown;
}

/** It is given the pointer's place in the window. */
export type Drag = (pointer: Point) => Prospect;

const edge = 28;

function panNearEdge({ x, y }: Point): boolean {
  const { left, right, top, bottom } = shown().element.getBoundingClientRect();
  const pull = (depth: number) => Math.min(Math.max(depth + edge, 0), 2 * edge) / 4;
  const by = { x: pull(left - x) - pull(x - right), y: pull(top - y) - pull(y - bottom) };
  if (by.x === 0 && by.y === 0) return false;
  panBy(by);
  return true;
}

/** Follows a press. `begin` is called once it has become a drag, and `click` if it never does. */
export function followPress(start: Point, begin: () => Drag | undefined, click?: () => void) {
  let drag: Drag | undefined;
  let hasLeft = false;
  let pointer = start;
  let frame = 0;
  const ending = new AbortController();
  const { signal } = ending;

  const update = () => {
    frame = panNearEdge(pointer) ? requestAnimationFrame(update) : 0;
    if (drag) showFeedback(drag(pointer).feedback);
  };
  const move = (event: PointerEvent) => {
    pointer = { x: event.clientX, y: event.clientY };
    if (!hasLeft && distance(pointer, start) > 5) {
      hasLeft = true;
      drag = begin();
    }
    if (drag) frame ||= requestAnimationFrame(update);
  };
  const stop = () => {
    ending.abort();
    cancelAnimationFrame(frame);
    showFeedback({});
  };
  const release = () => {
    const prospect = drag?.(pointer);
    stop();
    if (!hasLeft) click?.();
    if (!drag) return;
    // The field at which the drag began must not take its end for a click.
    const swallow = (event: Event) => event.stopPropagation();
    addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
    prospect?.drop?.();
  };
  const cancel = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    stop();
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", cancel, { signal, capture: true });
}
