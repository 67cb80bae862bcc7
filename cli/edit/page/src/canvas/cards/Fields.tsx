// A node's inputs and outputs, as they are shown on its card or row.
import clsx from "clsx";
import { FieldControl } from "../../controls/FieldControl";
import type { Block, Card, Field } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import { typeColour } from "../../theme/roles";
import { portName } from "../scene/cables";
import { Port, useDrawing } from "./Thing";

/** The settings that change what a node does. The others are only in the inspector. */
const guards = ["when", "once", "history", "defer", "priority"];

const isWritten = (field: Field) => field.form !== "unset";

/** Returns the fields that are worth the room. With `all`, that is any to which a wire could lead. */
export function shownFields(block: Block, all = false): Field[] {
  const isShown = (field: Field) =>
    isWritten(field) || field.port.required || field.problems || (all && !field.port.literalOnly);
  const settings = block.settings.filter(({ port }) => guards.includes(port.name));
  return [...block.fields.filter(isShown), ...settings.filter(isWritten)];
}

/** A bool that must be given is nearly always a condition to type, for which a checkbox is no use. */
function isCondition({ port }: Field): boolean {
  return (
    port.control === "checkbox" && !port.literalOnly && (port.required ?? port.name === "when")
  );
}

interface FieldProps {
  field: Field;
  /** Its name goes without saying. */
  unnamed?: boolean;
  /** It has a port even while it has no wire. */
  open?: boolean;
}

export function FieldView({ field, unnamed, open }: FieldProps) {
  const { content } = useDrawing();
  const { name, title = name, doc, type, literalOnly } = field.port;
  const port = portName.input(field.path);
  const isGuard = name === "when" || name === "once";
  return (
    <span className={clsx("input", { guard: isGuard })} data-field={pathKey(field.path)}>
      {(content.wired.has(port) || (open && !literalOnly)) && (
        <Port side="in" name={port} colour={typeColour(type)} plug={{ kind: "input", field }} />
      )}
      {!unnamed && (
        <span className="input-name" title={doc}>
          {title}
        </span>
      )}
      <FieldControl field={field} compact asExpression={isCondition(field)} />
    </span>
  );
}

/** The fields of a row, which read on from its verb like a sentence. */
export function InlineFields({ block, named }: { block: Block; named?: boolean }) {
  return shownFields(block).map((field) => {
    const { control, required } = field.port;
    const isCheckbox = typeof field.literal === "boolean" && !isCondition(field);
    const isSubject = !named && field === block.fields[0] && !isCheckbox;
    const unnamed = isSubject || (control === "text" && required);
    return <FieldView key={field.port.name} field={field} unnamed={unnamed} />;
  });
}

export function OutputPort({ card, name }: { card: Card; name: string }) {
  const type = card.outputs.find((output) => output.name === name)?.type;
  const output = card.outputs.length > 1 || card.pins.length > 0 ? name : undefined;
  const plug = { kind: "output", source: { thing: card.path, output, type } } as const;
  return (
    <Port
      side="out"
      name={portName.output(card.path, name)}
      colour={typeColour(type)}
      plug={plug}
    />
  );
}

export function Outputs({ card, all }: { card: Card; all?: boolean }) {
  const { wired } = useDrawing().content;
  return card.outputs
    .filter(({ name }) => all || wired.has(portName.output(card.path, name)))
    .map(({ name, doc }) => (
      <div key={name} className="output" title={doc}>
        {name}
        <OutputPort card={card} name={name} />
      </div>
    ));
}
