// Follows the changes that other programs make to the files.

import { hasUnsentTyping } from "../controls/lineEditor";
import type { ReadReply, Version, VersionsReply } from "../protocol/files";
import { checkActive, inTurn, invalidateReaders, replaceText } from "./editing";
import { post } from "./server";
import { findFile, updateFile, useEditor, type OnDisk, type OpenFile } from "./store";

const pollMilliseconds = 700;

/** The last versions that were seen of the files that open ones read. */
const readVersions = new Map<string, Version>();

export async function readDisk(file: string): Promise<OnDisk> {
  const { versions } = await post<VersionsReply>("versions", { files: [file] });
  return versions[file] ? post<ReadReply>("read", { file }) : { text: "", version: null };
}

/** Replaces a file's text with the disk's, as a step that can be undone. */
export function takeFromDisk(open: OpenFile, disk: OnDisk): void {
  replaceText(open, disk.text);
  updateFile(open.file, { saved: disk, conflict: undefined });
  void checkActive();
}

/** Keeps a file's text, so that saving it replaces the disk's without another question. */
export function keepOverDisk(open: OpenFile, disk: OnDisk): void {
  updateFile(open.file, { saved: disk, conflict: undefined });
}

async function catchUp(name: string): Promise<void> {
  const disk = await readDisk(name);
  const open = findFile(name);
  if (!open) {
    return;
  }
  if (disk.version === open.saved.version) {
    updateFile(name, { conflict: undefined });
  } else if (disk.version === null) {
    // Some programs save by deleting first. The old text stays, to tell that from unsaved work.
    keepOverDisk(open, { text: open.saved.text, version: null });
  } else if (open.text === disk.text || open.text === open.saved.text) {
    takeFromDisk(open, disk);
  } else {
    updateFile(name, { conflict: disk });
  }
}

async function poll(): Promise<void> {
  const { files } = useEditor.getState();
  const reads = files.flatMap((open) => open.reading?.outline.reads ?? []);
  const request = { files: [...new Set([...files.map(({ file }) => file), ...reads])] };
  const reply = await post<VersionsReply>("versions", request).catch(() => undefined);
  useEditor.setState({ connected: reply !== undefined });
  for (const [name, version] of Object.entries(reply?.versions ?? {})) {
    const open = findFile(name);
    // What is being typed is unsaved work too, so the change waits until it can be asked about.
    if (open && version !== (open.conflict ?? open.saved).version && !hasUnsentTyping()) {
      void inTurn(() => catchUp(name));
    }
    if (reads.includes(name) && readVersions.get(name) !== version) {
      readVersions.set(name, version);
      invalidateReaders(name);
      void checkActive();
    }
  }
}

export function watchDisk(): void {
  void poll().then(() => setTimeout(watchDisk, pollMilliseconds));
}
