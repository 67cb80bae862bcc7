import {
  ChevronLeft,
  ChevronRight,
  CircleOff,
  Dices,
  FlaskConical,
  Pause,
  Play,
  RotateCcw,
  Square,
  StepBack,
  StepForward,
  Timer,
} from "lucide-react";
import type { Command } from "../commands/commands";
import { createFile } from "../store/files";
import { notify, reportFailure } from "../store/notices";
import { activeFile, findFile, isUnsaved, shownGraph, useEditor } from "../store/store";
import { setBreakpoints } from "./breakpoints";
import { recording, showRecorded } from "./recording";
import { end, scenarioText, start, useSetup } from "./session";
import { moveByMoments, step, stepBack, stepIntoNewest, tickOnce } from "./stepping";
import { currentRun, isInPast, usePlay, type Run } from "./store";

export function canPlayActiveFile(editor = useEditor.getState()): boolean {
  return (activeFile(editor)?.reading?.outline.graphs.length ?? 0) > 0;
}

function playActiveFile(playing: boolean): Promise<void> {
  const open = activeFile();
  const shown = shownGraph(open);
  const graph = shown?.path[0] === "graphs" ? shown.name : undefined;
  if (open && open.file !== useSetup.getState().file) {
    useSetup.setState({ file: open.file, seed: 0, variables: {}, stubs: {} });
  }
  useSetup.setState({ graph });
  return start(playing);
}

function playOrPause(): unknown {
  const { run, playing } = usePlay.getState();
  if (!run) {
    return playActiveFile(true);
  }
  if (recording && !playing && !isInPast(run)) {
    showRecorded({ moment: 0 });
  }
  return usePlay.setState({ playing: !playing });
}

/** Such as door.test.yaml, or door_2.test.yaml if there is one of that name. */
function freeScenarioName(graphFile: string): string {
  const stem = graphFile.replace(/\.[^./]*$/, "");
  const { project, files } = useEditor.getState();
  const taken = new Set([...(project?.files ?? []), ...files].map(({ file }) => file));
  let name = `${stem}.test.yaml`;
  for (let number = 2; taken.has(name); number++) {
    name = `${stem}_${number}.test.yaml`;
  }
  return name;
}

async function saveAsScenario(): Promise<void> {
  usePlay.setState({ playing: false });
  const text = await scenarioText();
  if (text === undefined) {
    return;
  }
  const { file } = useSetup.getState();
  await createFile(freeScenarioName(file), text);
  const graph = findFile(file);
  const saving = graph && isUnsaved(graph) ? `this and ${file}` : "this";
  const wasEdited = currentRun()?.moments.some(({ kind }) => kind === "reload");
  const caution = wasEdited ? " It expects what the graph does now, with your edits." : "";
  notify(`Save ${saving}, and gsgc test will repeat the run.${caution}`);
}

/** The members of a command that needs a run. */
function onRun(act: (run: Run) => unknown): Pick<Command, "enabled" | "run"> {
  return {
    enabled: () => currentRun() !== undefined,
    run: () => {
      const run = currentRun();
      return run && act(run);
    },
  };
}

const canPlay = () => currentRun() !== undefined || canPlayActiveFile();

export const commands = {
  play: {
    title: "Play",
    icon: Play,
    keys: ["F5"],
    whileTyping: true,
    enabled: () => canPlay() && !usePlay.getState().playing,
    run: playOrPause,
  },
  pause: {
    title: "Pause",
    icon: Pause,
    keys: ["F5"],
    whileTyping: true,
    enabled: () => usePlay.getState().playing,
    run: playOrPause,
  },
  step: {
    title: "Step",
    icon: StepForward,
    keys: ["F10"],
    whileTyping: true,
    enabled: canPlay,
    run: () => {
      const run = currentRun();
      return run ? step(run) : playActiveFile(false).then(stepIntoNewest);
    },
  },
  stepBack: {
    title: "Step back",
    icon: StepBack,
    keys: ["F7"],
    whileTyping: true,
    ...onRun(stepBack),
  },
  earlier: {
    title: "Go to the moment before",
    icon: ChevronLeft,
    keys: [","],
    ...onRun((run) => moveByMoments(run, -1)),
  },
  later: {
    title: "Go to the moment after",
    icon: ChevronRight,
    keys: ["."],
    ...onRun((run) => moveByMoments(run, 1)),
  },
} satisfies Record<string, Command>;

/** These need a server. */
export const liveCommands = {
  tick: {
    title: "Tick once",
    icon: Timer,
    keys: ["F6"],
    whileTyping: true,
    ...onRun(tickOnce),
  },
  restart: {
    title: "Restart",
    icon: RotateCcw,
    keys: ["Mod+Shift+F5"],
    whileTyping: true,
    ...onRun(() => start(true)),
  },
  playShown: {
    title: "Play the graph in front, from its start",
    icon: Play,
    enabled: () => currentRun() !== undefined && canPlayActiveFile(),
    run: () => playActiveFile(true),
  },
  reseed: {
    title: "Restart with the next random seed",
    icon: Dices,
    ...onRun(() => {
      useSetup.setState(({ seed }) => ({ seed: seed + 1 }));
      return start(true);
    }),
  },
  stop: {
    title: "Stop playing",
    icon: Square,
    keys: ["Shift+F5"],
    whileTyping: true,
    ...onRun(end),
  },
  save: {
    title: "Save the run as a scenario",
    icon: FlaskConical,
    ...onRun(() => saveAsScenario().catch(reportFailure)),
  },
  clear: {
    title: "Remove all breakpoints",
    icon: CircleOff,
    enabled: () => usePlay.getState().breakpoints.length > 0,
    run: () => setBreakpoints([]),
  },
} satisfies Record<string, Command>;
