import clsx from "clsx";
import { ChevronDown, Plus, X } from "lucide-react";
import { CommandButton, Menu, type MenuEntry } from "../commands/Menus";
import { openCommand, recentFiles } from "../dialogs/Finder";
import { PlayControls } from "../play/slots";
import { closeFile, openFile } from "../store/files";
import { snapshot } from "../store/server";
import { isUnsaved, useEditor, type OpenFile } from "../store/store";
import { baseName, folderOf } from "../store/fileNames";
import { fileCommands, viewCommands } from "./frameCommands";
import { Logo } from "./Logo";
import { Tab, TabList } from "./TabList";

function mainMenu(): MenuEntry[] {
  const { find, source, sidebar, inspector, problems, theme } = viewCommands;
  const view: MenuEntry[] = [source, sidebar, inspector, problems, theme, "separator", find];
  if (snapshot) {
    return view;
  }
  const { create, open, save, saveAs, saveAll, close } = fileCommands;
  const recent = recentFiles().slice(0, 4).map(openCommand);
  return [create, open, ...recent, "separator", save, saveAs, saveAll, close, "separator", ...view];
}

function FileTab({ open, hasTwin }: { open: OpenFile; hasTwin: boolean }) {
  const { file } = open;
  const selected = useEditor(({ active }) => active === file);
  const unsaved = isUnsaved(open);
  const isBroken = open.problems.some(({ severity }) => severity === "error");
  return (
    <div
      className={clsx("file-tab", { selected, unsaved, broken: isBroken })}
      onAuxClick={({ button }) => button === 1 && !snapshot && void closeFile(file)}
    >
      <Tab selected={selected} title={file} onSelect={() => openFile({ file })}>
        {hasTwin && <span className="muted">{folderOf(file)}</span>}
        {baseName(file)}
        {unsaved && <span className="unsaved-mark" role="img" aria-label="unsaved" />}
      </Tab>
      {!snapshot && (
        <button
          className="icon-button"
          aria-label={`Close ${file}`}
          tabIndex={-1}
          onClick={() => void closeFile(file)}
        >
          <X />
        </button>
      )}
    </div>
  );
}

export function TopBar() {
  const files = useEditor((editor) => editor.files);
  const namesakes = (open: OpenFile) =>
    files.filter(({ file }) => baseName(file) === baseName(open.file));
  return (
    <header className="top-bar">
      <Menu entries={mainMenu}>
        <button className="main-menu" aria-label="Menu">
          <Logo />
          gsgc
          <ChevronDown className="muted" />
        </button>
      </Menu>
      <TabList label="Files" className="file-tabs">
        {files.map((open) => (
          <FileTab key={open.file} open={open} hasTwin={namesakes(open).length > 1} />
        ))}
      </TabList>
      {!snapshot && <CommandButton command={{ ...fileCommands.create, icon: Plus }} />}
      <span className="spacer" />
      <PlayControls />
      <span className="divider" />
      <CommandButton command={viewCommands.find} />
      <CommandButton command={viewCommands.theme} />
    </header>
  );
}
