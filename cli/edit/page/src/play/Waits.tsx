// The host nodes that wait for an answer. What each offers follows from its ports alone, so this
// serves a dialogue, a behaviour tree or a game's own nodes.

import { CornerDownLeft, Hourglass } from "lucide-react";
import { useState } from "react";
import type { Wait } from "../protocol/play";
import { answer, choose, type Typed } from "./answers";
import { recording } from "./recording";
import { SlotRows } from "./SlotControl";

function Choices({ wait }: { wait: Wait }) {
  return (
    <div className="choices" role="group" aria-label={wait.words || wait.type.name}>
      {wait.options.map(({ label }, index) => (
        <button
          key={index}
          className="choice"
          data-answer={index + 1}
          disabled={recording !== undefined}
          onClick={() => void choose(wait, index)}
        >
          <kbd aria-hidden>{index + 1}</kbd>
          {label}
        </button>
      ))}
    </div>
  );
}

function Triggers({ wait }: { wait: Wait }) {
  const [typed, setTyped] = useState<Typed>({});
  const { name, triggers, outputs } = wait.type;
  const isLine = wait.words !== "" && triggers.length <= 1;
  const ways = triggers.length > 1 ? triggers : [undefined];
  return (
    <div className="wait" role="group" aria-label={name} data-spoken={isLine}>
      {!isLine && (
        <span className="wait-name ellipsis" title={`${wait.node} ${wait.inputs}`}>
          <Hourglass />
          {wait.who && <span className="who">{wait.who}</span>}
          <b>{name}</b>
          <code className="muted ellipsis">{wait.inputs}</code>
        </span>
      )}
      {!recording && <SlotRows owner={name} slots={outputs} typed={typed} onChange={setTyped} />}
      {!recording &&
        ways.map((trigger) => (
          <button
            key={trigger ?? ""}
            className={isLine ? "button primary" : "button"}
            data-answer={isLine || undefined}
            onClick={() => {
              const label = isLine ? "" : `${name}: ${trigger ?? "Done"}`;
              void answer(wait, { label, trigger, typed });
            }}
          >
            {trigger ?? (isLine ? "Continue" : "Done")}
            {isLine && <CornerDownLeft />}
          </button>
        ))}
    </div>
  );
}

export function Waits({ waits }: { waits: Wait[] }) {
  return waits.map((wait) =>
    wait.options.length > 0 ? (
      <Choices key={wait.key} wait={wait} />
    ) : (
      <Triggers key={wait.key} wait={wait} />
    ),
  );
}
