// A named node or a state: its title, and below that its fields and steps.
import clsx from "clsx";
import { MoveRight } from "lucide-react";
import type { KeyboardEvent } from "react";
import { rename } from "../../inspector/NameProperty";
import type { Card, State } from "../../protocol/outline";
import { useOutline } from "../../store/store";
import { pathKey, samePath } from "../../store/things";
import { plugOf } from "../actions/wiring";
import { entryOfElement } from "../actions/selection";
import { stopEditing } from "../gestures/keyboard";
import { pressPort } from "../gestures/pointer";
import { portName } from "../scene/cables";
import { isState, stepsIn } from "../scene/things";
import { useCanvas } from "../state";
import { FieldView, OutputPort, Outputs, shownFields } from "./Fields";
import { LookIcon, lookOf } from "./looks";
import { AddStep, FoldButton, Lists, OpensSign } from "./Steps";
import { Badges, Breakpoint, Port, Thing, useDrawing } from "./Thing";
import { TransitionView } from "./Transition";

function NameInput({ card }: { card: Card }) {
  const { file } = useDrawing();
  const finish = (name: string) => {
    useCanvas.setState({ editing: undefined });
    if (name === "" || name === card.id) return;
    void rename(card.path, card.id ?? "", name, { file });
  };
  const pressKey = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.key === "Escape") event.currentTarget.value = "";
    if (event.key === "Escape" || event.key === "Enter") stopEditing();
  };
  return (
    <input
      className="field name-input"
      aria-label="Name"
      defaultValue={card.id}
      spellCheck={false}
      autoFocus
      onFocus={(event) => event.target.select()}
      onBlur={(event) => finish(event.target.value.trim())}
      onKeyDown={pressKey}
    />
  );
}

/** Whether its inputs and outputs are there to be wired, as they all are in a dataflow graph. */
function useIsData(card: Card): boolean {
  return useDrawing().content.things.graph.topology === "dataflow" || card.role === "data";
}

/** A variable or constant is only a title, with its default in that. */
const isDeclared = (card: Card) => card.role === "variable" || card.role === "constant";

function Signature({ card }: { card: Card }) {
  const { graph } = useDrawing().content.things;
  const all = [...graph.declarations, ...(useOutline()?.declarations ?? [])];
  const members = all.find(({ path }) => samePath(path, card.path))?.members ?? [];
  return `(${members.flatMap(({ what, name }) => (what === "input" ? name : [])).join(", ")})`;
}

function Title({ card, folded, hasBody }: { card: Card; folded: boolean; hasBody: boolean }) {
  const isRenamed = useCanvas((state) => state.editing === pathKey(card.path));
  const [onlyOutput] = useIsData(card) && card.outputs.length === 1 ? card.outputs : [];
  const hidden = stepsIn(card).length + (isState(card) ? card.children.length : 0);
  return (
    <div className="title line" title={card.doc}>
      {card.pins.length > 0 && !isState(card) && <Port side="in" name={portName.pin(card.path)} />}
      <Breakpoint path={card.path} />
      <LookIcon look={lookOf(card)} />
      <span className="name">
        {card.role === "any" ? "Any state" : card.id}
        {isRenamed && <NameInput card={card} />}
      </span>
      <span className="type">
        {card.role === "function" ? <Signature card={card} /> : card.type}
      </span>
      {isState(card) && card.initial && <span className="tag">initial</span>}
      {isDeclared(card) &&
        card.fields.map((field) => <FieldView key={field.port.name} field={field} unnamed />)}
      <OpensSign card={card} />
      {folded && hidden > 0 && <span className="count">{hidden}</span>}
      {(hasBody || hidden > 0) && <FoldButton folded={folded} />}
      <Badges path={card.path} />
      {onlyOutput && <OutputPort card={card} name={onlyOutput.name} />}
    </div>
  );
}

/** What appears under a state when the pointer is on it. */
function StateTools({ state }: { state: State }) {
  return (
    <div className="state-tools">
      {state.triggers.map(
        (list) => list.steps.length === 0 && <AddStep key={list.name} list={list} named />,
      )}
      {state.role !== "final" && (
        <span
          className="add plug"
          title="Drag to another state to add a transition"
          onPointerDown={(event) => {
            const plug = plugOf(entryOfElement(event.currentTarget));
            if (plug) pressPort(event, plug);
          }}
        >
          <MoveRight />
        </span>
      )}
    </div>
  );
}

export function CardView({ card, folded }: { card: Card; folded: boolean }) {
  const { content, readOnly } = useDrawing();
  const isData = useIsData(card);
  if (isDeclared(card)) return <Title card={card} folded={false} hasBody={false} />;
  const fields = shownFields(card, isData);
  const state = isState(card) ? card : undefined;
  const triggers = card.triggers.filter((list) => list.steps.length > 0 || !(readOnly || state));
  const reactions = state?.transitions.filter(({ targets }) => targets.length === 0) ?? [];
  const outputs = card.outputs.filter(({ name }) =>
    isData ? card.outputs.length > 1 : content.wired.has(portName.output(card.path, name)),
  );
  const hasBody = [fields, triggers, card.lists, reactions, outputs].some(
    (part) => part.length > 0,
  );
  const isBare = fields.length === 1 && card.role === "output";
  return (
    <>
      <Title card={card} folded={folded} hasBody={hasBody} />
      {!folded && (hasBody || card.doc) && (
        <div className="body">
          {card.doc && <p className="doc">{card.doc}</p>}
          {fields.length > 0 && (
            <div className={clsx("inputs", { bare: isBare })}>
              {fields.map((field) => (
                <FieldView key={field.port.name} field={field} unnamed={isBare} open={isData} />
              ))}
            </div>
          )}
          {outputs.length > 0 && <Outputs card={card} all={isData} />}
          <Lists lists={card.lists} triggers={triggers} />
          {reactions.map((reaction) => (
            <Thing key={pathKey(reaction.path)} path={reaction.path} className="reaction">
              <TransitionView transition={reaction} />
            </Thing>
          ))}
        </div>
      )}
      {state && !readOnly && <StateTools state={state} />}
    </>
  );
}
