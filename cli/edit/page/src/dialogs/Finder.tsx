// Lists to search by typing: of the commands, and of the project's files.

import { Command as List } from "cmdk";
import { isEnabled, useCommandList, type Command } from "../commands/commands";
import { CommandLabel } from "../commands/Menus";
import { fileIcon } from "../frame/fileIcon";
import { listProject, openFile } from "../store/files";
import { reportFailure } from "../store/notices";
import { useEditor, type Editor } from "../store/store";
import { showDialog } from "./Dialog";

/** Keeps the entries that have every word of the search, in the order in which they were given. */
function hasEveryWord(title: string, search: string): number {
  const words = search.toLowerCase().split(" ");
  return words.every((word) => title.toLowerCase().includes(word)) ? 1 : 0;
}

/** Gives the entries of a list, by their headings. */
type Groups = (editor: Editor) => Record<string, Command[]>;

function Finder(props: { label: string; groups: Groups; answer: (command: Command) => void }) {
  const { label, groups, answer } = props;
  const filled = Object.entries(groups(useEditor())).filter(([, commands]) => commands.length > 0);
  return (
    <List className="finder" label={label} filter={hasEveryWord} loop>
      <List.Input placeholder={label} />
      <List.List>
        <List.Empty className="hint">Nothing matches.</List.Empty>
        {filled.map(([heading, commands]) => (
          <List.Group key={heading} heading={<span className="heading">{heading}</span>}>
            {commands.map((command) => (
              <List.Item
                key={command.title}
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
  );
}

async function findAndRun(label: string, groups: Groups): Promise<void> {
  const chosen = await showDialog<Command>(label, (answer) => (
    <Finder {...{ label, groups, answer }} />
  ));
  await chosen?.run();
}

export function findCommand(): Promise<void> {
  const commands = useCommandList.getState().filter(isEnabled);
  return findAndRun("Run a command", () => ({ Commands: commands }));
}

/** The list opens at once, so that no typed key goes astray, and is brought up to date after. */
export function findAmongFiles(label: string, groups: Groups): Promise<void> {
  listProject().catch(reportFailure);
  return findAndRun(label, groups);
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

export function findProjectFile(): Promise<void> {
  return findAmongFiles("Open a file", (editor) => {
    const recent = recentFiles(editor);
    const others = editor.project?.files.filter(({ file }) => !recent.includes(file)) ?? [];
    return { Recent: recent.map(openCommand), Files: others.map(({ file }) => openCommand(file)) };
  });
}
