// The blackboard: a graph's variables, constants, events and functions.

import "./variables.css";
import clsx from "clsx";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { memo, type DragEvent, type KeyboardEvent } from "react";
import { CommandButton, ContextMenu, Menu } from "../commands/Menus";
import { FieldControl } from "../controls/FieldControl";
import { beginRename } from "../inspector/NameProperty";
import type { Declared } from "../protocol/edits";
import type { Declaration, Graph } from "../protocol/outline";
import { edit } from "../store/editing";
import { select } from "../store/selection";
import { useGraph, useOutline, useReadOnly, useSelection } from "../store/store";
import { pathKey, startsWith } from "../store/things";
import { declarationLook, declare, valueEditing } from "./declarations";

function startDrag(event: DragEvent, { what, name, path }: Declaration) {
  event.dataTransfer.setData("application/x-gsg-declaration", JSON.stringify({ what, name, path }));
  event.dataTransfer.effectAllowed = "copy";
}

function DefaultValue({ declaration }: { declaration: Declaration }) {
  const { value, members, name, type } = declaration;
  if (!value) {
    return (
      <code className="ellipsis signature">{members.map((member) => member.name).join(", ")}</code>
    );
  }
  const isWide = value.port.control === "vector" || value.port.control === "expression";
  if (isWide || value.items) {
    return <code className="ellipsis signature">{type}</code>;
  }
  return (
    <FieldControl
      compact
      field={value}
      label={`Default of ${name}`}
      {...valueEditing(declaration)}
    />
  );
}

const DeclarationRow = memo(function DeclarationRow(props: {
  declaration: Declaration;
  selected: boolean;
}) {
  const { declaration, selected } = props;
  const { name, path, type, doc, from } = declaration;
  const { icon: Icon, colour } = declarationLook(declaration);
  const readOnly = useReadOnly();
  const enabled = () => !readOnly && from === undefined;
  const rename = {
    title: "Rename",
    icon: Pencil,
    keys: ["F2"],
    enabled,
    run: () => (select([path]), beginRename()),
  };
  const remove = {
    title: "Delete",
    icon: Trash2,
    keys: ["Delete"],
    enabled,
    run: () => edit([{ op: "delete", things: [path] }]),
  };
  function handleKey(event: KeyboardEvent) {
    const command = [rename, remove].find(({ keys }) => keys.includes(event.key));
    if (command?.enabled()) {
      event.preventDefault();
      void command.run();
    }
  }
  const parts = [declaration, declaration.value, ...declaration.settings, ...declaration.members];
  return (
    <li
      className={clsx("declaration", {
        selected,
        inherited: from,
        broken: parts.some((part) => part?.problems?.some(({ severity }) => severity === "error")),
      })}
    >
      <ContextMenu entries={() => [rename, remove]}>
        <button
          title={[type ? `${name}: ${type}` : name, doc, from && `From ${from}`]
            .filter(Boolean)
            .join("\n")}
          draggable={!readOnly}
          onDragStart={(event) => startDrag(event, declaration)}
          onClick={() => select([path])}
          onDoubleClick={rename.run}
          onKeyDown={handleKey}
        >
          <Icon color={colour} />
          <span className="ellipsis">{name}</span>
        </button>
      </ContextMenu>
      <DefaultValue declaration={declaration} />
    </li>
  );
});

/** In a container, a declaration is for all of its graphs or only for one. */
function AddButton({ what, graph }: { what: Declared; graph?: Graph }) {
  const title = `Add ${/^[aeiou]/.test(what) ? "an" : "a"} ${what}`;
  const own = graph?.path ?? [];
  if (own.length === 0 || what === "input" || what === "output") {
    return <CommandButton command={{ title, icon: Plus, run: () => declare(own, what) }} />;
  }
  const entries = () => [
    { title: "For every graph of this file", run: () => declare([], what) },
    { title: `Only for ${graph?.name}`, run: () => declare(own, what) },
  ];
  return (
    <Menu entries={entries}>
      <button className="icon-button" aria-label={title} title={title}>
        <Plus />
      </button>
    </Menu>
  );
}

const groups: { what: Declared; title: string }[] = [
  { what: "variable", title: "Variables" },
  { what: "constant", title: "Constants" },
  { what: "event", title: "Events" },
  { what: "function", title: "Functions" },
  { what: "input", title: "Inputs" },
  { what: "output", title: "Outputs" },
];

export function VariablePanel() {
  const outline = useOutline();
  const graph = useGraph();
  const selection = useSelection();
  const readOnly = useReadOnly();
  const declarations = [...(graph?.declarations ?? []), ...(outline?.declarations ?? [])];
  function canAdd(what: Declared) {
    const isPort = what === "input" || what === "output";
    const allowed = outline?.system?.features[`${what}s`] ?? true;
    return !readOnly && allowed && !(isPort && (!graph || graph.topology === "state_machine"));
  }
  return groups.map(({ what, title }) => {
    const members = declarations.filter((declaration) => declaration.what === what);
    return (
      (members.length > 0 || canAdd(what)) && (
        <section key={what} className="declarations" aria-label={title}>
          <header>
            <h2 className="heading spacer">{title}</h2>
            {canAdd(what) && <AddButton what={what} graph={graph} />}
          </header>
          <ul>
            {members.map((declaration) => (
              <DeclarationRow
                key={pathKey(declaration.path)}
                declaration={declaration}
                selected={selection.some((path) => startsWith(path, declaration.path))}
              />
            ))}
          </ul>
        </section>
      )
    );
  });
}
