// What a run shows on the canvas. Each row watches only its own mark, so a frame of a run redraws
// just the things that changed.
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Path } from "../protocol/outline";
import { pathKey } from "../store/things";

export interface Mark {
  /** That of a card, row, case, state or transition. */
  path: Path;
  light?: "active" | "waiting" | "paused" | "failed";
  /** The thing flashes whenever this changes, to show that it has just run or fired. */
  pulse?: number;
  breakpoint?: boolean;
  /** A few words to show beside it, such as the time left or why a guard failed. */
  note?: string;
}

interface Marks {
  file?: string;
  byKey: Map<string, Omit<Mark, "path">>;
  toggleBreakpoint?: (file: string, path: Path) => void;
}

export const useMarks = create<Marks>(() => ({ byKey: new Map() }));

/** Replaces all marks. Those that have the same path are merged. */
export function showMarks(file: string, marks: Mark[]) {
  const earlier = useMarks.getState().byKey;
  const byKey: Marks["byKey"] = new Map();
  for (const { path, ...mark } of marks) {
    const key = pathKey(path);
    byKey.set(key, { ...byKey.get(key), ...mark });
  }
  for (const [key, mark] of byKey) {
    const same = earlier.get(key);
    if (same && shallow(same, mark)) byKey.set(key, same);
  }
  useMarks.setState({ file, byKey });
}

/** Makes the canvas offer breakpoints, by F9, in its menu, and on the icon of each row. */
export function offerBreakpoints(toggleBreakpoint: Marks["toggleBreakpoint"]) {
  useMarks.setState({ toggleBreakpoint });
}
