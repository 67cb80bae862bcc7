// Turns the canvas to where a run is.

import type { Place } from "../protocol/play";
import { openFile } from "../store/files";
import { reportFailure } from "../store/notices";
import { select } from "../store/selection";
import { snapshot } from "../store/server";
import { activeFile, findFile, type OpenFile } from "../store/store";
import { lineAtCursor, type Run } from "./store";

/** A variant shows the graphs of the file that it extends. */
export function showsFile(open: OpenFile | undefined, file: string): boolean {
  return open?.file === file || open?.reading?.outline.extends === file;
}

/** A recording may lead into a graph that its page doesn't hold, by a `reload` or a `create`. */
export function canOpen(file: string): boolean {
  return !snapshot || findFile(file) !== undefined;
}

export function reveal({ file, path }: Place): void {
  if (showsFile(activeFile(), file)) {
    select([path]);
  } else if (canOpen(file)) {
    openFile({ file })
      .then(() => activeFile()?.file === file && select([path]))
      .catch(reportFailure);
  }
}

/** Shows the line or the fault at which the run is paused. */
export function revealStop(run: Run | undefined): void {
  const place = run && (lineAtCursor(run)?.place ?? run.frame.fault?.place);
  if (place) {
    reveal(place);
  }
}
