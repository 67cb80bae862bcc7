// Lists to search by typing: of the commands, and of the project's files.

import { Command as List } from "cmdk";
import { isEnabled, useCommandList, type Command } from "../commands/commands";
import { CommandLabel } from "../commands/Menus";
import { fileIcon } from "../frame/fileIcon";
import { listProject, openFile } from "../store/files";
import { useEditor } from "../store/store";
import { showDialog } from "./Dialog";

/** Keeps the entries that have every word of the search, in the order in which they were given. */
function hasEveryWord(title: string, search: string): number {
  const words = search.toLowerCase().split(" ");
  return words.every((word) => title.toLowerCase().includes(word)) ? 1 : 0;
}

export async function findAndRun(label: string, groups: Record<string, Command[]>): Promise<void> {
  const filled = Object.entries(groups).filter(([, commands]) => commands.length > 0);
  const chosen = await showDialog<Command>(label, (answer) => (
    <List className="finder" label={label} filter={hasEveryWord} loop>
      <List.Input placeholder={label} />
      <List.List>
        <List.Empty className="hint">Nothing matches.</List.Empty>
        {filled.map(([heading, commands]) => (
          <List.Group key={heading} heading={<span className="heading">{heading}</span>}>
            {commands.map((command, index) => (
              <List.Item
                key={index}
                className="menu-item"
                value={command.title}
                onSelect={() => answer(command)}
              >
                <CommandLabel command={command} />
              </List.Item>
            ))}
          </List.Group>
        ))}
      </List.List>
    </List>
  ));
  await chosen?.run();
}

export function findCommand(): Promise<void> {
  return findAndRun("Run a command", { Commands: useCommandList.getState().filter(isEnabled) });
}

export function openCommand(file: string): Command {
  const kind = useEditor.getState().project?.files.find((other) => other.file === file)?.kind;
  return { title: file, icon: fileIcon(kind), run: () => openFile({ file }) };
}

/** Returns the recent files that are still in the project, but not the one in front. */
export function recentFiles({ recent, project, active } = useEditor.getState()): string[] {
  return recent.filter(
    (name) => name !== active && project?.files.some(({ file }) => file === name),
  );
}

export async function findProjectFile(): Promise<void> {
  const { files } = await listProject();
  const recent = recentFiles();
  const others = files.map(({ file }) => file).filter((file) => !recent.includes(file));
  await findAndRun("Open a file", {
    Recent: recent.map(openCommand),
    Files: others.map(openCommand),
  });
}
