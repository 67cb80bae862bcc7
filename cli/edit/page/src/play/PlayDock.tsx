// The strip under the canvas: the timeline, the stage and the trace.

import { ChevronDown, ChevronUp, FlaskConical, OctagonX, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { CommandButton } from "../commands/Menus";
import type { Notice } from "../protocol/play";
import { openFile } from "../store/files";
import { reportFailure } from "../store/notices";
import { useActiveName } from "../store/store";
import { baseName } from "../store/fileNames";
import { aimAt } from "./answers";
import { commands, liveCommands } from "./commands";
import { recording } from "./recording";
import { canOpen, reveal } from "./reveal";
import { give, noticeText } from "./session";
import { Stage } from "./Stage";
import { isAlive, isInPast, momentAt, usePlay, type Run } from "./store";
import { Timeline } from "./Timeline";
import { Trace } from "./Trace";
import { clockText } from "./wording";
import "./dock.css";

function statusOf(run: Run, playing: boolean): string {
  if (run.frame.fault) {
    return "Faulted";
  }
  if (!isAlive(run.frame)) {
    return "Finished";
  }
  if (playing) {
    return "Playing";
  }
  return isInPast(run) && !recording ? "Rewound" : "Paused";
}

/** An error in the text is among the problems too, so it gets one line. A refusal is only here. */
function StaleBanner({ reason }: { reason: Notice }) {
  const isRefusal = reason.file === undefined;
  return (
    <p className="play-banner" data-tone="warning" role="alert">
      <TriangleAlert />
      <span className={isRefusal ? "spacer" : "ellipsis"} title={noticeText(reason)}>
        <b>The run goes on without your edit:</b> {noticeText(reason)}
      </span>
      {isRefusal && (
        <button className="button" onClick={() => liveCommands.restart.run()}>
          Restart
        </button>
      )}
    </p>
  );
}

function Banners({ run: { frame, stale, cut } }: { run: Run }) {
  const { fault } = frame;
  const faultPlace = fault?.place;
  return (
    <>
      {fault && (
        <p className="play-banner" data-tone="error" role="alert">
          <OctagonX />
          <span className="spacer">
            <b>{frame.watched.label || "The graph"} has faulted:</b> {fault.text}
          </span>
          {faultPlace && (
            <button className="button" onClick={() => reveal(faultPlace)}>
              Show where
            </button>
          )}
          {!recording && (
            <button
              className="button"
              onClick={() => void give({ ...aimAt(frame), recover: null }, "Recover")}
            >
              Recover
            </button>
          )}
        </p>
      )}
      {stale[0] && <StaleBanner reason={stale[0]} />}
      {cut && (
        <p className="play-banner" data-tone="warning">
          <TriangleAlert />
          The run went on past the last moment of this recording.
        </p>
      )}
    </>
  );
}

/** A run goes on while other files are edited, and then says which it is. */
function RunningFile({ file }: { file: string }) {
  return (
    useActiveName() !== file && (
      <button
        className="button"
        disabled={!canOpen(file)}
        title={`Show ${file}, which is what runs`}
        onClick={() => void openFile({ file }).catch(reportFailure)}
      >
        {baseName(file)}
      </button>
    )
  );
}

export function PlayDock() {
  const run = usePlay((play) => play.run);
  const playing = usePlay((play) => play.playing);
  const [folded, setFolded] = useState(false);
  if (!run) {
    return null;
  }
  const status = statusOf(run, playing);
  const { time = 0, tick = 0 } = momentAt(run, run.cursor.moment) ?? {};
  const fold = {
    title: folded ? "Show the stage and the trace" : "Hide the stage and the trace",
    icon: folded ? ChevronUp : ChevronDown,
    run: () => setFolded(!folded),
  };
  return (
    <section className="play-dock" aria-label="Run">
      <header>
        <span className="play-status" role="status" data-status={status}>
          {status}
        </span>
        <span className="play-clock code" role="timer">
          {clockText(time)}
          <small>tick {tick}</small>
        </span>
        <RunningFile file={run.frame.shape.file} />
        <CommandButton command={commands.earlier} />
        <Timeline run={run} />
        <CommandButton command={commands.later} />
        {!recording && (
          <button className="button" onClick={() => liveCommands.save.run()}>
            <FlaskConical />
            Save as scenario
          </button>
        )}
        <CommandButton command={fold} />
      </header>
      <Banners run={run} />
      {!folded && (
        <div className="play-body">
          <Stage run={run} />
          <Trace run={run} />
        </div>
      )}
    </section>
  );
}
