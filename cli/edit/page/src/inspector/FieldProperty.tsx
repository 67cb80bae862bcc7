// One field in the inspector, with the menu that turns its value into a variable and back.

import { Braces, Hash, Link2, ListPlus, Plus, RotateCcw, Variable } from "lucide-react";
import { useState } from "react";
import type { Command } from "../commands/commands";
import { CommandButton, Menu, type MenuEntry } from "../commands/Menus";
import { CodeField } from "../controls/CodeField";
import { FieldControl, plainSetter, type Setter } from "../controls/FieldControl";
import { askName } from "../dialogs/questions";
import type { Declaration, Field, Port } from "../protocol/outline";
import { edit } from "../store/editing";
import { activeFile, shownGraph, useReadOnly, visibleDeclarations } from "../store/store";
import { capitalised } from "./names";
import { Property } from "./parts";

const numberTypes = ["int", "float", "double"];

function fits({ what, type = "" }: Declaration, { port }: Field): boolean {
  const widens =
    numberTypes.includes(port.type ?? "") && numberTypes.includes(type) && port.type !== "int";
  const fitsType = !port.type || port.control === "text" || port.type === type || widens;
  return ["variable", "constant", "input"].includes(what) && fitsType;
}

/** Returns how a field names a variable. A text does so in braces. */
function reference(field: Field, name: string): string {
  return field.port.control === "text" ? `{${name}}` : name;
}

function valueOf(field: Field, text: string) {
  return field.port.control === "text" ? { $text: text } : text;
}

/** Declares a variable that starts with the field's value, and makes the field read it. */
async function promote(field: Field) {
  const taken = visibleDeclarations(activeFile()).map(({ name }) => name);
  const name = await askName({
    title: `Turn ${field.port.name} into a variable`,
    label: "Name",
    initial: field.port.name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase(),
    verb: "Create",
    objection: (wish) => (taken.includes(wish) ? "That name is taken." : undefined),
  });
  if (name !== undefined) {
    const written = field.form === "literal" ? field.value : field.port.default;
    const value = written === undefined ? undefined : valueOf(field, written);
    const owner = shownGraph(activeFile())?.path ?? [];
    await edit([
      { op: "declare", owner, what: "variable", name, type: field.port.type, value },
      { op: "set", path: field.path, value: reference(field, name) },
    ]);
  }
}

/** A field that names a variable takes that variable's default, so that the graph starts as before. */
function makePlain(field: Field) {
  const named = visibleDeclarations(activeFile()).find(
    ({ name }) => reference(field, name) === field.value,
  );
  const value = named?.value?.value;
  return edit([
    value === undefined
      ? { op: "unwireData", input: field.path }
      : { op: "set", path: field.path, value: valueOf(field, value) },
  ]);
}

function sourceEntries(field: Field, own: Command[]): MenuEntry[] {
  const isPlain = field.form === "literal" || field.form === "unset";
  const variables = visibleDeclarations(activeFile())
    .filter((declaration) => fits(declaration, field))
    .map(({ name }) => ({
      title: name,
      icon: Variable,
      run: () => edit([{ op: "set", path: field.path, value: reference(field, name) }]),
    }));
  const turn = isPlain
    ? { title: "Turn into a new variable…", icon: Plus, run: () => promote(field) }
    : {
        title: "Use a plain value",
        icon: Hash,
        enabled: () => !field.port.connectionOnly,
        run: () => makePlain(field),
      };
  return [turn, ...own, ...(variables.length > 0 ? ["separator" as const, ...variables] : [])];
}

function describeType({ type = "", min, max }: Port): string {
  if (min !== undefined && max !== undefined) {
    return `${type}, ${min} to ${max}`;
  }
  return type + (min === undefined ? "" : ` ≥ ${min}`) + (max === undefined ? "" : ` ≤ ${max}`);
}

interface Props {
  field: Field;
  label?: string;
  setter?: Setter;
  disabled?: boolean;
}

export function FieldProperty({ field, setter, disabled, ...props }: Props) {
  const { port, path } = field;
  const label = props.label ?? port.title ?? capitalised(port.name.replaceAll("_", " "));
  const [asExpression, setAsExpression] = useState(false);
  const [adding, setAdding] = useState(false);
  const readOnly = useReadOnly();
  const locked = disabled ?? readOnly;
  const own: Command[] = [];
  if (["checkbox", "choice", "vector"].includes(port.control) && !asExpression) {
    own.push({ title: "Write an expression", icon: Braces, run: () => setAsExpression(true) });
  }
  if (port.multi && field.form !== "unset") {
    own.push({ title: "Add another", icon: ListPlus, run: () => setAdding(true) });
  }
  function reset() {
    setAsExpression(false);
    return edit((setter ?? plainSetter(field))(null));
  }
  async function add(value: string) {
    await edit([{ op: "insert", to: { parent: path }, value }]);
    setAdding(false);
  }
  const actions = !locked && (
    <>
      {field.form !== "unset" && !port.required && (
        <CommandButton command={{ title: `Reset ${label}`, icon: RotateCcw, run: reset }} />
      )}
      {!port.literalOnly && !setter && (
        <Menu entries={() => sourceEntries(field, own)}>
          <button
            className="icon-button"
            aria-label={`Source of ${label}`}
            title="Use a variable, or a plain value"
            data-bound={field.form === "reference"}
          >
            <Link2 />
          </button>
        </Menu>
      )}
    </>
  );
  const problems = [field, ...(field.items ?? [])].flatMap((part) => part.problems ?? []);
  return (
    <Property {...{ label, actions, problems }} type={describeType(port)} doc={port.doc}>
      <FieldControl {...{ field, label, setter, asExpression, disabled }} />
      {adding && (
        <CodeField
          text=""
          path={path}
          label={`Another ${label}`}
          placeholder="Another…"
          commit={add}
        />
      )}
    </Property>
  );
}
