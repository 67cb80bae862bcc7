// The commands for files, history and panels.

import {
  ArrowLeft,
  ArrowRight,
  CircleAlert,
  Code,
  FilePlus,
  FolderOpen,
  PanelLeft,
  PanelRight,
  Redo2,
  Save,
  SaveAll,
  Search,
  SunMoon,
  Undo2,
  X,
} from "lucide-react";
import { focusCanvas } from "../canvas/actions/selection";
import type { Command } from "../commands/commands";
import { finishTyping } from "../controls/lineEditor";
import { newGraph, saveAs } from "../dialogs/fileDialogs";
import { findCommand, findProjectFile } from "../dialogs/Finder";
import { redo, undo } from "../store/editing";
import { closeFile, openFile, saveAll, saveTab } from "../store/files";
import { snapshot } from "../store/server";
import { activeFile, shownGraph, useEditor } from "../store/store";
import { togglePanel, toggleTheme } from "./preferences";
import { showNextProblem } from "./Problems";

const hasFile = () => activeFile() !== undefined;

/** Runs a task on the active file, once the field that is being typed in has given up its text. */
function onActiveFile(task: (name: string) => Promise<unknown>) {
  return () => {
    finishTyping();
    return task(activeFile()?.file ?? "");
  };
}

function turnTab(step: number) {
  const { files, active } = useEditor.getState();
  const next = files.at((files.findIndex(({ file }) => file === active) + step) % files.length);
  return next && openFile({ file: next.file });
}

/** An edit that is still on its way is in the history by the time that undo has its turn. */
function canUndo() {
  const open = activeFile();
  return open !== undefined && open.undo.length + open.waiting.length > 0;
}

// Browsers keep Ctrl+N, Ctrl+W and Ctrl+Tab for themselves.
export const fileCommands = {
  create: { title: "New graph…", icon: FilePlus, keys: ["Alt+N"], run: newGraph },
  open: {
    title: "Open…",
    icon: FolderOpen,
    keys: ["Mod+O", "Mod+P"],
    whileTyping: true,
    run: findProjectFile,
  },
  save: {
    title: "Save",
    icon: Save,
    keys: ["Mod+S"],
    whileTyping: true,
    enabled: hasFile,
    run: onActiveFile(saveTab),
  },
  saveAs: {
    title: "Save as…",
    keys: ["Mod+Shift+S"],
    whileTyping: true,
    enabled: hasFile,
    run: onActiveFile(saveAs),
  },
  saveAll: {
    title: "Save all",
    icon: SaveAll,
    keys: ["Mod+Alt+S"],
    enabled: hasFile,
    run: onActiveFile(saveAll),
  },
  close: {
    title: "Close tab",
    icon: X,
    keys: ["Alt+W"],
    enabled: hasFile,
    run: onActiveFile(closeFile),
  },
  undo: { title: "Undo", icon: Undo2, keys: ["Mod+Z"], enabled: canUndo, run: undo },
  redo: { title: "Redo", icon: Redo2, keys: ["Mod+Shift+Z", "Mod+Y"], enabled: hasFile, run: redo },
} satisfies Record<string, Command>;

export const viewCommands = {
  find: {
    title: "All commands…",
    icon: Search,
    keys: ["Mod+K", "F1"],
    whileTyping: true,
    run: findCommand,
  },
  source: {
    title: "Source",
    icon: Code,
    keys: ["Mod+E"],
    whileTyping: true,
    run: () => togglePanel("source"),
  },
  sidebar: {
    title: "Sidebar",
    icon: PanelLeft,
    keys: ["Mod+B"],
    whileTyping: true,
    run: () => togglePanel("sidebar"),
  },
  inspector: {
    title: "Inspector",
    icon: PanelRight,
    keys: ["Mod+I"],
    whileTyping: true,
    run: () => togglePanel("inspector"),
  },
  problems: {
    title: "Problems",
    icon: CircleAlert,
    keys: ["Mod+J"],
    whileTyping: true,
    run: () => togglePanel("problems"),
  },
  canvas: {
    title: "Go to the canvas",
    keys: ["Escape"],
    enabled: () => shownGraph(activeFile()) !== undefined,
    run: focusCanvas,
  },
  nextProblem: { title: "Next problem", keys: ["F8"], whileTyping: true, run: showNextProblem },
  nextTab: {
    title: "Next tab",
    icon: ArrowRight,
    keys: ["Alt+PageDown"],
    whileTyping: true,
    run: () => turnTab(1),
  },
  previousTab: {
    title: "Previous tab",
    icon: ArrowLeft,
    keys: ["Alt+PageUp"],
    whileTyping: true,
    run: () => turnTab(-1),
  },
  theme: { title: "Light or dark", icon: SunMoon, run: toggleTheme },
} satisfies Record<string, Command>;

export const frameCommands: Command[] = [
  ...(snapshot ? [] : Object.values(fileCommands)),
  ...Object.values(viewCommands),
];
