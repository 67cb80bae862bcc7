// The strip of moments, with a slider for the cursor. Moments are evenly spaced, since the ones
// that matter most, the inputs, take no time.

import { useState } from "react";
import type { Moment } from "../protocol/play";
import { isRepeat, onceForEachMoment } from "./repeats";
import { goTo } from "./stepping";
import { momentAt, newestOf, oldestOf, type Run } from "./store";
import { clockText } from "./wording";

/** From the least to the most worth seeing. */
const tones = ["quiet", "busy", "words", "input", "edit", "fault"] as const;
const mostBars = 160;

const toneOf = onceForEachMoment((run, moment) => {
  const has = (...kinds: string[]) => moment.lines.some(({ kind }) => kinds.includes(kind));
  const applies = {
    quiet: true,
    busy: !isRepeat(run, moment),
    words: has("log", "say", "transition"),
    input: moment.kind === "input" || moment.kind === "start",
    edit: moment.kind === "reload",
    fault: has("fault", "error"),
  };
  return tones.findLastIndex((name) => applies[name]);
});

/** A bar stands for several moments when there are many, and shows the most notable of them. */
function Bars({ run }: { run: Run }) {
  const { moments } = run;
  const count = Math.min(moments.length, mostBars);
  const bars = new Array<number>(count).fill(0);
  moments.forEach((moment, index) => {
    const bar = Math.round((index / Math.max(moments.length - 1, 1)) * (count - 1));
    bars[bar] = Math.max(bars[bar] ?? 0, toneOf(run, moment));
  });
  return bars.map((tone, index) => <i key={index} data-tone={tones[tone]} />);
}

function describe(moment: Moment | undefined): string {
  const what = moment?.kind === "tick" ? `Tick ${moment.tick}` : moment?.label || "Go on";
  return `${what}, at ${clockText(moment?.time ?? 0)}`;
}

export function Timeline({ run }: { run: Run }) {
  // The slider doesn't wait for the server.
  const [dragged, setDragged] = useState<number>();
  const [oldest, newest] = [oldestOf(run), newestOf(run)];
  const shown = dragged ?? run.cursor.moment;
  const share = newest > oldest ? (shown - oldest) / (newest - oldest) : 0;
  return (
    <div className="timeline" style={{ "--cursor": share } as React.CSSProperties}>
      <div className="timeline-bars">
        <Bars run={run} />
      </div>
      <div className="timeline-ahead" />
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={describe(momentAt(run, shown))}
        title={describe(momentAt(run, shown))}
        min={oldest}
        max={newest}
        value={shown}
        onChange={({ target }) => {
          const moment = target.valueAsNumber;
          setDragged(moment);
          void goTo({ moment }).then(() => setDragged((now) => (now === moment ? undefined : now)));
        }}
      />
    </div>
  );
}
