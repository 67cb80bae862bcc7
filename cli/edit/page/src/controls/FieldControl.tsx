// The control for one field, chosen by what its port takes and what it holds now.

import clsx from "clsx";
import { X } from "lucide-react";
import { startTransition, useEffect, useOptimistic, useRef, type InputHTMLAttributes } from "react";
import type { Edit, Value } from "../protocol/edits";
import type { Field } from "../protocol/outline";
import { edit, type EditOptions } from "../store/editing";
import { useReadOnly } from "../store/store";
import { CodeField } from "./CodeField";
import { PickButton } from "./PickButton";

/** Makes the edits that give a field a value, or that take its value away. */
export type Setter = (value: Value | null) => Edit[];

export interface FieldControlProps {
  field: Field;
  /** The default is a plain `set` or `remove` at the field's path. */
  setter?: Setter;
  /** The default is the active file. */
  file?: string;
  /** The default is the port's name. */
  label?: string;
  /** It is on a card: as small as its value, and out of the way of the Tab key. */
  compact?: boolean;
  /** Shows the value as an expression, even if it is a literal. */
  asExpression?: boolean;
  /** The default is whether the file is read-only. */
  disabled?: boolean;
}

interface ControlProps extends FieldControlProps {
  label: string;
  set: (value: Value | null, origin?: EditOptions) => Promise<unknown>;
}

export function plainSetter({ path }: Field): Setter {
  return (value) => [value === null ? { op: "remove", path } : { op: "set", path, value }];
}

/** An input that reports only when it is let go, so that one drag is one edit. */
function SettlingInput({
  value,
  onSettle,
  ...rest
}: InputHTMLAttributes<HTMLInputElement> & {
  value: string;
  onSettle: (value: string) => unknown;
}) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const element = input.current;
    const settle = () => onSettle(element?.value ?? "");
    element?.addEventListener("change", settle);
    return () => element?.removeEventListener("change", settle);
  }, [onSettle]);
  useEffect(() => {
    if (input.current) {
      input.current.value = value;
    }
  }, [value]);
  return <input ref={input} {...rest} />;
}

function Expression({ field, set, file, label, compact, disabled }: ControlProps) {
  const { control, required } = field.port;
  const prose = control === "text";
  function valueOf(text: string): Value | null {
    if (text.trim() === "" && !(prose && required)) {
      return null;
    }
    return prose ? { $text: text } : text.trim();
  }
  return (
    <CodeField
      {...{ file, label, compact, disabled, prose }}
      path={field.path}
      text={field.value ?? ""}
      mentions={field.mentions}
      placeholder={field.port.default}
      className={clsx({ invalid: field.problems?.some(({ severity }) => severity === "error") })}
      commit={(text, origin) => set(valueOf(text), origin)}
    />
  );
}

/** Shows a choice at once, so that a second click doesn't start from the file's old value. */
function useChosen<Chosen>(actual: Chosen, set: (chosen: Chosen) => Promise<unknown>) {
  const [shown, show] = useOptimistic(actual);
  function choose(chosen: Chosen) {
    startTransition(async () => {
      show(chosen);
      await set(chosen);
    });
  }
  return [shown, choose] as const;
}

function Checkbox({ field, set, label, compact, disabled }: ControlProps) {
  const [checked, choose] = useChosen(field.literal === true, set);
  return (
    <input
      type="checkbox"
      className="nodrag"
      aria-label={label}
      tabIndex={compact ? -1 : undefined}
      disabled={disabled}
      checked={checked}
      onChange={({ target }) => choose(target.checked)}
    />
  );
}

function NumberInRange(props: ControlProps) {
  const { min, max, control } = props.field.port;
  if (props.compact || min === undefined || max === undefined) {
    return <Expression {...props} />;
  }
  return (
    <span className="control-row ranged">
      <SettlingInput
        type="range"
        aria-label={`${props.label}, from ${min} to ${max}`}
        {...{ min, max, disabled: props.disabled }}
        step={control === "integer" ? 1 : 10 ** Math.floor(Math.log10(max - min || 1) - 2)}
        value={String(props.field.literal ?? min)}
        onSettle={props.set}
      />
      <Expression {...props} />
    </span>
  );
}

function Choice({ field, set, label, compact, disabled }: ControlProps) {
  const { choices = [], required, default: fallback } = field.port;
  const [value, choose] = useChosen(field.value ?? "", (choice) => set(choice || null));
  return (
    <select
      className={clsx("field code nodrag", { compact, placeholder: value === "" })}
      aria-label={label}
      tabIndex={compact ? -1 : undefined}
      disabled={disabled}
      value={value}
      onChange={({ target }) => choose(target.value)}
    >
      {(!required || value === "") && <option value="">{fallback ? `(${fallback})` : "—"}</option>}
      {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

function componentsOf({ literal, port }: Field): number[] {
  return Array.isArray(literal) ? literal : Array<number>(port.size ?? 3).fill(0);
}

function Vector({ field, set, label, compact, disabled }: ControlProps) {
  const components = componentsOf(field).map(String);
  // The next component is often typed before the edit of this one has come back.
  const typed = useRef({ field, components });
  function commit(axis: number, text: string, origin: EditOptions) {
    const known = typed.current.field === field ? typed.current.components : components;
    typed.current = { field, components: known.with(axis, text.trim() || "0") };
    return set(typed.current.components, origin);
  }
  return (
    <span className={clsx("control-row vector", { compact })}>
      {components.map((component, axis) => (
        <CodeField
          key={axis}
          {...{ compact, disabled }}
          label={`${label} ${"xyzw"[axis]}`}
          text={component}
          commit={(text, origin) => commit(axis, text, origin)}
        />
      ))}
    </span>
  );
}

function Colour(props: ControlProps) {
  const components = componentsOf(props.field);
  const toByte = (part: number) => Math.round(Math.min(Math.max(part, 0), 1) * 255);
  const digits = components.slice(0, 3).map((part) => toByte(part).toString(16).padStart(2, "0"));
  function pick(hex: string) {
    const rgb = [1, 3, 5].map((at) => +(parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(3));
    const alpha = components[3] ?? 1;
    return props.set(alpha === 1 ? rgb : [...rgb, alpha]);
  }
  return (
    <span className="control-row">
      <SettlingInput
        type="color"
        className="swatch nodrag"
        aria-label={`Pick ${props.label}`}
        tabIndex={props.compact ? -1 : undefined}
        disabled={props.disabled}
        value={`#${digits.join("")}`}
        onSettle={pick}
      />
      {!props.compact && <Expression {...props} />}
    </span>
  );
}

function Names({ field, set, file, label, compact, disabled }: ControlProps) {
  function commit(text: string, origin: EditOptions) {
    const names = text.split(/[\s,]+/).filter(Boolean);
    return set(names.length > 1 ? names : (names[0] ?? null), origin);
  }
  const { choices } = field.port;
  return (
    <span className="control-row">
      <CodeField
        {...{ file, label, compact, disabled, commit }}
        path={field.path}
        text={field.items?.map(({ value }) => value).join(", ") ?? field.value ?? ""}
        placeholder={field.port.default}
      />
      {choices && !compact && !disabled && <PickButton {...{ label, choices }} pick={set} />}
    </span>
  );
}

/** The conditions or sources of a field that is written as a list. */
function Items({ field, file, label, compact, disabled }: ControlProps) {
  return (
    <span className="control-items">
      {field.items?.map((item, index) => (
        <span key={index} className="control-row">
          <FieldControl
            {...{ file, compact, disabled }}
            field={item}
            label={`${label} ${index + 1}`}
            asExpression
          />
          {!compact && !disabled && (
            <button
              className="icon-button"
              aria-label={`Remove ${label} ${index + 1}`}
              onClick={() => void edit([{ op: "remove", path: item.path }], { file })}
            >
              <X />
            </button>
          )}
        </span>
      ))}
    </span>
  );
}

const literalControls = {
  checkbox: Checkbox,
  integer: NumberInRange,
  number: NumberInRange,
  text: Expression,
  choice: Choice,
  vector: Vector,
  colour: Colour,
  names: Names,
  expression: Expression,
};

function controlFor({ field, asExpression }: FieldControlProps) {
  if (field.port.control === "names") {
    return Names;
  }
  if (field.items?.length) {
    return Items;
  }
  const isLiteral = field.form === "literal" || field.form === "unset" || field.port.literalOnly;
  return isLiteral && !asExpression ? literalControls[field.port.control] : Expression;
}

export function FieldControl(props: FieldControlProps) {
  const { field, file, setter = plainSetter(field) } = props;
  const readOnly = useReadOnly();
  const Control = controlFor(props);
  return (
    <Control
      {...props}
      label={props.label ?? field.port.title ?? field.port.name}
      disabled={props.disabled ?? readOnly}
      set={(value, origin) => edit(setter(value), { ...origin, file: file ?? origin?.file })}
    />
  );
}
