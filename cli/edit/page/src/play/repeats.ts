// Steps that run on every tick would bury all else, so the page plays down what only repeats.

import type { Line, Moment } from "../protocol/play";
import { momentAt, type Run } from "./store";

/** Returns the tick before a tick. Inputs may have come between them. */
function tickBefore(run: Run, moment: Moment): Moment | undefined {
  let earlier = moment.kind === "tick" ? momentAt(run, moment.number - 1) : undefined;
  while (earlier && earlier.kind !== "tick") {
    earlier = momentAt(run, earlier.number - 1);
  }
  return earlier;
}

/** A moment never changes, and nor do those before it, so each needs looking at only once. */
export function onceForEachMoment<Result>(find: (run: Run, moment: Moment) => Result) {
  const known = new WeakMap<Moment, Result>();
  return (run: Run, moment: Moment): Result => {
    const result = known.get(moment) ?? find(run, moment);
    known.set(moment, result);
    return result;
  };
}

/** Whether a tick does nothing that the one before it didn't. */
export const isRepeat = onceForEachMoment((run, moment) => {
  const textOf = ({ subject, text }: Line) => `${subject} ${text}`;
  const before = new Set(tickBefore(run, moment)?.lines.map(textOf));
  return moment.lines.every((line) => before.has(textOf(line)));
});

/** Returns the calls that a player would notice, but for those that the tick before made too. */
export function newDeeds(run: Run, moment: Moment): Line[] {
  const deedsOf = (of: Moment | undefined) => of?.lines.filter(({ deed }) => deed) ?? [];
  const before = new Set(deedsOf(tickBefore(run, moment)).map(({ subject }) => subject));
  return deedsOf(moment).filter(({ subject }) => !before.has(subject));
}
