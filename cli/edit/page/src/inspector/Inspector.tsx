// The panel that shows and changes what is selected.

import "./inspector.css";
import { Pencil, SlidersHorizontal, SquareStack, Table2 } from "lucide-react";
import { Fragment, memo } from "react";
import { flushSync } from "react-dom";
import type { Command } from "../commands/commands";
import { usePreferences } from "../frame/preferences";
import type { Outline, Row } from "../protocol/outline";
import { select } from "../store/selection";
import {
  activeFile,
  isReadOnly,
  useActiveName,
  useEditor,
  useGraph,
  useOutline,
  useReadOnly,
  useSelection,
  visibleDeclarations,
} from "../store/store";
import { findThing, samePath, selectable, type Located } from "../store/things";
import { CardInspector, ItemInspector, StepInspector } from "./BlockInspector";
import { DeclarationInspector } from "./DeclarationInspector";
import { FieldProperty } from "./FieldProperty";
import { GraphInspector } from "./GraphInspector";
import { NameProperty, beginRename } from "./NameProperty";
import { nameOf, shortNameOf } from "./names";
import { Section, ThingLink, Title } from "./parts";
import { StateInspector, TransitionInspector } from "./StateInspector";

function focusInspector() {
  flushSync(() => usePreferences.setState({ inspector: true }));
  document.querySelector<HTMLElement>(".inspector .property-control :is(.field, input)")?.focus();
}

export const inspectorCommands: Command[] = [
  {
    title: "Rename",
    icon: Pencil,
    keys: ["F2"],
    enabled: () => activeFile()?.selection.length === 1 && !isReadOnly(activeFile()),
    run: beginRename,
  },
  {
    title: "Go to the inspector",
    icon: SlidersHorizontal,
    keys: ["Alt+Enter"],
    run: focusInspector,
  },
];

function RowInspector({ row, table }: { row: Row; table: string }) {
  const disabled = useReadOnly() || row.inherited;
  return (
    <>
      <Title
        look={{ icon: Table2, colour: "var(--blue)" }}
        title={row.id}
        subtitle={`A row of ${table}`}
        problems={row.problems}
      />
      <div className="inspector-section">
        <NameProperty path={row.path} name={row.id} disabled={disabled} />
        {row.cells.map((cell) => (
          <FieldProperty key={cell.port.name} field={cell} disabled={disabled} />
        ))}
      </div>
    </>
  );
}

function ThingInspector({ located, outline }: { located: Located; outline: Outline }) {
  const { kind, thing, parent } = located;
  // A function, and a variable or output of a dataflow graph, is a card and a declaration.
  const declaration = visibleDeclarations(activeFile()).find(({ path }) =>
    samePath(path, thing.path),
  );
  if (declaration) {
    return <DeclarationInspector {...{ declaration, outline }} />;
  }
  switch (kind) {
    case "card":
      return <CardInspector card={thing} outline={outline} />;
    case "state":
      return <StateInspector state={thing} outline={outline} />;
    case "transition":
      return (
        <TransitionInspector
          transition={thing}
          from={parent ? nameOf(parent) : ""}
          outline={outline}
        />
      );
    case "item":
      return <ItemInspector item={thing} />;
    case "statement":
    case "link":
      return <StepInspector step={thing} outline={outline} />;
    case "declaration":
      return <DeclarationInspector declaration={thing} outline={outline} />;
    case "row":
      return <RowInspector row={thing} table={parent ? nameOf(parent) : ""} />;
    case "graph":
      return <GraphInspector graph={thing} outline={outline} />;
    default:
      return null;
  }
}

const mostListed = 50;

function Several({ things }: { things: Located[] }) {
  return (
    <>
      <Title
        look={{ icon: SquareStack, colour: "var(--accent)" }}
        title={`${things.length} selected`}
      />
      <Section title="Selection">
        {things.slice(0, mostListed).map((located, index) => (
          <ThingLink key={index} path={located.thing.path}>
            {nameOf(located)}
          </ThingLink>
        ))}
      </Section>
    </>
  );
}

/** The things around the selected one, from its graph inward. */
function Trail({ located }: { located?: Located }) {
  const trail: Located[] = [];
  for (let at = selectable(located?.parent); at; at = selectable(at.parent)) {
    trail.unshift(at);
  }
  return (
    <nav className="trail" aria-label="Around the selection">
      {trail.length === 0 && "Inspector"}
      {trail.slice(-3).map((outer, index) => (
        <button
          key={index}
          className="ellipsis"
          onClick={() => select(outer.kind === "graph" ? [] : [outer.thing.path])}
        >
          {shortNameOf(outer)}
        </button>
      ))}
    </nav>
  );
}

export const Inspector = memo(function Inspector() {
  const file = useActiveName();
  const outline = useOutline();
  const graph = useGraph();
  const things = useSelection().flatMap(
    (path) => (outline && selectable(findThing(outline, path))) ?? [],
  );
  const located = things[0] ?? (graph && ({ kind: "graph", thing: graph } as const));
  // A rename must not rebuild the panel, as the author may be typing in its next field by then.
  const selected = useEditor((editor) => editor.selected);
  return (
    <aside className="inspector" aria-label="Inspector">
      <Trail located={things.length === 1 ? located : undefined} />
      <div className="scrolls">
        {things.length > 1 && <Several things={things} />}
        {things.length <= 1 && located && outline && (
          <Fragment key={`${file} ${graph?.name} ${selected.count}`}>
            <ThingInspector located={located} outline={outline} />
          </Fragment>
        )}
        {!located && <p className="hint">Nothing is selected.</p>}
      </div>
    </aside>
  );
});
