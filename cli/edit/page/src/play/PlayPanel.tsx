// The watched instance's side of the game: its variables, its events and its host nodes.

import { ChevronDown, ChevronUp, Pin, RadioTower, Zap } from "lucide-react";
import { memo, useState, type ReactNode } from "react";
import type { Frame, HostType, Shape, Slot, Variable } from "../protocol/play";
import { openFile } from "../store/files";
import { reportFailure } from "../store/notices";
import { aimAt, isFirst, sendEvent, valueOf, valuesOf, type Typed } from "./answers";
import { recording } from "./recording";
import { ask, give, pin, setStub, useSetup } from "./session";
import { SlotControl, SlotRows } from "./SlotControl";
import { currentRun, usePlay } from "./store";
import "./panel.css";

function Group({ title, children }: { title: string; children: ReactNode[] }) {
  return (
    children.length > 0 && (
      <details open className="live-group">
        <summary className="heading">{title}</summary>
        {children}
      </details>
    )
  );
}

async function watch(instance: number): Promise<void> {
  await ask("watch", { instance });
  const file = currentRun()?.frame.shape.file;
  if (file) {
    await openFile({ file });
  }
}

function InstancePicker({ frame: { watched, instances, instanceCount } }: { frame: Frame }) {
  // The list of a busy world would change under the pointer, so it stands still while it is in use.
  const [held, setHeld] = useState<Frame["instances"]>();
  const shown = held ?? instances;
  const listed = shown.some(({ id }) => id === watched.id) ? shown : [watched, ...shown];
  return (
    <label className="live-row live-instance">
      <span className="heading">Watching</span>
      <select
        className="field"
        aria-label="Instance to watch"
        value={watched.id}
        onPointerDown={() => setHeld(instances)}
        onBlur={() => setHeld(undefined)}
        onChange={({ target }) => {
          setHeld(undefined);
          watch(Number(target.value)).catch(reportFailure);
        }}
      >
        {listed.map(({ id, label, status }) => (
          <option key={id} value={id}>
            {status === "running" ? label : `${label} (${status})`}
          </option>
        ))}
      </select>
      <span className="muted">of {instanceCount}</span>
    </label>
  );
}

function setVariable(variable: Variable, text: string): void {
  const frame = currentRun()?.frame;
  const { name } = variable;
  const value = valueOf(variable, text);
  if (frame) {
    const aim = variable.scope === "own" ? aimAt(frame) : {};
    void give({ ...aim, set: { [name]: value } }, `Set ${name} to ${text}`);
  }
}

interface VariableProps {
  variable: Variable;
  value: string;
  canPin: boolean;
}

const VariableRow = memo(
  function VariableRow({ variable, value, canPin }: VariableProps) {
    const { name, type, scope } = variable;
    const pinned = useSetup(({ variables }) => variables[name]);
    const pinnedText = typeof pinned === "object" ? pinned.$yaml : pinned;
    const [first] = useState(value);
    return (
      <div className="live-row">
        {value !== first && <span key={value} className="live-flash" />}
        <span className="ellipsis code" title={`${name}: ${type}`}>
          {name}
        </span>
        <SlotControl
          slot={variable}
          label={`Live value of ${name}`}
          value={value}
          disabled={recording !== undefined || scope === "output"}
          onChange={(text) => setVariable(variable, text)}
        />
        {canPin && (
          <button
            className="icon-button live-pin"
            aria-label={`Start each run with this value of ${name}`}
            aria-pressed={pinned !== undefined}
            title={`Start each run with ${name} = ${pinnedText ?? value}`}
            onClick={() => pin(name, pinned === undefined ? valueOf(variable, value) : undefined)}
          >
            <Pin />
          </button>
        )}
      </div>
    );
  },
  // Each frame has a new copy of every variable's description.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

const mostFieldsShownAtFirst = 3;

function EventRow({ event, frame }: { event: Shape["events"][number]; frame: Frame }) {
  const [typed, setTyped] = useState<Typed>({});
  const { name, fields } = event;
  const fieldCount = frame.shape.events.flatMap((other) => other.fields).length;
  const [isOpen, setOpen] = useState(fields.length > 0 && fieldCount <= mostFieldsShownAtFirst);
  const send = (toAll: boolean) => void sendEvent(frame, name, valuesOf(fields, typed), toAll);
  return (
    <div className="live-event" data-open={isOpen}>
      <div className="live-send">
        <button className="button" aria-label={`Send ${name}`} onClick={() => send(false)}>
          <Zap />
          <span className="ellipsis">{name}</span>
        </button>
        {fields.length > 0 && (
          <button
            className="icon-button"
            aria-label={`Fields of ${name}`}
            aria-expanded={isOpen}
            title={fields.map((field) => field.name).join(", ")}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? <ChevronUp /> : <ChevronDown />}
          </button>
        )}
        {frame.shape.world && (
          <button
            className="icon-button"
            aria-label={`Broadcast ${name}`}
            title={`Send ${name} to every instance`}
            onClick={() => send(true)}
          >
            <RadioTower />
          </button>
        )}
      </div>
      {isOpen && <SlotRows owner={name} slots={fields} typed={typed} onChange={setTyped} />}
    </div>
  );
}

/** A latent node waits for a click, unless it is given a trigger to fire at once. */
function HostRows({ host, stub }: { host: HostType; stub: Typed }) {
  const { name, outputs, triggers, latent } = host;
  const hasTrigger = triggers.length > (latent ? 0 : 1);
  const trigger: Slot = { name: "trigger", type: "trigger", control: "choice", choices: triggers };
  const change = (typed: Typed) => void setStub(name, valuesOf([...outputs, trigger], typed));
  return (
    <div>
      <div className="live-row">
        <b className="ellipsis">{name}</b>
        {hasTrigger && (
          <select
            className="field"
            aria-label={`How ${name} ends`}
            value={stub.trigger ?? ""}
            onChange={({ target }) => change({ ...stub, trigger: target.value })}
          >
            <option value="">{latent ? "Ask me" : "As usual"}</option>
            {triggers.map((choice) => (
              <option key={choice} value={choice}>
                {latent ? `${choice} at once` : choice}
              </option>
            ))}
          </select>
        )}
      </div>
      <SlotRows owner={name} slots={outputs} typed={stub} onChange={change} />
    </div>
  );
}

export function PlayPanel() {
  const frame = usePlay(({ run }) => run?.frame);
  if (!frame) {
    return null;
  }
  const { shape, values, stubs, watched } = frame;
  const variablesOf = (scope: Variable["scope"]) =>
    shape.variables.flatMap((variable) => {
      const value = values[`${scope} ${variable.name}`];
      const canPin = !recording && (scope === "shared" || (scope === "own" && isFirst(frame)));
      const key = `${watched.id} ${variable.name}`;
      return variable.scope === scope && value !== undefined
        ? [<VariableRow key={key} variable={variable} value={value} canPin={canPin} />]
        : [];
    });
  return (
    <section className="play-panel" aria-label="Live">
      {shape.world && !recording && <InstancePicker frame={frame} />}
      <Group title="Send an event">
        {(recording ? [] : shape.events).map((event) => (
          <EventRow key={event.name} event={event} frame={frame} />
        ))}
      </Group>
      <Group title="Live variables">{variablesOf("own")}</Group>
      <Group title="Outputs">{variablesOf("output")}</Group>
      <Group title="Shared variables">{variablesOf("shared")}</Group>
      <Group title="The game’s answers">
        {(recording ? [] : shape.hosts).map((host) => (
          <HostRows key={host.name} host={host} stub={stubs[host.name] ?? {}} />
        ))}
      </Group>
    </section>
  );
}
