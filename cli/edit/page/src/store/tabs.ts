// The list of open files.

import type { ReadReply, Version } from "../protocol/files";
import { post } from "./server";
import { findFile, useEditor, type OpenFile } from "./store";

export function makeFile(file: string, text: string, version: Version): OpenFile {
  return {
    file,
    text,
    saved: { text, version },
    problems: [],
    waiting: [],
    undo: [],
    redo: [],
    selection: [],
  };
}

export async function readFile(file: string): Promise<OpenFile> {
  const { text, version } = await post<ReadReply>("read", { file });
  return makeFile(file, text, version);
}

/** Adds a tab at the end, unless the file has one, and leaves the active tab in front. */
export function addTab(open: OpenFile): void {
  if (!findFile(open.file)) {
    useEditor.setState(({ files }) => ({ files: [...files, open] }));
  }
}

export function removeTab(name: string): void {
  useEditor.setState(({ files, active }) => {
    const position = files.findIndex(({ file }) => file === name);
    const rest = files.filter(({ file }) => file !== name);
    return {
      files: rest,
      active: active === name ? (rest[position] ?? rest.at(-1))?.file : active,
    };
  });
}

export function bringToFront(name: string): void {
  useEditor.setState(({ recent }) => ({
    active: name,
    recent: [name, ...recent.filter((other) => other !== name)].slice(0, 12),
  }));
}
