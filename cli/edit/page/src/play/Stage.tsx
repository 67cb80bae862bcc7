// The run as a player would see it: what is said and logged, what the game is asked to do, and
// below that, whatever waits for an answer.

import { RotateCcw } from "lucide-react";
import { memo, useEffect, useLayoutEffect, useRef } from "react";
import { isTyping } from "../commands/commands";
import type { Line, Moment } from "../protocol/play";
import { aimAt } from "./answers";
import { recording } from "./recording";
import { newDeeds, onceForEachMoment } from "./repeats";
import { reveal } from "./reveal";
import { give, useSetup } from "./session";
import { isAhead, momentAt, placeKey, type Run } from "./store";
import { Waits } from "./Waits";
import "./stage.css";

const mostEntries = 60;

/** A line, or without one, the input or edit that began its moment. */
interface Entry {
  moment: Moment;
  line?: Line;
}

const entriesOf = onceForEachMoment((run, moment): Entry[] => {
  const deeds = newDeeds(run, moment);
  const isSeen = ({ kind }: Line) => ["say", "log", "event", "fault", "error"].includes(kind);
  const hasLabel = (moment.kind === "input" || moment.kind === "reload") && moment.label !== "";
  const lines = moment.lines.filter((line) => isSeen(line) || deeds.includes(line));
  return [...(hasLabel ? [{ moment }] : []), ...lines.map((line) => ({ moment, line }))];
});

function latestEntries(run: Run): Entry[] {
  const entries: Entry[] = [];
  let moment = momentAt(run, run.cursor.moment);
  for (; moment && entries.length < mostEntries; moment = momentAt(run, moment.number - 1)) {
    entries.unshift(...entriesOf(run, moment));
  }
  return entries.filter(({ moment, line }) => !line || !isAhead(run, moment, line));
}

const EntryRow = memo(function EntryRow({ moment, line }: Entry) {
  if (!line) {
    const text = moment.kind === "reload" ? "The edit is now running" : moment.label;
    return <li data-kind={moment.kind}>{text}</li>;
  }
  return (
    <li data-kind={line.kind}>
      {line.who && <span className="who">{line.who}</span>}
      {line.kind === "say" && line.subject && <b className="speaker">{line.subject}</b>}
      {line.kind === "event" && "Sends "}
      {line.deed ?? line.text}
    </li>
  );
});

function Ending({ run }: { run: Run }) {
  const { frame } = run;
  const startAgain = () => {
    const start = useSetup.getState().graph ?? null;
    void give({ ...aimAt(frame), start }, "Start again");
  };
  return (
    <div className="wait" data-spoken>
      <span className="muted">{frame.watched.label || "The graph"} has finished.</span>
      {!recording && !frame.shape.world && (
        <button className="button" title="Its variables keep their values" onClick={startAgain}>
          <RotateCcw />
          Start it again
        </button>
      )}
    </div>
  );
}

/** While the player is at the stage, the focus and the canvas go to each new line or choice. */
function useFollowing(run: Run, stage: React.RefObject<HTMLElement | null>) {
  const { waits, shape } = run.frame;
  const turn = waits.find(({ words, options }) => words || options.length > 0);
  const turnKey = turn && `${turn.key} ${turn.place && placeKey(turn.place)}`;
  const followed = useRef<string>(undefined);
  const { speaks } = shape;
  useEffect(() => {
    if (speaks && !recording) {
      stage.current?.focus();
    }
  }, [speaks, stage]);
  useEffect(() => {
    const isNew = followed.current !== turnKey;
    followed.current = turnKey;
    if (isNew && stage.current?.contains(document.activeElement)) {
      stage.current.querySelector<HTMLElement>("[data-answer]")?.focus({ preventScroll: true });
    }
    if (isNew && turn?.place && document.activeElement?.closest(".play-dock")) {
      reveal(turn.place);
    }
  }, [turn, turnKey, stage]);
}

function answerByKey(event: React.KeyboardEvent<HTMLElement>): void {
  const answers = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-answer]")];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  if (move && answers.length > 1) {
    const at = answers.indexOf(event.target as HTMLElement);
    answers.at((at + move) % answers.length)?.focus();
    event.preventDefault();
  }
  answers.find(({ dataset }) => dataset.answer === event.key)?.click();
}

export function Stage({ run }: { run: Run }) {
  const stage = useRef<HTMLElement>(null);
  const entries = latestEntries(run);
  const { waits, watched, shape } = run.frame;
  const newest = entries.at(-1);
  const ending = [newest?.moment.number, newest?.line?.index, waits.length, watched.status].join();
  useLayoutEffect(() => void stage.current?.scrollTo(0, stage.current.scrollHeight), [ending]);
  useFollowing(run, stage);
  return (
    <section
      ref={stage}
      className="stage"
      aria-label="Stage"
      tabIndex={0}
      data-speaks={shape.speaks}
      onKeyDown={answerByKey}
      // An answer's button is about to go, and would take the focus with it.
      onClick={({ target, currentTarget }) =>
        (target as Element).closest("button") && currentTarget.focus()
      }
    >
      <ul role="log">
        {entries.map(({ moment, line }) => (
          <EntryRow key={`${moment.number} ${line?.index}`} moment={moment} line={line} />
        ))}
      </ul>
      {entries.length + waits.length === 0 && (
        <p className="hint">What the graph says, logs and asks of the game shows here.</p>
      )}
      <Waits waits={waits} />
      {watched.status === "finished" && <Ending run={run} />}
    </section>
  );
}
