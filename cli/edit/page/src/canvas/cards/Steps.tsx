// The inside of a card: its lists of steps as rows, and its cases as lanes.
import clsx from "clsx";
import { ArrowRight, ChevronDown, ChevronRight, ExternalLink, Plus } from "lucide-react";
import type { MouseEvent } from "react";
import { CodeField } from "../../controls/CodeField";
import type { Card, Item, ItemList, Link, Statement, StepList } from "../../protocol/outline";
import { edit } from "../../store/editing";
import { pathKey } from "../../store/things";
import { roleLook, typeColour } from "../../theme/roles";
import { fold } from "../actions/arranging";
import { openPalette } from "../actions/palette";
import { entryOfElement } from "../actions/selection";
import { toCanvas } from "../actions/viewport";
import { pointerOf } from "../gestures/pointer";
import { portName } from "../scene/cables";
import { stepsIn } from "../scene/things";
import { InlineFields, Outputs, shownFields } from "./Fields";
import { hueOf, LookIcon, lookOf } from "./looks";
import { Badges, Breakpoint, Port, Thing, useDrawing } from "./Thing";

export function FoldButton({ folded }: { folded: boolean }) {
  const toggle = (event: MouseEvent) => {
    const entry = entryOfElement(event.currentTarget);
    if (entry) fold([entry], !folded);
  };
  return (
    <button
      className="fold"
      aria-label={folded ? "Unfold" : "Fold"}
      aria-expanded={!folded}
      tabIndex={-1}
      onClick={toggle}
    >
      {folded ? <ChevronRight /> : <ChevronDown />}
    </button>
  );
}

export function OpensSign({ card }: { card: Card }) {
  const { file, graph = file } = card.opens ?? {};
  if (!graph) return null;
  return (
    <span className="opens" title={`A double click opens ${graph}`}>
      <ExternalLink />
    </span>
  );
}

function StatementRow({ step }: { step: Statement }) {
  const port = portName.input(step.path);
  const look = roleLook(step.verb === "Call" ? "function" : "variable");
  const { wired } = useDrawing().content;
  return (
    <Thing path={step.path} className="row" style={hueOf(look)}>
      <div className="line">
        {wired.has(port) && <Port side="in" name={port} colour={typeColour()} />}
        <Breakpoint path={step.path} />
        <LookIcon look={look} />
        <CodeField
          path={step.path}
          text={step.text}
          mentions={step.mentions}
          label={step.verb}
          compact
        />
        <Badges path={step.path} />
      </div>
    </Thing>
  );
}

function LinkRow({ step }: { step: Link }) {
  return (
    <Thing path={step.path} className="row link">
      <div className="line">
        <Breakpoint path={step.path} />
        <span className="target">{step.text}</span>
        <ArrowRight />
        <Badges path={step.path} />
        <Port side="out" name={portName.link(step.path)} plug={{ kind: "link", step: step.path }} />
      </div>
    </Thing>
  );
}

function NodeRow({ step }: { step: Card }) {
  const { content, memory, readOnly } = useDrawing();
  const count = stepsIn(step).length;
  const folded =
    count > 0 && (memory.folds.get(pathKey(step.path)) ?? step.placement?.folded ?? false);
  // An empty list is only offered where the node is there to run it. The menu offers the others.
  const isOffered = (list: StepList) => !readOnly && step.role === "control" && !list.main;
  const triggers = step.triggers.filter((list) => list.steps.length > 0 || isOffered(list));
  const pin = portName.pin(step.path);
  return (
    <Thing path={step.path} className="row" style={hueOf(lookOf(step))}>
      <div className="line" title={step.doc}>
        {content.wired.has(pin) && <Port side="in" name={pin} />}
        <Breakpoint path={step.path} />
        <LookIcon look={lookOf(step)} />
        <span className="words">
          <span className="verb">{step.type || "No type"}</span>
          <OpensSign card={step} />
          {step.id && <span className="id">{step.id}</span>}
          {step.binds && <span className="code token-local">{step.binds}</span>}
          <InlineFields
            block={step}
            named={step.role === "use" || step.type === "For" || step.binds !== undefined}
          />
          {folded && <span className="count">{count}</span>}
        </span>
        {count > 0 && <FoldButton folded={folded} />}
        <Badges path={step.path} />
      </div>
      <Outputs card={step} />
      {!folded && (triggers.length > 0 || step.lists.length > 0) && (
        <div className="nested">
          <Lists lists={step.lists} triggers={triggers} />
        </div>
      )}
    </Thing>
  );
}

export function AddStep({ list, named }: { list: StepList; named?: boolean }) {
  const add = (event: MouseEvent) =>
    openPalette({ at: toCanvas(pointerOf(event)), gap: { parent: list.path } }, pointerOf(event));
  const label = `Add a step to ${list.name}`;
  return (
    <button className="add" aria-label={label} title={label} tabIndex={-1} onClick={add}>
      <Plus />
      {named && list.name}
    </button>
  );
}

export function Steps({ list, unnamed }: { list: StepList; unnamed?: boolean }) {
  const { readOnly } = useDrawing();
  const { steps, path } = list;
  const isBrief = steps.length === 0 || (steps.length === 1 && steps[0]?.kind === "link");
  return (
    <Thing path={path} className={clsx("steps", { brief: isBrief, empty: steps.length === 0 })}>
      {(!unnamed || steps.length === 0) && (
        <div className="list-name" title={list.doc}>
          {list.name}
        </div>
      )}
      {steps.map((step, index) => {
        if (step.kind === "card") return <NodeRow key={index} step={step} />;
        return step.kind === "link" ? (
          <LinkRow key={index} step={step} />
        ) : (
          <StatementRow key={index} step={step} />
        );
      })}
      {!readOnly && (
        <div className="list-end">
          <AddStep list={list} />
          {steps.at(-1)?.kind !== "link" && (
            <Port side="out" plug={{ kind: "steps", slot: { parent: path } }} />
          )}
        </div>
      )}
    </Thing>
  );
}

function Lane({ item, number }: { item: Item; number: number }) {
  const hasHead = item.id !== undefined || shownFields(item).length > 0;
  return (
    <Thing path={item.path} className="lane">
      <span className="number">{number}</span>
      <div className="lane-content">
        {hasHead && (
          <div className="line">
            <span className="words">
              <InlineFields block={item} named={item.fields[0]?.port.name !== "Condition"} />
              {item.id && <span className="id">{item.id}</span>}
            </span>
            <Badges path={item.path} />
          </div>
        )}
        {item.triggers.map((list) => (
          <Steps key={list.name} list={list} unnamed={item.triggers.length === 1} />
        ))}
      </div>
    </Thing>
  );
}

function Lanes({ list }: { list: ItemList }) {
  const { readOnly } = useDrawing();
  // A wire leaves at the card's right edge, so its row must reach that far.
  const hasWires = list.items.flatMap(stepsIn).some((step) => step.kind === "link");
  const sideBySide = list.parallel && !hasWires && list.items.length <= 3;
  const add = () => void edit([{ op: "addItem", to: { parent: list.path } }], { select: true });
  return (
    <Thing path={list.path} className="cases">
      <div className={clsx("lanes", { "side-by-side": sideBySide })}>
        {list.items.map((item, index) => (
          <Lane key={index} item={item} number={index + 1} />
        ))}
      </div>
      {!readOnly && (
        <button className="add-case" aria-label={`Add to ${list.name}`} tabIndex={-1} onClick={add}>
          <Plus />
          {list.name.replace(/s$/, "")}
        </button>
      )}
    </Thing>
  );
}

export function Lists({ lists, triggers }: Pick<Card, "lists" | "triggers">) {
  const isPlain = (list: StepList) =>
    triggers.length === 1 && lists.length === 0 && ["Output", "Body", "steps"].includes(list.name);
  return (
    <>
      {lists.map((list) => (
        <Lanes key={list.name} list={list} />
      ))}
      {triggers.map((list) => (
        <Steps key={list.name} list={list} unnamed={isPlain(list)} />
      ))}
    </>
  );
}
