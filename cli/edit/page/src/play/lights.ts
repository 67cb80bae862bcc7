// Shows the run and the breakpoints on the canvas.

import { showMarks, type Mark } from "../canvas/marks";
import type { Graph, Wire } from "../protocol/outline";
import type { Frame, Line, Place } from "../protocol/play";
import { activeFile, shownGraph, useEditor } from "../store/store";
import { samePath } from "../store/things";
import { showsFile } from "./reveal";
import { lineAtCursor, momentAt, placeKey, usePlay, type Run } from "./store";
import { guardNote } from "./wording";

type PlacedMark = Omit<Mark, "path"> & { place: Place | undefined };

/** How often each place has run, which makes it flash each time. */
const pulses = new Map<string, PlacedMark>();

function hasRun({ kind, who }: Line): boolean {
  return !who && (kind === "trigger" || kind === "transition" || kind === "write");
}

/**
 * A row that only leads to a node is not in the trace. It is taken to have run if that node starts
 * just after something on the row's card, and of several such rows, it is the nearest to that.
 */
function linkBetween(before: Line | undefined, { place, text }: Line): Place | undefined {
  if (!place || before?.place?.file !== place.file || text !== "starts") {
    return undefined;
  }
  const origin = [...before.place.path, /^fires (\w+)$/.exec(before.text)?.[1]];
  const nearness = ({ from }: Wire) => from.findIndex((part, index) => part !== origin[index]);
  const wire = shownGraph(activeFile())
    ?.wires.filter(({ kind, to }) => kind === "flow" && samePath(to, place.path))
    .filter(({ fromCard }) => fromCard.every((part, index) => part === origin[index]))
    .sort((one, other) => nearness(other) - nearness(one))[0];
  return wire && { file: place.file, path: wire.from };
}

function placesThatRan(lines: Line[]): Place[] {
  return lines
    .filter(hasRun)
    .flatMap((line, index, ran) => [linkBetween(ran[index - 1], line), line.place])
    .filter((place) => place !== undefined);
}

function countPulses(run: Run): void {
  for (const place of placesThatRan(run.passed)) {
    const pulse = (pulses.get(placeKey(place))?.pulse ?? 0) + 1;
    pulses.set(placeKey(place), { place, pulse });
  }
}

/** Of two marks for one place, the later wins. */
function marksOfRun(run: Run, playing: boolean): PlacedMark[] {
  const { states, waiting, guards, fault } = run.frame;
  const atLine = lineAtCursor(run);
  // A flash is over before a paused run can be looked at.
  const justRan = playing || atLine ? [] : (momentAt(run, run.cursor.moment)?.lines ?? []);
  const lit = (light: Mark["light"]) => (place: Place | undefined) => ({ place, light });
  const marks: PlacedMark[] = [
    ...pulses.values(),
    ...placesThatRan(justRan).map(lit("active")),
    ...states.map(lit("active")),
    ...waiting.map(lit("waiting")),
    ...guards.map(({ place, text }) => ({ place, note: guardNote(text) })),
  ];
  if (atLine) {
    const note = atLine.kind === "guard" ? guardNote(atLine.text) : undefined;
    marks.push({ place: atLine.place, light: "paused", note });
  }
  if (fault) {
    marks.push({ place: fault.place, light: "failed", note: fault.text });
  }
  return marks;
}

/** In a dataflow graph, the variables and the outputs are cards. */
function valueMarks(graph: Graph | undefined, { values }: Frame): Mark[] {
  return (graph?.cards ?? []).flatMap(({ role, id, path }) => {
    const scopes = role === "variable" ? ["own", "shared"] : role === "output" ? ["output"] : [];
    const note = scopes.map((scope) => values[`${scope} ${id}`]).find(Boolean);
    return note ? [{ path, note }] : [];
  });
}

function showLights(): void {
  const open = activeFile();
  const { run, playing, breakpoints } = usePlay.getState();
  const placed: PlacedMark[] = [
    ...(run ? marksOfRun(run, playing) : []),
    ...breakpoints.map((place) => ({ place, breakpoint: true })),
  ];
  const marks = placed.flatMap(({ place, ...mark }) =>
    place && showsFile(open, place.file) ? [{ path: place.path, ...mark }] : [],
  );
  const values = run && run.frame.shape.file === open?.file;
  showMarks(
    open?.file ?? "",
    values ? [...valueMarks(shownGraph(open), run.frame), ...marks] : marks,
  );
}

/** Returns the function that stops it. */
export function keepCanvasLit(): () => void {
  const stopFollowingRun = usePlay.subscribe(({ run }, before) => {
    if (!run) {
      pulses.clear();
    } else if (run !== before.run) {
      countPulses(run);
    }
    showLights();
  });
  const stopFollowingEditor = useEditor.subscribe(showLights);
  showLights();
  return () => {
    stopFollowingRun();
    stopFollowingEditor();
  };
}
