import { Workflow } from "lucide-react";
import { runCommand } from "../commands/commands";
import { CommandLabel } from "../commands/Menus";
import { recentFiles } from "../dialogs/Finder";
import { openFile } from "../store/files";
import { useEditor } from "../store/store";
import { baseName, folderOf } from "../store/fileNames";
import { fileCommands, viewCommands } from "./frameCommands";
import { Logo } from "./Logo";

function FileCards({ heading, files }: { heading: string; files: string[] }) {
  return (
    files.length > 0 && (
      <section aria-label={heading}>
        <h2 className="heading">{heading}</h2>
        <div className="file-cards">
          {files.map((file) => (
            <button key={file} onClick={() => void openFile({ file })}>
              <Workflow />
              <b className="ellipsis">{baseName(file)}</b>
              <span className="ellipsis muted">{folderOf(file) || "./"}</span>
            </button>
          ))}
        </div>
      </section>
    )
  );
}

/** What the page shows while no file is open. */
export function Welcome() {
  const editor = useEditor();
  const { folder = "", files = [] } = editor.project ?? {};
  const depth = (file: string) => file.split("/").length;
  const graphs = files.filter(({ kind }) => kind === "graph").map(({ file }) => file);
  return (
    <div className="welcome">
      <header>
        <Logo />
        <h1>{baseName(folder)}</h1>
        <p className="muted">{folder}</p>
      </header>
      <div className="welcome-actions">
        {[fileCommands.create, fileCommands.open, viewCommands.find].map((command) => (
          <button key={command.title} className="button" onClick={() => runCommand(command)}>
            <CommandLabel command={command} />
          </button>
        ))}
      </div>
      <FileCards heading="Recent" files={recentFiles(editor).slice(0, 8)} />
      <FileCards heading="Graphs" files={graphs.sort((a, b) => depth(a) - depth(b))} />
    </div>
  );
}
