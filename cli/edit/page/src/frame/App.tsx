// The frame, and where each panel is in it.

import "./frame.css";
import "./sidebar.css";
import { useEffect } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Canvas } from "../canvas/Canvas";
import { useCommands } from "../commands/commands";
import { DialogHost } from "../dialogs/Dialog";
import { Inspector, inspectorCommands } from "../inspector/Inspector";
import { PlayDock, PlayPanel } from "../play/slots";
import { usePlay } from "../play/store";
import { SourcePane } from "../source/SourcePane";
import {
  isUnsaved,
  shownGraph,
  shownTable,
  useActiveFile,
  useEditor,
  type OpenFile,
} from "../store/store";
import { baseName } from "../store/fileNames";
import { TablePage } from "../tables/TablePage";
import { frameCommands } from "./frameCommands";
import { Guarded } from "./Guarded";
import { Banners, Notices } from "./Messages";
import { PageBar } from "./PageBar";
import { usePreferences } from "./preferences";
import { Problems } from "./Problems";
import { Sidebar } from "./Sidebar";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";
import { Welcome } from "./Welcome";

// These read the store themselves. As constants, they are not rendered again with the frame.
const canvas = <Canvas />;
const sidebar = <Sidebar />;
const playDock = <PlayDock />;
const playPanel = <PlayPanel />;

/** Whether a file has a graph or table to draw. One that is still loading is taken to have one. */
function hasPage(open: OpenFile): boolean {
  const isLoading = open.checked === undefined && !open.reading;
  return isLoading || (shownGraph(open) ?? shownTable(open)) !== undefined;
}

function Workspace({ open }: { open: OpenFile }) {
  const preferences = usePreferences();
  const table = shownTable(open);
  const showsSource = preferences.source || !hasPage(open);
  const isStale = open.checked !== undefined && open.checked !== open.reading?.text;
  return (
    <main className="column">
      <PageBar open={open} hasPage={hasPage(open)} />
      <Banners open={open} />
      <Group className="spacer">
        {hasPage(open) && (
          <Panel id="page" minSize={160}>
            <div className="page">
              <Guarded subject={table ?? shownGraph(open)}>
                {" "}
                {table ? (
                  <TablePage key={`${open.file} ${table.name}`} table={table} />
                ) : (
                  shownGraph(open) && canvas
                )}
              </Guarded>
              {isStale && (
                <div className="stale">
                  <p className="notice">The source can’t be read, so this is its last picture.</p>
                </div>
              )}
            </div>
          </Panel>
        )}
        {hasPage(open) && showsSource && (
          <Separator className="separator" aria-label="Resize the source" />
        )}
        {showsSource && (
          <Panel id="source" minSize={200} defaultSize={hasPage(open) ? "42%" : undefined}>
            <SourcePane key={open.file} file={open.file} />
          </Panel>
        )}
      </Group>
      {playDock}
      {preferences.problems && <Problems open={open} />}
    </main>
  );
}

export function App() {
  const open = useActiveFile();
  const hasTabs = useEditor(({ files }) => files.length > 0);
  const preferences = usePreferences();
  const isPlaying = usePlay(({ run }) => run !== undefined);
  useCommands(frameCommands);
  useCommands(inspectorCommands);
  const title = open ? `${isUnsaved(open) ? "● " : ""}${baseName(open.file)} – gsgc` : "gsgc";
  useEffect(() => void (document.title = title), [title]);
  const side = {
    minSize: 200,
    maxSize: "40%",
    groupResizeBehavior: "preserve-pixel-size",
  } as const;
  return (
    <div className="column">
      <TopBar />
      <Group className="spacer">
        {preferences.sidebar && (
          <>
            <Panel id="sidebar" defaultSize={244} {...side}>
              {sidebar}
            </Panel>
            <Separator className="separator" aria-label="Resize the sidebar" />
          </>
        )}
        <Panel id="workspace">{open ? <Workspace open={open} /> : !hasTabs && <Welcome />}</Panel>
        {open && (isPlaying || (hasPage(open) && preferences.inspector)) && (
          <>
            <Separator className="separator" aria-label="Resize the inspector" />
            <Panel id="inspector" defaultSize={296} {...side}>
              <div className="column">
                {playPanel}
                <Guarded subject={open.selection}>
                  <Inspector />
                </Guarded>
              </div>
            </Panel>
          </>
        )}
      </Group>
      {open && <StatusBar open={open} />}
      <Notices />
      <DialogHost />
    </div>
  );
}
