// What the inspector shows while nothing is selected.

import { Box, Trash2, Workflow } from "lucide-react";
import { keysOf, useCommandList } from "../commands/commands";
import { CodeField } from "../controls/CodeField";
import { findAmongFiles } from "../dialogs/Finder";
import type { Graph, Outline } from "../protocol/outline";
import { edit, type EditOptions } from "../store/editing";
import { openFile } from "../store/files";
import { notify } from "../store/notices";
import { snapshot } from "../store/server";
import { useReadOnly } from "../store/store";
import { baseName, relativePath, stemOf } from "../store/fileNames";
import { NameProperty } from "./NameProperty";
import { capitalised } from "./names";
import { Documentation, Property, Section, Title } from "./parts";

const topologies = {
  flow: "Flow graph",
  dataflow: "Dataflow graph",
  state_machine: "State machine",
};

function SystemSection({ system }: { system: NonNullable<Outline["system"]> }) {
  const { name, doc, file } = system;
  return (
    <Section title="System">
      <div className="port">
        <b>{name}</b>
        <Documentation text={doc} />
      </div>
      {file !== undefined && !snapshot && (
        <button className="button" onClick={() => void openFile({ file })}>
          <span className="ellipsis">Open {baseName(file)}</span>
        </button>
      )}
    </Section>
  );
}

/** Makes another file's graph a node type, which the palette then offers. */
async function addUse(graph: Graph, here: string, used: string) {
  const type = stemOf(used)
    .split(/[^\p{L}\p{N}]+/u)
    .map(capitalised)
    .join("");
  const path = [...graph.path, "uses", type];
  if (await edit([{ op: "set", path, value: relativePath(here, used) }])) {
    notify(`${type} is now in the palette.`);
  }
}

function pickUse(graph: Graph, here: string) {
  return findAmongFiles("Use a graph as a node", ({ project }) => ({
    Graphs: (project?.files ?? [])
      .filter(({ file, kind }) => kind === "graph" && file !== here)
      .map(({ file }) => ({ title: file, icon: Workflow, run: () => addUse(graph, here, file) })),
  }));
}

function Keys() {
  const commands = useCommandList().filter(({ keys }) => keys);
  return (
    <details className="inspector-section">
      <summary className="heading">Keys</summary>
      {commands.map((command, index) => (
        <p key={index} className="list-row key-row">
          <span className="ellipsis spacer">{command.title}</span>
          <kbd>{keysOf(command)}</kbd>
        </p>
      ))}
    </details>
  );
}

export function GraphInspector({ graph, outline }: { graph: Graph; outline: Outline }) {
  const readOnly = useReadOnly();
  const inContainer = graph.path.length > 0;
  function setDoc(text: string, origin: EditOptions) {
    const path = [...graph.path, "doc"];
    return edit(
      [text ? { op: "set", path, value: { $text: text } } : { op: "remove", path }],
      origin,
    );
  }
  return (
    <>
      <Title
        look={{ icon: Workflow, colour: "var(--accent)" }}
        title={graph.name}
        subtitle={topologies[graph.topology]}
        problems={graph.problems}
      />
      <div className="inspector-section">
        {inContainer && <NameProperty path={graph.path} name={graph.name} />}
        <Property label="Doc">
          <CodeField
            prose
            label="Doc"
            text={graph.doc ?? ""}
            placeholder="What this graph is for"
            commit={setDoc}
          />
        </Property>
        {!readOnly && (
          <button className="button" onClick={() => void pickUse(graph, outline.file)}>
            <Box />
            Use another graph as a node…
          </button>
        )}
        {inContainer && outline.graphs.length > 1 && !readOnly && (
          <button
            className="button"
            onClick={() => void edit([{ op: "delete", things: [graph.path] }])}
          >
            <Trash2 />
            Delete this graph
          </button>
        )}
      </div>
      {outline.system && <SystemSection system={outline.system} />}
      <Keys />
    </>
  );
}
