// Opening, saving and closing files.

import { askChoice } from "../dialogs/questions";
import type { Project, SaveReply, Version } from "../protocol/files";
import type { GraphAddress } from "../protocol/outline";
import { checkActive, inTurn, invalidateReaders } from "./editing";
import { baseName } from "./fileNames";
import { showPage } from "./selection";
import { post } from "./server";
import { findFile, isUnsaved, updateFile, useEditor } from "./store";
import { addTab, bringToFront, makeFile, readFile, removeTab } from "./tabs";

export async function listProject(): Promise<Project> {
  const project = await post<Project>("project", {});
  useEditor.setState({ project });
  return project;
}

/** Brings a file's tab to the front, and one of its graphs if that is given. */
export async function openFile({ file, graph }: GraphAddress): Promise<void> {
  if (!findFile(file)) {
    await inTurn(async () => addTab(await readFile(file)));
  }
  if (!findFile(file)) {
    return;
  }
  bringToFront(file);
  if (graph !== undefined) {
    showPage(file, { kind: "graph", name: graph });
  }
  await checkActive();
}

/** Opens a tab for a file that is not on disk until it is saved. */
export function createFile(file: string, text: string): Promise<void> {
  addTab({ ...makeFile(file, "", null), text });
  return openFile({ file });
}

/** Writes a file, and asks before it replaces a version that the page has not seen. */
async function write(file: string, text: string, version: Version): Promise<string | undefined> {
  const reply = await post<SaveReply>("save", { file, text, version });
  if ("version" in reply) {
    return reply.version;
  }
  const news = version === null ? "already exists" : "has changed on disk";
  const agreed =
    reply.conflict === null ||
    (await askChoice(`${baseName(file)} ${news}`, "Saving replaces what is there.", ["Replace"]));
  return agreed ? write(file, text, reply.conflict) : undefined;
}

/** Saves after any edits that are on their way, under another name if one is given. */
export async function saveFile(name: string, newName = name): Promise<boolean> {
  const done = await inTurn(async () => {
    const open = findFile(name);
    const known = newName === name ? open?.saved.version : null;
    const version = open && (await write(newName, open.text, known ?? null));
    if (!open || version === undefined) {
      return false;
    }
    updateFile(name, { saved: { text: open.text, version }, conflict: undefined });
    if (newName !== name) {
      updateFile(name, { file: newName, checked: undefined });
      bringToFront(newName);
    }
    if (known === null) {
      await listProject();
    }
    return true;
  });
  await checkActive();
  return done ?? false;
}

/** Saves a file with what its tab can also change: the files that hold the rows of its tables. */
export async function saveTab(name: string): Promise<void> {
  if (!(await saveFile(name))) {
    return;
  }
  for (const { file } of findFile(name)?.reading?.outline.tables ?? []) {
    const rows = findFile(file);
    if (rows && isUnsaved(rows)) {
      await saveFile(file);
    }
  }
}

export async function saveAll(): Promise<void> {
  await checkActive();
  for (const { file } of useEditor.getState().files.filter(isUnsaved)) {
    await saveFile(file);
  }
}

/** Closes a tab, after asking what to do with its unsaved changes. */
export async function closeFile(name: string): Promise<void> {
  if (findFile(name)?.waiting.length) {
    await checkActive();
  }
  const open = findFile(name);
  if (open && isUnsaved(open)) {
    const question = `Save the changes to ${baseName(name)}?`;
    const answer = await askChoice(question, "They are lost if you don't.", ["Don't save", "Save"]);
    if (answer === undefined || (answer === "Save" && !(await saveFile(name)))) {
      return;
    }
    invalidateReaders(name);
  }
  removeTab(name);
  await checkActive();
}
