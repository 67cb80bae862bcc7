// What the inspector shows while nothing is selected.

import { Box, Trash2, Workflow } from "lucide-react";
import { keysOf, useCommandList } from "../commands/commands";
import { CodeField } from "../controls/CodeField";
import { findAndRun } from "../dialogs/Finder";
import type { Graph, Outline } from "../protocol/outline";
import { edit, type EditOptions } from "../store/editing";
import { listProject, openFile } from "../store/files";
import { notify, reportFailure } from "../store/notices";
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
async function addUse(graph: Graph, { file: here }: Outline) {
  const { files } = await listProject();
  const use = (file: string) => {
    const type = stemOf(file)
      .split(/[^\p{L}\p{N}]+/u)
      .map(capitalised)
      .join("");
    return edit([
      { op: "set", path: [...graph.path, "uses", type], value: relativePath(here, file) },
    ]).then((made) => made && notify(`${type} is now in the palette.`));
  };
  const others = files.filter(({ file, kind }) => kind === "graph" && file !== here);
  await findAndRun("Use a graph as a node", {
    Graphs: others.map(({ file }) => ({ title: file, icon: Workflow, run: () => use(file) })),
  });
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
          <button
            className="button"
            onClick={() => void addUse(graph, outline).catch(reportFailure)}
          >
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
