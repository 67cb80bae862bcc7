// Moving the cursor by hand. All of this pauses the run.

import type { Cursor, Line, Moment } from "../protocol/play";
import { recording, showRecorded } from "./recording";
import { revealStop } from "./reveal";
import { ask, seek } from "./session";
import { currentRun, isAlive, momentAt, newestOf, oldestOf, usePlay, type Run } from "./store";

/** A step looks a minute ahead for something to happen. */
const mostTicksInAStep = 3600;

export async function goTo(cursor: Cursor): Promise<void> {
  usePlay.setState({ playing: false });
  if (recording) {
    showRecorded(cursor);
  } else {
    await seek(cursor);
  }
}

export async function goToLine(cursor: Cursor): Promise<void> {
  await goTo(cursor);
  revealStop(currentRun());
}

export function moveByMoments(run: Run, count: number): Promise<void> {
  const wanted = run.cursor.moment + count;
  return goTo({ moment: Math.max(oldestOf(run), Math.min(wanted, newestOf(run))) });
}

/** Returns where stepping stops in a moment: at each thing that it comes to, and at its end. */
function stopsIn({ number, lines }: Moment): Cursor[] {
  const isStop = ({ place, kind, who }: Line) =>
    place && !who && ["trigger", "transition", "write", "guard", "enter"].includes(kind);
  const stops = lines.filter(isStop).map(({ index }) => ({ moment: number, line: index }));
  return stops.length > 0 ? [...stops, { moment: number }] : [];
}

function findStop(run: Run, direction: 1 | -1): Cursor | undefined {
  const order = (cursor: Cursor) => cursor.line ?? Number.MAX_SAFE_INTEGER;
  const isBeyond = (stop: Cursor) =>
    stop.moment !== run.cursor.moment || (order(stop) - order(run.cursor)) * direction > 0;
  let moment = momentAt(run, run.cursor.moment);
  for (; moment; moment = momentAt(run, moment.number + direction)) {
    const stops = stopsIn(moment).filter(isBeyond);
    if (stops.length > 0) {
      return stops.at(direction > 0 ? 0 : -1);
    }
  }
  return undefined;
}

export async function stepBack(run: Run): Promise<void> {
  await goToLine(findStop(run, -1) ?? { moment: oldestOf(run) });
}

/** Goes back to the first thing that happened in the moment that has just been played. */
export async function stepIntoNewest(): Promise<void> {
  const newest = currentRun()?.moments.at(-1);
  const first = newest && stopsIn(newest)[0];
  if (first) {
    await goToLine(first);
  }
}

/** Goes to the next thing that happens, and lets time pass if nothing has happened yet. */
export async function step(run: Run): Promise<void> {
  const known = findStop(run, 1);
  if (known || recording || !isAlive(run.frame)) {
    await goToLine(known ?? { moment: newestOf(run) });
    return;
  }
  await goTo({ moment: newestOf(run) });
  await ask("tick", { count: mostTicksInAStep, untilLine: true });
  await stepIntoNewest();
}

export function tickOnce(): Promise<void> {
  usePlay.setState({ playing: false });
  return ask("tick", { count: 1 });
}
