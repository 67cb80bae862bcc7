// Changes to a file's text, and their history. They wait for the server, so they take turns: each
// starts from the text and the outline that the one before it left.

import type { EditReply, Edited } from "../protocol/edits";
import type { Outline, Path, Problem } from "../protocol/outline";
import { baseName } from "./fileNames";
import { followEdits, followPath, type Reading } from "./follow";
import { notify, reportFailure } from "./notices";
import { select } from "./selection";
import { ServerLost, post, snapshot } from "./server";
import {
  activeFile,
  findFile,
  shownGraph,
  sourceOf,
  updateFile,
  useEditor,
  type Edits,
  type OpenFile,
} from "./store";
import { addTab, readFile } from "./tabs";
import { findThing, selectable } from "./things";

export type { Edits };

const longestHistory = 300;
/** Keys that are typed with shorter pauses than this, in milliseconds, are undone together. */
const typingPause = 700;

let lastTurn: Promise<unknown> = Promise.resolve();
let unfinished = 0;
let lastChange = 0;
let lastTyped = { change: 0, time: 0 };

/** Marks the page as busy until some work ends. The frame shows that if it takes long. */
export function showingBusy<Result>(work: Promise<Result>): Promise<Result> {
  function count(step: number) {
    unfinished += step;
    document.documentElement.dataset.busy = String(unfinished > 0);
  }
  count(1);
  return work.finally(() => setTimeout(count, 0, -1));
}

/** Runs a task after all that came before it. If it fails, says why and gives undefined. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  const turn = lastTurn.then(task).catch((failure: unknown) => void reportFailure(failure));
  lastTurn = turn;
  return showingBusy(turn);
}

/** Resolves once all that has been asked for so far is done. */
export const editsUnderWay = (): Promise<unknown> => lastTurn;

/** Posts a request, and tries again until a lost server is back, so that no edit is dropped. */
async function postPatiently<Reply>(route: string, request: object): Promise<Reply> {
  for (;;) {
    try {
      return await post<Reply>(route, request);
    } catch (failure) {
      // A server that was started again refuses this page. The edit stays in the draft for its page.
      if (!(failure instanceof ServerLost) && useEditor.getState().connected) {
        throw failure;
      }
      useEditor.setState({ connected: false });
      await new Promise((resume) => setTimeout(resume, 500));
    }
  }
}

/** A text that the server refuses, as when it is too large, must not look as if it had no problems. */
function refusedOutline(file: string, { message }: Error) {
  const problem: Problem = { severity: "error", code: "", message, file, line: 1, column: 1 };
  return { kind: "unreadable" as const, problems: [problem] };
}

/** Gets the outline and problems of a file's text, unless it has them. Call it in a turn. */
export async function check(name: string): Promise<void> {
  const asked = findFile(name);
  if (!asked || asked.checked === asked.text || snapshot) {
    return;
  }
  const outline = await postPatiently<Outline>("outline", sourceOf(asked)).catch((failure: Error) =>
    refusedOutline(name, failure),
  );
  const result = { checked: asked.text, problems: outline.problems };
  const open = findFile(name);
  if (outline.kind === "unreadable" || !open) {
    updateFile(name, result);
    return;
  }
  const reading = { text: asked.text, outline };
  const follow = (path: Path) => open.reading && followPath(path, open.reading, reading);
  const selection = open.selection.map(follow).filter((path) => !!path);
  // The graph that is shown may have been renamed.
  const graphName = follow(shownGraph(open)?.path ?? [])?.[1];
  const page =
    typeof graphName === "string" ? { kind: "graph" as const, name: graphName } : open.page;
  updateFile(name, { ...result, reading, selection, page });
}

/** Brings the outline of the tab in front up to date. The others wait until they are shown. */
export function checkActive(): Promise<void> {
  return inTurn(() => check(activeFile()?.file ?? ""));
}

/** Says that a file has changed, here or on disk, so that the files which read it are checked again. */
export function invalidateReaders(name: string): void {
  for (const open of useEditor.getState().files) {
    if (open.file !== name && open.reading?.outline.reads.includes(name)) {
      updateFile(open.file, { checked: undefined });
    }
  }
}

/** Adds a file's present text to its history, unless the change is there already. */
function remember(open: OpenFile, change: number): void {
  const isSameStep = open.undo.at(-1)?.change === change;
  const revision = { text: open.text, selection: open.selection, change };
  const undo = isSameStep ? open.undo : [...open.undo.slice(1 - longestHistory), revision];
  updateFile(open.file, { undo, redo: [] });
}

/** Gives a file a new text, as a step that can be undone. */
export function replaceText(open: OpenFile, text: string, change = ++lastChange): void {
  if (text !== open.text) {
    remember(open, change);
    updateFile(open.file, { text });
    invalidateReaders(open.file);
  }
}

/** Takes what was typed in the source. It can't wait for its turn, since it is on the screen already. */
export function typeText(open: OpenFile, text: string): void {
  const goesOn = lastTyped.change === lastChange && Date.now() - lastTyped.time < typingPause;
  lastTyped = { change: goesOn ? lastChange : ++lastChange, time: Date.now() };
  replaceText(open, text, lastTyped.change);
  void checkActive();
}

async function askForEdits(name: string, edits: Edits, seen: Reading | undefined): Promise<Edited> {
  if (!findFile(name)) {
    addTab(await readFile(name));
  }
  for (;;) {
    await check(name);
    const open = findFile(name);
    if (open && open.checked !== open.text) {
      continue;
    }
    if (!open?.reading || open.reading.text !== open.text) {
      throw new Error("The source can't be read. Correct it there, or undo.");
    }
    const wanted = Array.isArray(edits)
      ? followEdits(edits, seen ?? open.reading, open.reading)
      : edits(open);
    const reply = await postPatiently<EditReply>("edit", { ...sourceOf(open), edits: wanted });
    if ("refused" in reply) {
      throw new Error(reply.refused);
    }
    for (const other of reply.others.filter(({ file }) => !findFile(file))) {
      addTab(await readFile(other.file));
    }
    // If the source was typed in meanwhile, the reply lacks those keys, so ask again.
    if (findFile(name)?.text === open.text) {
      return reply;
    }
  }
}

export interface EditOptions {
  /** The default is the active file. */
  file?: string;
  /** The reading from which the paths were taken, if that is not the store's present one. */
  seen?: Reading;
  /** Selects what the edits made. */
  select?: boolean;
  /** Makes this one step of the history with the change before it, as when placing a new card. */
  joinsLast?: boolean;
}

/**
 * Makes all of the edits or none, as one step of the history. Their paths are those of the outline
 * that is in the store now, and are corrected if earlier edits are still on their way. Gives the paths
 * of what they made once the store has the new outline, or shows why not and gives undefined.
 */
export function edit(edits: Edits, options: EditOptions = {}): Promise<Path[] | undefined> {
  const name = options.file ?? activeFile()?.file;
  if (name === undefined || snapshot) {
    return Promise.resolve(undefined);
  }
  const seen = options.seen ?? findFile(name)?.reading;
  const shown = activeFile()?.file ?? name;
  const request = { edits, seen };
  const waiting = () => findFile(name)?.waiting ?? [];
  updateFile(name, { waiting: [...waiting(), request] });
  return inTurn(async () => {
    const reply = await askForEdits(name, edits, seen).finally(() =>
      updateFile(name, { waiting: waiting().filter((other) => other !== request) }),
    );
    const joined = options.joinsLast ? findFile(name)?.undo.at(-1)?.change : undefined;
    takeReply(name, reply, joined ?? ++lastChange, shown);
    await check(name);
    await check(shown);
    if (options.select && reply.made.length > 0 && activeFile()?.file === name) {
      select(reply.made);
    }
    return reply.made;
  });
}

/** `shown` is the tab in which the edit was asked for. A table's rows may be in another file. */
function takeReply(name: string, reply: Edited, change: number, shown: string): void {
  for (const { file, text } of [{ file: name, text: reply.text }, ...reply.others]) {
    const open = findFile(file);
    if (open) {
      replaceText(open, text, change);
    }
  }
  if (reply.others.length > 0) {
    const names = reply.others.map(({ file }) => baseName(file)).join(", ");
    notify(`That also changed ${names}. "Save all" keeps the files in step.`);
  }
  const front = findFile(shown);
  if (front && findFile(name)?.undo.at(-1)?.change === change) {
    remember(front, change);
  }
}

function travel(from: "undo" | "redo", to: "undo" | "redo"): void {
  const name = activeFile()?.file ?? "";
  void inTurn(async () => {
    const target = findFile(name)?.[from].at(-1);
    if (!target) {
      return;
    }
    for (const open of useEditor.getState().files) {
      const revision = open[from].at(-1);
      if (revision?.change === target.change) {
        const present = { text: open.text, selection: open.selection, change: target.change };
        const history = { [from]: open[from].slice(0, -1), [to]: [...open[to], present] };
        updateFile(open.file, { text: revision.text, ...history });
        invalidateReaders(open.file);
      }
    }
    lastTyped.time = 0;
    await check(name);
    const outline = findFile(name)?.reading?.outline;
    const exists = (path: Path) => outline && selectable(findThing(outline, path));
    updateFile(name, { selection: target.selection.filter(exists) });
  });
}

export const undo = (): void => travel("undo", "redo");
export const redo = (): void => travel("redo", "undo");
