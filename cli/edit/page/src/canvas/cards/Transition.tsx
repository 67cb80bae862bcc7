// A transition: its conditions and its steps, as the label of an arrow or as a reaction in its state.

import { useEffect, useRef } from "react";
import type { Transition } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import { portName } from "../scene/cables";
import { useCanvas } from "../state";
import { FieldView } from "./Fields";
import { AddStep, Steps } from "./Steps";
import { Badges, Breakpoint, Port, useDrawing } from "./Thing";

/** Every condition as a field, in a panel that lies over its neighbours and so moves none of them. */
function Conditions({ transition }: { transition: Transition }) {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current
      ?.querySelector<HTMLElement>(".code-field, select")
      ?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={panel} className="conditions inputs" role="group" aria-label="Conditions">
      {transition.fields.map((field) => (
        <FieldView key={field.port.name} field={field} />
      ))}
      {transition.triggers.map((list) => (
        <AddStep key={list.name} list={list} named />
      ))}
    </div>
  );
}

function Condition({ line }: { line: string }) {
  const [, keyword = line, code] = /^(on|when|after) (.*)/s.exec(line) ?? [];
  return (
    <span className="condition" data-keyword={keyword}>
      <span className="keyword">{keyword}</span> {code && <code>{code}</code>}
    </span>
  );
}

export function TransitionView({ transition }: { transition: Transition }) {
  const { path, label, fields, triggers } = transition;
  const { content, readOnly } = useDrawing();
  const isOpen = useCanvas((state) => state.editing === pathKey(path)) && !readOnly;
  const ports = fields.map((field) => portName.input(field.path));
  return (
    <>
      <div className="line">
        {ports
          .filter((port) => content.wired.has(port))
          .map((port) => (
            <Port key={port} side="in" name={port} colour="var(--wire)" />
          ))}
        <Breakpoint path={path} />
        <span className="condition-lines">
          {(label.length > 0 ? label : ["always"]).map((line, index) => (
            <Condition key={index} line={line} />
          ))}
        </span>
        <Badges path={path} />
      </div>
      {triggers.map(
        (list) => list.steps.length > 0 && <Steps key={list.name} list={list} unnamed />,
      )}
      {isOpen && <Conditions transition={transition} />}
    </>
  );
}
