import { Plus, X } from "lucide-react";
import { CommandButton } from "../commands/Menus";
import { CodeField } from "../controls/CodeField";
import { PickButton } from "../controls/PickButton";
import type { Declared } from "../protocol/edits";
import type { Declaration, Outline } from "../protocol/outline";
import { edit } from "../store/editing";
import { useGraph, useReadOnly } from "../store/store";
import { samePath, selectable, thingsOf, type Located } from "../store/things";
import { declarationLook, declare, detailSetter, valueEditing } from "../variables/declarations";
import { FieldProperty } from "./FieldProperty";
import { NameProperty } from "./NameProperty";
import { capitalised, nameOf, shortNameOf } from "./names";
import { Property, Section, ThingLink, Title } from "./parts";
import { Settings } from "./Settings";

interface Props {
  declaration: Declaration;
  outline: Outline;
}

/** A type can be picked, or typed, since lists and maps have too many to offer. */
function TypeProperty({ declaration, outline }: Props) {
  const field = declaration.settings.find(({ port }) => port.name === "type");
  const disabled = useReadOnly() || declaration.from !== undefined;
  const setter = detailSetter(declaration, "type");
  return (
    field && (
      <Property label="Type" problems={field.problems}>
        <span className="control-row">
          <CodeField
            label="Type"
            path={field.path}
            text={field.value ?? declaration.type ?? ""}
            disabled={disabled}
            commit={(text, origin) => edit(setter(text.trim() || null), origin)}
          />
          {!disabled && (
            <PickButton label="Type" choices={outline.types} pick={(type) => edit(setter(type))} />
          )}
        </span>
      </Property>
    )
  );
}

function Members({ declaration, what }: { declaration: Declaration; what: Declared }) {
  const locked = useReadOnly() || declaration.from !== undefined;
  const members = declaration.members.filter((member) => member.what === what);
  const add = { title: `Add ${what}`, icon: Plus, run: () => declare(declaration.path, what) };
  return (
    <Section title={`${capitalised(what)}s`} action={!locked && <CommandButton command={add} />}>
      {members.map(({ name, type, path }) => (
        <div key={name} className="list-row">
          <ThingLink path={path}>
            <b>{name}</b> <code className="muted">{type}</code>
          </ThingLink>
          {!locked && (
            <CommandButton
              command={{
                title: `Delete ${name}`,
                icon: X,
                run: () => edit([{ op: "delete", things: [path] }]),
              }}
            />
          )}
        </div>
      ))}
    </Section>
  );
}

function usersOf({ path, name, what }: Declaration, outline: Outline): Located[] {
  return [...thingsOf(outline).values()].filter(({ kind, thing }) => {
    const mentions = kind === "field" || kind === "statement" ? thing.mentions : undefined;
    const namesEvent =
      what === "event" &&
      kind === "field" &&
      /^event$/i.test(thing.port.name) &&
      thing.value === name;
    return namesEvent || mentions?.some((mention) => samePath(mention.thing ?? [], path));
  });
}

/** Shows what a field or statement says, after the name of the card or state that it is on. */
function User({ user }: { user: Located }) {
  let card = user;
  while (card.kind !== "state" && card.parent && card.parent.kind !== "graph") {
    card = card.parent;
  }
  return (
    <ThingLink path={selectable(user)?.thing.path ?? []}>
      <b>{shortNameOf(card)}</b>{" "}
      <code className="muted">{user.kind === "field" ? user.thing.value : nameOf(user)}</code>
    </ThingLink>
  );
}

const mostUsersShown = 50;

function Users({ declaration, outline }: Props) {
  const users = usersOf(declaration, outline);
  return (
    users.length > 0 && (
      <Section title={`Used in ${users.length} ${users.length === 1 ? "place" : "places"}`}>
        {users.slice(0, mostUsersShown).map((user, index) => (
          <User key={index} user={user} />
        ))}
      </Section>
    )
  );
}

const memberKinds: Partial<Record<Declared, Declared[]>> = {
  event: ["field"],
  function: ["input", "local"],
};

export function DeclarationInspector({ declaration, outline }: Props) {
  const { what, name, path, from, value } = declaration;
  const disabled = useReadOnly() || from !== undefined;
  // A function's result is a field of its card.
  const card = useGraph()?.cards.find((other) => samePath(other.path, path));
  const results = card?.role === "function" ? card.fields : [];
  const settings = declaration.settings.filter(({ port }) => port.name !== "type");
  return (
    <>
      <Title
        look={declarationLook(declaration)}
        title={name}
        subtitle={capitalised(what) + (from ? `, from ${from}` : "")}
        doc={declaration.doc}
        problems={declaration.problems}
      />
      <div className="inspector-section">
        <NameProperty {...{ path, name, disabled }} />
        {results.map((field) => (
          <FieldProperty key={field.port.name} field={field} disabled={disabled} />
        ))}
        <TypeProperty {...{ declaration, outline }} />
        {value && (
          <FieldProperty
            field={value}
            label={["constant", "output"].includes(what) ? "Value" : "Default"}
            {...valueEditing(declaration)}
          />
        )}
      </div>
      {memberKinds[what]?.map((kind) => (
        <Members key={kind} declaration={declaration} what={kind} />
      ))}
      {from === undefined && (
        <Settings
          fields={settings}
          setterFor={({ port }) => detailSetter(declaration, port.name)}
        />
      )}
      <Users {...{ declaration, outline }} />
    </>
  );
}
