// Moves the run on in real time, for as long as it is playing.

import type { Wait } from "../protocol/play";
import { answer } from "./answers";
import { recording, showRecorded } from "./recording";
import { ask } from "./session";
import { isAlive, momentAt, usePlay, type Run } from "./store";

const ticksInASecond = 60;
const millisecondsBetweenFrames = 33;
/** A run that can't keep up goes slower, and doesn't hurry afterwards. */
const longestFrameInSeconds = 0.25;
const secondsForAnAction = 0.6;
const secondsForARecordedInput = 0.6;

/** How long each wait has lasted, by its key. */
let waited = new Map<string, number>();

function needsNoPlayer({ words, options, type }: Wait): boolean {
  return !words && options.length === 0 && type.triggers.length <= 1 && type.outputs.length === 0;
}

/** Answers the gestures and moves of a dialogue, which a writer has no wish to click through. */
async function finishActions({ frame }: Run, seconds: number): Promise<void> {
  const actions = frame.waits.filter(needsNoPlayer);
  waited = new Map(actions.map(({ key }) => [key, (waited.get(key) ?? 0) + seconds]));
  const due = actions.find(({ key }) => (waited.get(key) ?? 0) >= secondsForAnAction);
  if (due) {
    waited.delete(due.key);
    await answer(due, { label: "" });
  }
}

/** Each of these two takes the seconds that are owed, and returns those that are left. */
async function advanceLive(run: Run, seconds: number): Promise<number> {
  const count = Math.floor(seconds * ticksInASecond);
  if (count > 0 && isAlive(run.frame)) {
    // An input that is ahead of this in the queue may yet stop at a breakpoint.
    await ask("tick", () => (usePlay.getState().playing ? { count } : undefined));
  }
  const { run: later, playing, finishesActions } = usePlay.getState();
  if (later?.frame.shape.speaks && playing && finishesActions) {
    await finishActions(later, count / ticksInASecond);
  }
  return seconds - count / ticksInASecond;
}

function advanceRecorded(run: Run, seconds: number): number {
  let number = run.cursor.moment;
  for (let next = momentAt(run, number + 1); next; next = momentAt(run, number + 1)) {
    const elapsed = next.time - (momentAt(run, number)?.time ?? 0);
    // Nobody wants to sit through a long quiet stretch.
    const length = next.kind === "tick" ? Math.min(elapsed, 1) : secondsForARecordedInput;
    if (length > seconds) {
      break;
    }
    seconds -= length;
    number++;
  }
  if (number !== run.cursor.moment) {
    showRecorded({ moment: number });
  }
  if (!momentAt(run, number + 1)) {
    usePlay.setState({ playing: false });
  }
  return seconds;
}

/** Returns the function that stops the clock. */
export function startClock(): () => void {
  let isStopped = false;
  let before = performance.now();
  let owed = 0;
  const advance = async () => {
    const { run, speed, playing } = usePlay.getState();
    if (isStopped || !run || !playing) {
      return;
    }
    const now = performance.now();
    owed += Math.min((now - before) / 1000, longestFrameInSeconds) * speed;
    before = now;
    owed = recording ? advanceRecorded(run, owed) : await advanceLive(run, owed);
    setTimeout(() => void advance(), millisecondsBetweenFrames - (performance.now() - now));
  };
  void advance();
  return () => {
    isStopped = true;
  };
}
