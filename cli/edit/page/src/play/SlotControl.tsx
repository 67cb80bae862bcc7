// Controls for the values of a run. Unlike those of the inspector, they never edit the text.

import { useState } from "react";
import type { Slot } from "../protocol/play";
import type { Typed } from "./answers";

interface Props {
  slot: Slot;
  value: string;
  /** For a screen reader. */
  label: string;
  /** It may be left empty, and then has its default. */
  optional?: boolean;
  disabled?: boolean;
  onChange: (text: string) => void;
}

/** A longer value has the whole width of the panel. A vector seldom is, and so doesn't jump about. */
const longestBesideItsName = 40;

/** While it is being typed in, it keeps what was typed, however the run changes the value. */
function TypedControl({ slot, value, label, optional, disabled, onChange }: Props) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined) {
      onChange(draft);
    }
    setDraft(undefined);
  };
  return (
    <textarea
      className="field code"
      rows={1}
      data-long={value.length > longestBesideItsName}
      aria-label={label}
      title={value}
      placeholder={optional ? slot.type : undefined}
      spellCheck={false}
      readOnly={disabled}
      value={draft ?? value}
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
          event.preventDefault();
          commit();
        } else if (event.key === "Escape") {
          setDraft(undefined);
        }
      }}
    />
  );
}

export function SlotControl(props: Props) {
  const { slot, value, label, optional, disabled, onChange } = props;
  if (slot.control === "checkbox" && !optional) {
    return (
      <input
        type="checkbox"
        aria-label={label}
        disabled={disabled}
        checked={value === "true"}
        onChange={({ target }) => onChange(String(target.checked))}
      />
    );
  }
  const choices = slot.control === "checkbox" ? ["true", "false"] : slot.choices;
  if (!choices) {
    return <TypedControl {...props} />;
  }
  return (
    <select
      className="field code"
      aria-label={label}
      disabled={disabled}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {optional && <option value="">default</option>}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

interface SlotsProps {
  /** The event or node that they belong to. */
  owner: string;
  slots: Slot[];
  typed: Typed;
  onChange: (typed: Typed) => void;
}

/** A row for each field of an event, or each output of a host node. */
export function SlotRows({ owner, slots, typed, onChange }: SlotsProps) {
  return slots.map((slot) => (
    <label key={slot.name} className="live-row live-field">
      <span className="ellipsis muted">{slot.name}</span>
      <SlotControl
        optional
        slot={slot}
        label={`${slot.name} of ${owner}`}
        value={typed[slot.name] ?? ""}
        onChange={(text) => onChange({ ...typed, [slot.name]: text })}
      />
    </label>
  ));
}
