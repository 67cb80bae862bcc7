// The buttons in the top bar. They are always mounted, so this also keeps the run going.

import { Check, Ellipsis } from "lucide-react";
import { useEffect } from "react";
import { offerBreakpoints } from "../canvas/marks";
import { keysOf, useCommands, type Command } from "../commands/commands";
import { CommandButton, Menu, type MenuEntry } from "../commands/Menus";
import { snapshot } from "../store/server";
import { useEditor } from "../store/store";
import { keepBreakpointsInPlace, toggleBreakpoint } from "./breakpoints";
import { startClock } from "./clock";
import { canPlayActiveFile, commands, liveCommands } from "./commands";
import { keepCanvasLit } from "./lights";
import { recording, showRecorded } from "./recording";
import { reload } from "./session";
import { usePlay } from "./store";
import "./play.css";

const offered: Command[] = [
  ...(snapshot && !recording ? [] : Object.values(commands)),
  ...(snapshot ? [] : Object.values(liveCommands)),
];

const millisecondsAfterAnEdit = 200;
/** A run also reads files that have no tab, which only the server can see change. */
const millisecondsBetweenLooksAtTheDisk = 1500;

/** Returns the function that stops it. */
function keepRunUpToDate(): () => void {
  let timer = 0;
  let isStopped = false;
  const reloadAfter = (milliseconds: number) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const reloaded = useEditor.getState().connected ? reload() : Promise.resolve();
      void reloaded.then(() => isStopped || reloadAfter(millisecondsBetweenLooksAtTheDisk));
    }, milliseconds);
  };
  const unsubscribe = useEditor.subscribe(({ files }, before) => {
    if (files.some(({ text }, index) => text !== before.files[index]?.text)) {
      reloadAfter(millisecondsAfterAnEdit);
    }
  });
  reloadAfter(millisecondsBetweenLooksAtTheDisk);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    unsubscribe();
  };
}

function useRunning(hasRun: boolean, playing: boolean): void {
  useCommands(offered);
  useEffect(keepCanvasLit, []);
  useEffect(() => {
    if (snapshot) {
      return showRecorded({ moment: 0 });
    }
    offerBreakpoints(toggleBreakpoint);
    return keepBreakpointsInPlace();
  }, []);
  useEffect(() => (hasRun && playing ? startClock() : undefined), [hasRun, playing]);
  useEffect(() => (hasRun && !snapshot ? keepRunUpToDate() : undefined), [hasRun]);
}

function moreEntries(): MenuEntry[] {
  const { speed, finishesActions, run } = usePlay.getState();
  const speeds = [0.1, 0.25, 1, 4, 16].map((choice) => ({
    title: choice === 1 ? "Real time" : `${choice}× speed`,
    icon: choice === speed ? Check : undefined,
    run: () => usePlay.setState({ speed: choice }),
  }));
  const finishing = {
    title: "Let actions without words finish by themselves",
    icon: finishesActions ? Check : undefined,
    enabled: () => run?.frame.shape.speaks === true,
    run: () => usePlay.setState({ finishesActions: !finishesActions }),
  };
  const { playShown, reseed, save, clear } = liveCommands;
  return snapshot
    ? speeds
    : [playShown, reseed, save, clear, "separator", ...speeds, "separator", finishing];
}

export function PlayControls() {
  const hasRun = usePlay(({ run }) => run !== undefined);
  const playing = usePlay((play) => play.playing);
  const canStart = useEditor(canPlayActiveFile);
  useRunning(hasRun, playing);
  if (snapshot && !recording) {
    return null;
  }
  const main = playing ? commands.pause : commands.play;
  return (
    <div className="play-controls" role="group" aria-label="Playing" data-running={hasRun}>
      <button
        className="button play-button"
        title={`${main.title} (${keysOf(main)})`}
        disabled={!hasRun && !canStart}
        onClick={main.run}
      >
        <main.icon />
        {main.title}
      </button>
      {hasRun && (
        <>
          <CommandButton command={commands.stepBack} />
          <CommandButton command={commands.step} />
          {!snapshot &&
            [liveCommands.tick, liveCommands.restart, liveCommands.stop].map((command) => (
              <CommandButton key={command.title} command={command} />
            ))}
          <Menu entries={moreEntries}>
            <button className="icon-button" aria-label="More about playing" title="More">
              <Ellipsis />
            </button>
          </Menu>
        </>
      )}
    </div>
  );
}
