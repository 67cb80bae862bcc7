// The inspectors of nodes, of their cases and options, and of single steps.

import { ArrowRight, CornerDownRight, Equal, ExternalLink } from "lucide-react";
import { lookOf } from "../canvas/cards/looks";
import { CodeField } from "../controls/CodeField";
import type { Block, Card, Item, Link, Outline, Output, Statement } from "../protocol/outline";
import { openFile } from "../store/files";
import { baseName } from "../store/fileNames";
import { findThing } from "../store/things";
import { roleLook, typeColour } from "../theme/roles";
import { FieldProperty } from "./FieldProperty";
import { NameProperty } from "./NameProperty";
import { nameOf } from "./names";
import { Documentation, Property, Section, ThingLink, Title } from "./parts";
import { Settings } from "./Settings";

/** A block's inputs, and then the keys that the language gives it, but for those with own controls. */
export function BlockFields({ block, title = "Inputs" }: { block: Block; title?: string }) {
  const settings = block.settings.filter(({ port }) => !["id", "to"].includes(port.name));
  return (
    <>
      {block.fields.length > 0 && (
        <Section title={title}>
          {block.fields.map((field) => (
            <FieldProperty key={field.port.name} field={field} />
          ))}
        </Section>
      )}
      <Settings fields={settings} />
    </>
  );
}

function Ports({ title, ports }: { title: string; ports: Output[] }) {
  return (
    ports.length > 0 && (
      <Section title={title}>
        {ports.map(({ name, type, doc }) => (
          <div key={name} className="port">
            <b>{name}</b> <code style={{ color: typeColour(type) }}>{type}</code>
            <Documentation text={doc} />
          </div>
        ))}
      </Section>
    )
  );
}

export function CardPorts({ card }: { card: Card }) {
  return (
    <>
      <Ports title="Outputs" ports={card.outputs} />
      <Ports title="Triggers" ports={card.triggers.filter(({ doc }) => doc)} />
    </>
  );
}

export function OpenUsedGraph({ card: { opens } }: { card: Card }) {
  return (
    opens && (
      <button className="button" onClick={() => void openFile(opens)}>
        <ExternalLink />
        <span className="ellipsis">Open {opens.graph ?? baseName(opens.file)}</span>
      </button>
    )
  );
}

export function CardInspector({ card, outline }: { card: Card; outline: Outline }) {
  const entry = outline.palette.find(({ type }) => type === card.type);
  const problems = [card, ...card.triggers, ...card.lists].flatMap((part) => part.problems ?? []);
  return (
    <>
      <Title
        look={lookOf(card)}
        title={entry?.title ?? (card.type || "Node")}
        subtitle={entry?.category}
        doc={entry?.doc}
        problems={problems}
      />
      <div className="inspector-section">
        <NameProperty path={card.path} name={card.id} />
        {card.role === "unknown" && (
          <Property label="Type">
            <CodeField label="Type" path={[...card.path, "type"]} text={card.type} />
          </Property>
        )}
        <OpenUsedGraph card={card} />
      </div>
      <BlockFields block={card} />
      <CardPorts card={card} />
    </>
  );
}

export function ItemInspector({ item }: { item: Item }) {
  const look = { ...roleLook("control"), icon: CornerDownRight };
  return (
    <>
      <Title
        look={look}
        title={nameOf({ kind: "item", thing: item })}
        subtitle={`One of the ${item.path.at(-2)}`}
        problems={item.problems}
      />
      {item.settings.some(({ port }) => port.name === "id") && (
        <div className="inspector-section">
          <NameProperty path={item.path} name={item.id} />
        </div>
      )}
      <BlockFields block={item} />
    </>
  );
}

const statementDocs = {
  Set: "Gives a variable a value, with `=`, `+=`, `-=`, `*=` or `/=`.",
  Call: "Calls a function.",
  Let: "Names a value for the rest of these steps.",
};

export function StepInspector({ step, outline }: { step: Statement | Link; outline: Outline }) {
  const isLink = step.kind === "link";
  const target = isLink && step.target && findThing(outline, step.target);
  return (
    <>
      <Title
        look={
          isLink
            ? { icon: ArrowRight, colour: "var(--grey)" }
            : { ...roleLook("variable"), icon: Equal }
        }
        title={isLink ? "Go to" : step.verb}
        subtitle="Step"
        doc={
          isLink
            ? "Triggers a named node, or one of its pins, as in `timer.Stop`."
            : statementDocs[step.verb]
        }
        problems={step.problems}
      />
      <div className="inspector-section">
        <Property label="Step">
          <CodeField
            label="Step"
            path={step.path}
            text={step.text}
            mentions={isLink ? [] : step.mentions}
          />
        </Property>
        {target && <ThingLink path={target.thing.path}>{nameOf(target)}</ThingLink>}
      </div>
    </>
  );
}
