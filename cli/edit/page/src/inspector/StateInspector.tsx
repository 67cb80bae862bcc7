// The inspectors of states and of transitions.

import { ArrowDown, ArrowUp, Flag, MoveRight, Plus } from "lucide-react";
import { CommandButton, Menu } from "../commands/Menus";
import type { Outline, Path, State, Transition } from "../protocol/outline";
import { edit } from "../store/editing";
import { useGraph, useReadOnly } from "../store/store";
import { findThing, pathKey } from "../store/things";
import { roleLook } from "../theme/roles";
import { BlockFields, CardPorts, OpenUsedGraph } from "./BlockInspector";
import { NameProperty } from "./NameProperty";
import { fullStateName, nameOf } from "./names";
import { Property, Section, ThingLink, Title } from "./parts";

/** Returns the states to which a transition can lead, each before those inside it. */
function targetsAmong(states: State[] = []): State[] {
  return states.flatMap((state) => [
    ...(state.role === "layer" || state.role === "any" ? [] : [state]),
    ...targetsAmong(state.children),
  ]);
}

function targetNames(outline: Outline, { targets }: Transition): string {
  const states = targets.flatMap((path) => findThing(outline, path) ?? []);
  return states.map(nameOf).join(", ") || "Stay";
}

function TargetProperty({ transition, outline }: { transition: Transition; outline: Outline }) {
  const states = targetsAmong(useGraph()?.states);
  const { targets, path } = transition;
  function choose(key: string) {
    const to = states.find((state) => pathKey(state.path) === key)?.path;
    void edit([{ op: "setTarget", transition: path, to }]);
  }
  const problems = transition.settings.find(({ port }) => port.name === "to")?.problems;
  return (
    <Property label="To" problems={problems}>
      <select
        className="field"
        aria-label="To"
        disabled={useReadOnly()}
        value={targets.length > 1 ? "several" : targets[0] ? pathKey(targets[0]) : ""}
        onChange={({ target }) => choose(target.value)}
      >
        {targets.length > 1 && <option value="several">{targetNames(outline, transition)}</option>}
        <option value="">Stay in this state</option>
        {states.map((state) => (
          <option key={pathKey(state.path)} value={pathKey(state.path)}>
            {fullStateName(outline, state.path)}
          </option>
        ))}
      </select>
    </Property>
  );
}

function AddTransition({ state, outline }: { state: State; outline: Outline }) {
  const states = targetsAmong(useGraph()?.states);
  const any = state.role === "any";
  const from = any ? state.path.slice(0, -1) : state.path;
  const add = (to?: Path) => edit([{ op: "addTransition", from, to, any }], { select: true });
  const entries = () => [
    ...states.map(({ path, role }) => ({
      title: `To ${fullStateName(outline, path)}`,
      icon: roleLook(role).icon,
      run: () => add(path),
    })),
    { title: "A reaction, which stays", run: () => add() },
  ];
  return (
    <Menu entries={entries}>
      <button className="icon-button" aria-label="Add a transition" title="Add a transition">
        <Plus />
      </button>
    </Menu>
  );
}

function Transitions({ state, outline }: { state: State; outline: Outline }) {
  const readOnly = useReadOnly();
  const count = state.transitions.length;
  function mover({ path }: Transition, title: string, index: number) {
    return {
      title,
      enabled: () => index >= 0 && index <= count,
      run: () => edit([{ op: "move", things: [path], to: { parent: path.slice(0, -1), index } }]),
    };
  }
  return (
    <Section title="Transitions" action={!readOnly && <AddTransition {...{ state, outline }} />}>
      {count === 0 && <p className="documentation">None yet.</p>}
      {state.transitions.map((transition, index) => (
        <div key={index} className="list-row">
          <ThingLink path={transition.path}>
            <b>{targetNames(outline, transition)}</b>{" "}
            <span className="muted">{transition.label.join(", ")}</span>
          </ThingLink>
          {!readOnly && count > 1 && (
            <>
              <CommandButton
                command={{ ...mover(transition, "Try earlier", index - 1), icon: ArrowUp }}
              />
              <CommandButton
                command={{ ...mover(transition, "Try later", index + 2), icon: ArrowDown }}
              />
            </>
          )}
        </div>
      ))}
    </Section>
  );
}

const stateKinds: Partial<Record<State["role"], string>> = {
  final: "Final state",
  history: "History",
  layer: "Layer",
  any: "From any state",
};

export function StateInspector({ state, outline }: { state: State; outline: Outline }) {
  const readOnly = useReadOnly();
  const kind = stateKinds[state.role] ?? (state.initial ? "Initial state" : "State");
  const history = state.role === "history" ? state.transitions[0] : undefined;
  return (
    <>
      <Title
        look={roleLook(state.role)}
        title={state.id}
        subtitle={state.type ? `${kind}, ${state.type}` : kind}
        doc={outline.palette.find(({ type }) => type === state.type)?.doc}
        problems={[state, ...state.triggers].flatMap((part) => part.problems ?? [])}
      />
      {state.role !== "any" && (
        <div className="inspector-section">
          <NameProperty path={state.path} name={state.id} />
          {history && <TargetProperty transition={history} outline={outline} />}
          {kind === "State" && !readOnly && (
            <button
              className="button"
              onClick={() => void edit([{ op: "setInitial", state: state.path }])}
            >
              <Flag />
              Begin in this state
            </button>
          )}
          <OpenUsedGraph card={state} />
        </div>
      )}
      {!history && state.role !== "final" && <Transitions {...{ state, outline }} />}
      <BlockFields block={state} />
      <CardPorts card={state} />
    </>
  );
}

interface TransitionProps {
  transition: Transition;
  /** The name of the state that it leaves. */
  from: string;
  outline: Outline;
}

export function TransitionInspector({ transition, from, outline }: TransitionProps) {
  const isReaction = transition.targets.length === 0;
  return (
    <>
      <Title
        look={{ ...roleLook("state"), icon: MoveRight }}
        title={isReaction ? from : `${from} → ${targetNames(outline, transition)}`}
        subtitle={isReaction ? "Reaction" : "Transition"}
        problems={transition.problems}
      />
      <div className="inspector-section">
        <TargetProperty {...{ transition, outline }} />
      </div>
      <BlockFields block={transition} title="Conditions" />
    </>
  );
}
