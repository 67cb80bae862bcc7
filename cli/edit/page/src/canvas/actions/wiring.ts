// Making wires and transitions, whether their far end was dragged to or picked from a list.
import type { DataSource, Edit, Slot } from "../../protocol/edits";
import type { Field, Path } from "../../protocol/outline";
import { edit } from "../../store/editing";
import { samePath } from "../../store/things";
import { roleLook } from "../../theme/roles";
import { cardOf, isBox, isStep, lineage, type Entry } from "../scene/things";
import { shown, startEditing, type Choice } from "../state";
import { mainListOf, slotAfter, slotIn } from "./places";

/** Where a wire starts. An input is the odd one, since its wire is dragged backward. */
export type Plug =
  | { kind: "steps"; slot: Slot }
  | { kind: "link"; step: Path }
  | { kind: "state"; state: Path }
  | { kind: "any"; layer: Path }
  | { kind: "transition"; transition: Path }
  | { kind: "output"; source: DataSource & { type?: string } }
  | { kind: "input"; field: Field };

/** Opens the new transition's conditions, since one without any is rarely what is meant. */
async function addOpened(adding: Edit, joinsLast = false) {
  const made = (await edit([adding], { select: true, joinsLast }))?.at(-1);
  if (made) startEditing(made);
}

/** Without `to`, it is a reaction. */
export function addTransition(from: Entry, to?: Path, joinsLast = false) {
  const any = cardOf(from)?.role === "any";
  const source = any ? slotIn(from.parent).parent : from.thing.path;
  return addOpened({ op: "addTransition", from: source, to, any }, joinsLast);
}

export function feed(field: Field, { thing, output }: DataSource) {
  const add = field.port.multi && field.form !== "unset" && field.form !== "literal";
  return edit([{ op: "wireData", input: field.path, source: { thing, output }, add }]);
}

/** Whether a wire from the plug can end at this card, inline node or state. */
export function accepts(entry: Entry, plug: Plug): boolean {
  const card = cardOf(entry);
  if (card?.id === undefined) return false;
  switch (plug.kind) {
    case "steps":
    case "link":
      return entry.kind === "card" && card.pins.length > 0;
    case "input":
      return card.outputs.length > 0;
    case "output":
      return (
        isBox(entry) && !samePath(card.path, plug.source.thing) && openInputs(entry).length > 0
      );
    default:
      return entry.kind === "state" && card.role !== "any" && card.role !== "layer";
  }
}

function openInputs(entry: Entry): Field[] {
  return cardOf(entry)?.fields.filter((field) => !field.port.literalOnly) ?? [];
}

/** Returns each way in which a wire from the plug can end at a thing: its pins, ports or itself. */
export function endingsAt(entry: Entry, plug: Plug): Choice[] {
  const card = cardOf(entry);
  if (!card || !accepts(entry, plug)) return [];
  const to = card.path;
  const ending = (port: string | undefined, run: () => unknown): Choice => ({
    ...roleLook(card.role),
    label: port ? `${card.id}.${port}` : (card.id ?? ""),
    detail: entry.kind === "state" ? placeOf(entry) : card.type,
    group: "",
    run,
  });
  const pins = card.pins.map((pin, index) => (index === 0 && isBox(entry) ? undefined : pin));
  switch (plug.kind) {
    case "steps":
      return pins.map((pin) => ending(pin, () => edit([{ op: "wire", from: plug.slot, to, pin }])));
    case "link":
      return pins.map((pin) =>
        ending(pin, () => edit([{ op: "rewire", step: plug.step, to, pin }])),
      );
    case "state":
      return [ending(undefined, () => addOpened({ op: "addTransition", from: plug.state, to }))];
    case "any":
      return [
        ending(undefined, () =>
          addOpened({ op: "addTransition", from: plug.layer, to, any: true }),
        ),
      ];
    case "transition":
      return [
        ending(undefined, () => edit([{ op: "setTarget", transition: plug.transition, to }])),
      ];
    case "input":
      return card.outputs.map(({ name }) => {
        const output = card.outputs.length > 1 ? name : undefined;
        return ending(output, () => feed(plug.field, { thing: to, output }));
      });
    case "output":
      return openInputs(entry).map((field) =>
        ending(field.port.name, () => feed(field, plug.source)),
      );
  }
}

/** Returns the names of the cards or states around a thing, like Move/Ground. */
export function placeOf(entry: Entry): string {
  const around = lineage(entry.parent).filter(isBox).reverse();
  return around.map((outer) => cardOf(outer)?.id).join("/");
}

export function allEndings(plug: Plug): Choice[] {
  const entries = [...shown().scene.things.entries.values()];
  const cardsFirst = entries.sort((a, b) => Number(isBox(b)) - Number(isBox(a)));
  return cardsFirst.flatMap((entry) => endingsAt(entry, plug));
}

/** Returns the plug from which a thing as a whole is wired. */
export function plugOf(entry: Entry | undefined): Plug | undefined {
  if (!entry) return undefined;
  const { path } = entry.thing;
  if (entry.kind === "link") return { kind: "link", step: path };
  if (entry.kind === "transition") return { kind: "transition", transition: path };
  if (entry.kind === "state") {
    const { role } = entry.thing;
    if (role === "history") return { kind: "transition", transition: path };
    if (role === "any") return { kind: "any", layer: slotIn(entry.parent).parent };
    return role === "layer" ? { kind: "any", layer: path } : { kind: "state", state: path };
  }
  if (isStep(entry)) return { kind: "steps", slot: slotAfter(entry) };
  const list = mainListOf(entry);
  if (list) return { kind: "steps", slot: { parent: list } };
  const [output] = cardOf(entry)?.outputs ?? [];
  return output && { kind: "output", source: { thing: path, type: output.type } };
}
