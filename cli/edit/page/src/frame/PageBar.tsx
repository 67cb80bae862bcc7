// The bar above the canvas: the file's graphs and tables, and the buttons for history and panels.

import { Code, Plus, Table2, Workflow } from "lucide-react";
import { keysOf } from "../commands/commands";
import { CommandButton } from "../commands/Menus";
import { askName } from "../dialogs/questions";
import { edit } from "../store/editing";
import { showPage } from "../store/selection";
import { snapshot } from "../store/server";
import { isReadOnly, shownGraph, shownTable, type OpenFile } from "../store/store";
import { startsWith } from "../store/things";
import { fileCommands, viewCommands } from "./frameCommands";
import { usePreferences } from "./preferences";
import { Tab, TabList } from "./TabList";

async function addGraph(file: string) {
  const id = await askName({
    title: "Add a graph to this file",
    label: "Name",
    initial: "",
    verb: "Add",
  });
  const made = id === undefined ? undefined : await edit([{ op: "addGraph", id }], { file });
  if (made?.[0]) {
    showPage(file, { kind: "graph", name: String(made[0].at(-1)) });
  }
}

function PageTabs({ open }: { open: OpenFile }) {
  const { graphs = [], tables = [] } = open.reading?.outline ?? {};
  const shown = shownTable(open) ?? shownGraph(open);
  const pages = [
    ...graphs.map((thing) => ({ kind: "graph" as const, thing, Icon: Workflow })),
    ...tables.map((thing) => ({ kind: "table" as const, thing, Icon: Table2 })),
  ];
  return (
    <TabList label="Graphs and tables" className="page-tabs">
      {pages.map(({ kind, thing, Icon }) => (
        <Tab
          key={`${kind} ${thing.name}`}
          selected={thing === shown}
          onSelect={() => showPage(open.file, { kind, name: thing.name })}
        >
          <Icon />
          {thing.name}
          {thing.path.length > 0 &&
            open.problems.some(({ path }) => path && startsWith(path, thing.path)) && (
              <span className="problem-mark" role="img" aria-label="has problems" />
            )}
        </Tab>
      ))}
    </TabList>
  );
}

export function PageBar({ open, hasPage }: { open: OpenFile; hasPage: boolean }) {
  const preferences = usePreferences();
  const kind = open.reading?.outline.kind;
  const canAdd = !isReadOnly(open) && (kind === "graph" || kind === "container");
  return (
    <div className="page-bar">
      <CommandButton command={viewCommands.sidebar} />
      <PageTabs open={open} />
      {canAdd && (
        <CommandButton
          command={{
            title: "Add a graph to this file",
            icon: Plus,
            run: () => addGraph(open.file),
          }}
        />
      )}
      <span className="spacer" />
      {!snapshot && (
        <>
          <CommandButton command={fileCommands.undo} />
          <CommandButton command={{ ...fileCommands.redo, enabled: () => open.redo.length > 0 }} />
          <CommandButton command={fileCommands.save} />
        </>
      )}
      {hasPage && (
        <>
          <span className="divider" />
          <button
            className="button quiet"
            aria-pressed={preferences.source}
            title={keysOf(viewCommands.source)}
            onClick={viewCommands.source.run}
          >
            <Code />
            Source
          </button>
          <CommandButton command={viewCommands.inspector} />
        </>
      )}
    </div>
  );
}
