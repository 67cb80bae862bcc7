// What the page knows of the run. session.ts fills it from the server, and recording.ts from a
// page that `gsgc view` wrote. All else reads it, and works the same for both.

import { create } from "zustand";
import type { Cursor, Frame, Line, Moment, Notice, Place } from "../protocol/play";
import { pathKey } from "../store/things";

export interface Run {
  /** In order, without gaps. The oldest of a long run are forgotten. */
  moments: Moment[];
  cursor: Cursor;
  frame: Frame;
  /** Why the latest text is not what runs. */
  stale: Notice[];
  /** The lines that the cursor has passed in its last move. */
  passed: Line[];
  /** A recording ends before its run did. */
  cut?: boolean;
}

export interface Play {
  run?: Run;
  /** The clock is going. */
  playing: boolean;
  /** Seconds of the run for each real second. */
  speed: number;
  /** In a dialogue, a host node that has no words and no choice is answered after a short while. */
  finishesActions: boolean;
  breakpoints: Place[];
}

export const usePlay = create<Play>(() => ({
  playing: false,
  speed: 1,
  finishesActions: true,
  breakpoints: [],
}));

export const currentRun = (): Run | undefined => usePlay.getState().run;

export function placeKey({ file, path }: Place): string {
  return file + pathKey(path);
}

export function oldestOf(run: Run): number {
  return run.moments[0]?.number ?? 0;
}

export function newestOf(run: Run): number {
  return oldestOf(run) + run.moments.length - 1;
}

export function momentAt(run: Run, number: number): Moment | undefined {
  return run.moments[number - oldestOf(run)];
}

export function lineAtCursor(run: Run): Line | undefined {
  return momentAt(run, run.cursor.moment)?.lines.find(({ index }) => index === run.cursor.line);
}

/** Whether a line of a moment is still to come. */
export function isAhead({ cursor }: Run, moment: Moment, line: Line): boolean {
  return moment.number === cursor.moment
    ? cursor.line !== undefined && line.index > cursor.line
    : moment.number > cursor.moment;
}

export function isInPast(run: Run): boolean {
  return run.cursor.moment < newestOf(run);
}

/** Whether time can still do anything. */
export function isAlive({ watched, instances }: Frame): boolean {
  return [watched, ...instances].some(({ status }) => status === "running");
}
