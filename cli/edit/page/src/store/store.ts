// All that the page knows. Components read it with `useEditor` and the hooks below, and other code
// with `useEditor.getState()`. editing.ts, selection.ts and files.ts have the functions that change it.

import { create } from "zustand";
import type { Edit } from "../protocol/edits";
import type { Project, Source, Version } from "../protocol/files";
import type { Declaration, Graph, Outline, Path, Problem, Table } from "../protocol/outline";
import type { Reading } from "./follow";
import { snapshot } from "./server";

/** A file that doesn't exist has no version. */
export interface OnDisk {
  text: string;
  version: Version;
}

/** A text to which undo or redo can go back. */
export interface Revision {
  text: string;
  selection: Path[];
  /** The revisions of several files share this if one rename made them, and are undone together. */
  change: number;
}

/** Edits, or a function that makes them when their turn comes, from the file as it is then. */
export type Edits = Edit[] | ((open: OpenFile) => Edit[]);

/** A file with a tab. */
export interface OpenFile {
  file: string;
  /** As it would be saved. */
  text: string;
  /** What was last read from the disk or written to it. */
  saved: OnDisk;
  /** What the disk has now, which was not taken because the text has unsaved changes. */
  conflict?: OnDisk;
  /** The last text that could be read, with its outline. It lags while the source is being typed. */
  reading?: Reading;
  /** The last text that the server has checked, readable or not, and its problems. */
  checked?: string;
  problems: Problem[];
  /** The edits that have been asked for, and that the server has not made yet. */
  waiting: { edits: Edits; seen?: Reading }[];
  undo: Revision[];
  redo: Revision[];
  /** Which of its graphs or tables is shown. The default is its first graph. */
  page?: { kind: "graph" | "table"; name: string };
  selection: Path[];
}

/** Who selected. The canvas and the source each scroll to a selection that is not their own. */
export type Selector = "canvas" | "source" | "other";

export interface Editor {
  project?: Project;
  files: OpenFile[];
  /** The name of the file whose tab is in front. */
  active?: string;
  /** The files that were last in front, the latest first. */
  recent: string[];
  /** A new object each time that something is selected, even the same thing again. */
  selected: { by: Selector; count: number };
  /** False while the server doesn't answer. */
  connected: boolean;
}

export const useEditor = create<Editor>(() => ({
  files: [],
  recent: [],
  selected: { by: "other", count: 0 },
  connected: true,
}));

export function activeFile(editor = useEditor.getState()): OpenFile | undefined {
  return editor.files.find(({ file }) => file === editor.active);
}

export function findFile(name: string): OpenFile | undefined {
  return useEditor.getState().files.find(({ file }) => file === name);
}

export function updateFile(name: string, change: Partial<OpenFile>): void {
  useEditor.setState(({ files }) => ({
    files: files.map((open) => (open.file === name ? { ...open, ...change } : open)),
  }));
}

export function isUnsaved(open: OpenFile): boolean {
  return open.text !== open.saved.text || open.saved.version === null;
}

/** Returns what a request needs so that the server sees this file, and all others, as the page does. */
export function sourceOf({ file, text }: { file: string; text: string }): Source {
  const others = useEditor.getState().files.filter((open) => open.file !== file && isUnsaved(open));
  return { file, text, unsaved: Object.fromEntries(others.map((open) => [open.file, open.text])) };
}

/** Returns the graph that a file shows, or nothing if it shows a table or has no graphs. */
export function shownGraph(open: OpenFile | undefined): Graph | undefined {
  const graphs = shownTable(open) ? [] : (open?.reading?.outline.graphs ?? []);
  return graphs.find(({ name }) => name === open?.page?.name) ?? graphs[0];
}

export function shownTable(open: OpenFile | undefined): Table | undefined {
  const tables = open?.page?.kind === "table" ? open.reading?.outline.tables : undefined;
  return tables?.find(({ name }) => name === open?.page?.name);
}

/** Returns the declarations that the graph which a file shows can use. */
export function visibleDeclarations(open: OpenFile | undefined): Declaration[] {
  return [
    ...(shownGraph(open)?.declarations ?? []),
    ...(open?.reading?.outline.declarations ?? []),
  ];
}

/** Whether the canvas and the inspector can't change a file. Its source may still be editable. */
export function isReadOnly(open: OpenFile | undefined): boolean {
  return isFrozen(open) || open?.reading?.outline.kind === "variant";
}

/** Whether not even the values of a file's variables can be set, as a variant's can. */
export function isFrozen(open: OpenFile | undefined): boolean {
  return snapshot !== undefined || open?.reading?.outline.readOnly !== undefined;
}

const nothingSelected: Path[] = [];

export const useActiveName = (): string | undefined => useEditor((editor) => editor.active);

export const useActiveFile = (): OpenFile | undefined => useEditor(activeFile);

export const useOutline = (): Outline | undefined =>
  useEditor((editor) => activeFile(editor)?.reading?.outline);

export const useGraph = (): Graph | undefined =>
  useEditor((editor) => shownGraph(activeFile(editor)));

export const useSelection = (): Path[] =>
  useEditor((editor) => activeFile(editor)?.selection ?? nothingSelected);

export const useReadOnly = (): boolean => useEditor((editor) => isReadOnly(activeFile(editor)));
