// From what a person has clicked and typed to the steps of a scenario. Each step is written in its
// shortest form, since a run can be saved as a scenario that people will read.

import type { Frame, Slot, Value, Values, Wait } from "../protocol/play";
import { give } from "./session";
import { currentRun } from "./store";

/** What has been typed, by the name of its slot. */
export type Typed = Record<string, string>;

export function valueOf(slot: Slot, text: string): Value {
  return slot.control === "literal" ? { $yaml: text } : text;
}

/** A slot that is left empty has its default. */
export function valuesOf(slots: Slot[], typed: Typed): Values {
  return Object.fromEntries(
    slots.flatMap((slot) => {
      const text = typed[slot.name];
      return text ? [[slot.name, valueOf(slot, text)]] : [];
    }),
  );
}

const firstInstance = 1;

export function isFirst({ watched }: Frame): boolean {
  return watched.id === firstInstance;
}

/** The `at` of a step for the watched instance. */
export function aimAt(frame: Frame): { at?: string } {
  return isFirst(frame) ? {} : { at: frame.watched.label };
}

function hasOthers(wait: Wait, counts: (other: Wait) => boolean): boolean {
  const waits = currentRun()?.frame.waits ?? [];
  return waits.some((other) => other.who === wait.who && other.key !== wait.key && counts(other));
}

export function answer(
  wait: Wait,
  { label, trigger, typed = {} }: { label: string; trigger?: string; typed?: Typed },
): Promise<void> {
  const outputs = valuesOf(wait.type.outputs, typed);
  const resume = {
    ...(hasOthers(wait, () => true) && { node: wait.node }),
    ...(trigger !== undefined && { trigger }),
    ...(Object.keys(outputs).length > 0 && { outputs }),
  };
  return give({ at: wait.who, resume: Object.keys(resume).length > 0 ? resume : null }, label);
}

export function choose(wait: Wait, index: number): Promise<void> {
  const { id = "", label = "" } = wait.options[index] ?? {};
  const option = id || String(index + 1);
  const isAlone = !hasOthers(wait, ({ options }) => options.length > 0);
  return give({ at: wait.who, choose: isAlone ? option : { node: wait.node, option } }, label);
}

export function sendEvent(frame: Frame, event: string, values: Values, toAll: boolean) {
  const sent = Object.keys(values).length > 0 ? { event, values } : event;
  return toAll
    ? give({ broadcast: sent }, `Broadcast ${event}`)
    : give({ ...aimAt(frame), send: sent }, `Send ${event}`);
}
