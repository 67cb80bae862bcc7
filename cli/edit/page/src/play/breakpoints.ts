// Breakpoints are kept by the page, and stay on their things while the text is edited.

import type { Path } from "../protocol/outline";
import type { Place } from "../protocol/play";
import { followPath } from "../store/follow";
import { findFile, useEditor, type Editor } from "../store/store";
import { findThing } from "../store/things";
import { ask } from "./session";
import { placeKey, usePlay } from "./store";

export function setBreakpoints(breakpoints: Place[]): void {
  usePlay.setState({ breakpoints });
  void ask("breakpoints", { breakpoints });
}

export function toggleBreakpoint(file: string, path: Path): void {
  const outline = findFile(file)?.reading?.outline;
  const located = outline && findThing(outline, path);
  // A row that only leads to a node does nothing by itself, so the run stops at the node.
  const target = located?.kind === "link" ? located.thing.target : undefined;
  const place = { file: outline?.extends ?? file, path: target ?? path };
  const { breakpoints } = usePlay.getState();
  const others = breakpoints.filter((other) => placeKey(other) !== placeKey(place));
  setBreakpoints(others.length < breakpoints.length ? others : [...others, place]);
}

function followed({ file, path }: Place, before: Editor, after: Editor): Place[] {
  const [earlier, later] = [before, after].map(
    ({ files }) => files.find((open) => open.file === file)?.reading,
  );
  const moved = earlier && later && earlier !== later ? followPath(path, earlier, later) : path;
  return moved ? [{ file, path: moved }] : [];
}

/** Returns the function that stops it. */
export function keepBreakpointsInPlace(): () => void {
  return useEditor.subscribe((after, before) => {
    const { breakpoints } = usePlay.getState();
    const moved = breakpoints.flatMap((place) => followed(place, before, after));
    if (moved.map(placeKey).join() !== breakpoints.map(placeKey).join()) {
      setBreakpoints(moved);
    }
  });
}
