import { useState } from "react";
import { snapshot } from "../store/server";
import { useOutline } from "../store/store";
import { VariablePanel } from "../variables/VariablePanel";
import { FileTree } from "./FileTree";
import { Tab, TabList } from "./TabList";

export function Sidebar() {
  const hasGraphs = Boolean(useOutline()?.graphs.length);
  const [wantsFiles, setWantsFiles] = useState(false);
  const showsFiles = !snapshot && (wantsFiles || !hasGraphs);
  return (
    <aside className="column" aria-label="Sidebar">
      <TabList label="Sidebar" className="panel-tabs">
        {hasGraphs && (
          <Tab selected={!showsFiles} onSelect={() => setWantsFiles(false)}>
            Blackboard
          </Tab>
        )}
        {!snapshot && (
          <Tab selected={showsFiles} onSelect={() => setWantsFiles(true)}>
            Project
          </Tab>
        )}
      </TabList>
      <div className="scrolls">{showsFiles ? <FileTree /> : <VariablePanel />}</div>
    </aside>
  );
}
