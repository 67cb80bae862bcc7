// Keeps the tabs and their unsaved changes in the browser, so that they outlive the page and the server.

import { finishTyping } from "../controls/lineEditor";
import type { Edit } from "../protocol/edits";
import type { Version } from "../protocol/files";
import type { Outline } from "../protocol/outline";
import { readDisk } from "./disk";
import { edit, inTurn, replaceText } from "./editing";
import { notify } from "./notices";
import { post } from "./server";
import { isUnsaved, sourceOf, updateFile, useEditor, type Editor, type OpenFile } from "./store";
import { addTab, makeFile } from "./tabs";

interface Draft {
  text: string;
  /** The version on disk that the text was made from. */
  version: Version;
  /** The edits that the server never made, each with the text from which its paths were taken. */
  waiting: { edits: Edit[]; text: string }[];
}

interface Tabs {
  tabs: Pick<OpenFile, "file" | "page">[];
  active?: string;
  recent: string[];
}

/** The files whose drafts the browser had no room for. */
const unkept = new Set<string>();

const tabsKey = (folder: string) => `tabs ${folder}`;
const draftKey = (folder: string, file: string) => `draft ${folder}\n${file}`;

function stored<Value>(key: string): Value | undefined {
  return (JSON.parse(localStorage.getItem(key) ?? "null") as Value | null) ?? undefined;
}

function draftOf(open: OpenFile | undefined, withWaiting: boolean): Draft | undefined {
  if (!open || !(isUnsaved(open) || (withWaiting && open.waiting.length > 0))) {
    return undefined;
  }
  const waiting = (withWaiting ? open.waiting : []).map(({ edits, seen }) =>
    Array.isArray(edits)
      ? { edits, text: seen?.text ?? open.text }
      : { edits: edits(open), text: open.reading?.text ?? open.text },
  );
  return { text: open.text, version: open.saved.version, waiting };
}

function keepDraft(folder: string, file: string, draft: Draft | undefined): void {
  const wasKept = !unkept.delete(file);
  localStorage.removeItem(draftKey(folder, file));
  try {
    if (draft) {
      localStorage.setItem(draftKey(folder, file), JSON.stringify(draft));
    }
  } catch {
    unkept.add(file);
    if (wasKept) {
      notify(`The browser has no room for a draft of ${file}. Save it before you leave.`, "error");
    }
  }
}

function keepChanges(folder: string, now: Editor, before: Editor): void {
  for (const name of new Set([...now.files, ...before.files].map(({ file }) => file))) {
    const [draft, old] = [now, before].map(({ files, connected }) =>
      draftOf(
        files.find(({ file }) => file === name),
        !connected,
      ),
    );
    // Only changes are written, since the draft may be that of another window.
    const isSame =
      draft?.text === old?.text &&
      draft?.version === old?.version &&
      draft?.waiting.length === old?.waiting.length;
    if (!isSame) {
      keepDraft(folder, name, draft);
    }
  }
  const [tabs = "", oldTabs] = [now, before].map(({ files, active, recent }) =>
    JSON.stringify({
      tabs: files.map(({ file, page }) => ({ file, page })),
      active,
      recent,
    } satisfies Tabs),
  );
  if (tabs !== oldTabs) {
    localStorage.setItem(tabsKey(folder), tabs);
  }
}

async function restoreTab(file: string, page: OpenFile["page"], draft?: Draft): Promise<void> {
  const disk = await readDisk(file);
  if (disk.version === null && !draft) {
    return;
  }
  const open = { ...makeFile(file, disk.text, disk.version), page };
  addTab(open);
  if (!draft) {
    return;
  }
  replaceText(open, draft.text);
  // The draft is no step to undo. For a file that is not on disk, that would leave nothing.
  updateFile(file, { undo: [] });
  if (disk.version !== null && disk.version !== draft.version && disk.text !== draft.text) {
    updateFile(file, { saved: { text: "", version: draft.version }, conflict: disk });
  }
  for (const { edits, text } of draft.waiting) {
    const outline = await post<Outline>("outline", sourceOf({ file, text }));
    void edit(edits, { file, seen: { text, outline } });
  }
}

/** Keeps what is still being typed in a field, or is on its way to the server, as the page goes. */
function keepLastEdits(folder: string): void {
  finishTyping();
  const { files, connected } = useEditor.getState();
  // A page that lost its server has kept them already, and a newer page may have made them since.
  for (const open of connected ? files.filter(({ waiting }) => waiting.length > 0) : []) {
    keepDraft(folder, open.file, draftOf(open, true));
  }
}

/** Opens the tabs that the folder last had, and every draft. From then on, keeps them up to date. */
export async function restoreAndKeepTabs(folder: string): Promise<string | undefined> {
  const { tabs = [], active, recent = [] } = stored<Tabs>(tabsKey(folder)) ?? {};
  const prefix = draftKey(folder, "");
  const drafted = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const names = [
    ...tabs.map(({ file }) => file),
    ...drafted.map((key) => key.slice(prefix.length)),
  ];
  const drafts = new Map(names.map((file) => [file, stored<Draft>(draftKey(folder, file))]));
  useEditor.setState({ recent });
  useEditor.subscribe((now, before) => keepChanges(folder, now, before));
  window.addEventListener("pagehide", () => keepLastEdits(folder));
  window.addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());
  for (const [file, draft] of drafts) {
    await inTurn(() => restoreTab(file, tabs.find((tab) => tab.file === file)?.page, draft));
  }
  return active;
}
