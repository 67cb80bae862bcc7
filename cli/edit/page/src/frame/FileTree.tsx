import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import type { ProjectFile } from "../protocol/files";
import { listProject, openFile } from "../store/files";
import { reportFailure } from "../store/notices";
import { useActiveName, useEditor } from "../store/store";
import { baseName, folderOf } from "../store/fileNames";
import { fileIcon } from "./fileIcon";

function FileRow({ file, kind }: ProjectFile) {
  const Icon = fileIcon(kind);
  return (
    <button
      className={clsx("tree-row", kind)}
      aria-current={useActiveName() === file}
      title={file}
      onClick={() => void openFile({ file })}
    >
      <Icon />
      <span className="ellipsis">{baseName(file)}</span>
    </button>
  );
}

function Folder({ folder, files }: { folder: string; files: ProjectFile[] }) {
  const holdsActive = useActiveName()?.startsWith(folder) ?? false;
  const [expanded = holdsActive, setExpanded] = useState<boolean>();
  return (
    <>
      <button className="tree-row" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        <ChevronRight />
        <span className="ellipsis">{baseName(folder.slice(0, -1))}</span>
      </button>
      {expanded && <Contents folder={folder} files={files} />}
    </>
  );
}

/** `files` are all those in the folder, however deep. */
function Contents({ folder, files }: { folder: string; files: ProjectFile[] }) {
  const subfolders = files.map(({ file }) => file.slice(0, file.indexOf("/", folder.length) + 1));
  return (
    <ul className="tree">
      {[...new Set(subfolders)].filter(Boolean).map((inner) => (
        <li key={inner}>
          <Folder folder={inner} files={files.filter(({ file }) => file.startsWith(inner))} />
        </li>
      ))}
      {files
        .filter(({ file }) => folderOf(file) === folder)
        .map((entry) => (
          <li key={entry.file}>
            <FileRow {...entry} />
          </li>
        ))}
    </ul>
  );
}

export function FileTree() {
  const files = useEditor(({ project }) => project?.files);
  useEffect(() => void listProject().catch(reportFailure), []);
  return (
    <nav className="file-tree" aria-label="Project">
      {files?.length === 0 && <p className="hint">This folder has no graphs yet.</p>}
      <Contents folder="" files={files ?? []} />
    </nav>
  );
}
