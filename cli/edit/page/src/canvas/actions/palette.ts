// What can be added at a place: the system's nodes, states, and the uses of what is declared.
import type { NewStep, Values } from "../../protocol/edits";
import type { Declaration, PaletteEntry, Role } from "../../protocol/outline";
import { pathKey } from "../../store/things";
import { roleLook } from "../../theme/roles";
import { pick, shown, shownOutline, type Choice } from "../state";
import { addLayer, addNode, addOutput, addState, addStep, inputFor, paletteEntry } from "./adding";
import { moveTo } from "./arranging";
import { freePosition, placeBySelection, type Place } from "./places";
import { toWindow } from "./viewport";
import { feed } from "./wiring";

const graph = () => shown().scene.things.graph;

function choice(
  role: Role,
  group: string,
  label: string,
  run: Choice["run"],
  doc?: string,
): Choice {
  return { ...roleLook(role), group, label, run, doc };
}

function stateChoices(): Choice[] {
  const state = (role: Role, label: string, doc?: string, values?: Values) =>
    choice(role, "States", label, (place) => addState(place, values), doc);
  const behaviours = shownOutline()?.palette.filter((entry) => entry.behaviour) ?? [];
  return [
    state("state", "State", "Runs steps when it is entered, on each tick and when it is left."),
    state("final", "Final state", "Being here completes its parent.", { final: true }),
    ...behaviours.map(({ type, title, doc }) => state("state", title ?? type, doc, { type })),
  ];
}

/** A way to get, set, send or call something that is declared. */
type Use = Choice & { as: "step" | "value" | "entry" };

export function usesOf(declaration: Declaration): Use[] {
  const { what, name, doc, path } = declaration;
  const group = what === "event" ? "Events" : what === "function" ? "Functions" : "Variables";
  const node = (as: Use["as"], verb: string, type: string, values: Values): Use[] => {
    const entry = paletteEntry(type);
    const run = (place: Place) => entry && addNode(entry, place, values);
    return entry ? [{ ...choice(entry.role, group, `${verb} ${name}`, run, doc), as }] : [];
  };
  const step = (verb: string, added: NewStep): Use[] => {
    const use = choice("variable", group, `${verb} ${name}`, (place) => addStep(added, place), doc);
    return graph().topology === "dataflow" ? [] : [{ ...use, as: "step" }];
  };
  const get = (type: string, values: Values): Use[] => {
    if (!shown().scene.tree.branches.has(pathKey(path))) return node("value", "Get", type, values);
    // In a dataflow graph it has a card already, which is fetched.
    const fetch = ({ feeds, at }: Place) =>
      feeds ? feed(feeds, { thing: path }) : moveTo(new Map([[pathKey(path), freePosition(at)]]));
    return [{ ...choice("variable", group, `Get ${name}`, fetch, doc), as: "value" }];
  };

  switch (what) {
    case "variable":
      return [
        ...step("Set", { kind: "assign", variable: name }),
        ...get("GetVariable", { Variable: name }),
      ];
    case "constant":
    case "input":
      return get("Expression", { Value: name });
    case "event":
      return [
        ...node("entry", "On", "OnEvent", { Event: name }),
        ...node("step", "Send", "SendEvent", { Event: name }),
        ...node("step", "Wait for", "WaitEvent", { Event: name }),
      ];
    case "function":
      return [
        ...step("Call", { kind: "call", function: name }),
        ...(declaration.type
          ? node("value", "Get", "Expression", { Value: expressionFor(declaration) })
          : []),
      ];
    default:
      return [];
  }
}

/** Returns a name, or a call in which the inputs' names stand for what the author must fill in. */
export function expressionFor({ what, name, members }: Declaration): string {
  if (what !== "function") return name;
  const inputs = members.filter((member) => member.what === "input");
  return `${name}(${inputs.map((input) => input.value?.value ?? input.name).join(", ")})`;
}

export function declarations(): Declaration[] {
  return [...graph().declarations, ...(shownOutline()?.declarations ?? [])];
}

function fits(entry: PaletteEntry, place: Place): boolean {
  if (entry.behaviour) return false;
  if (place.gap ?? place.from) return Boolean(entry.step);
  if (place.feeds) return !entry.step && entry.role !== "entry" && entry.outputs.length > 0;
  return !place.reads || inputFor(entry, place.reads.type) !== undefined;
}

function choicesAt(place: Place): Choice[] {
  if (place.transitionFrom) return stateChoices();
  const { topology } = graph();
  const wantsStep = Boolean(place.gap ?? place.from);
  const isOpen = !wantsStep && !place.feeds && !place.reads;
  const choices: Choice[] = [];
  if (topology === "state_machine" && isOpen) {
    choices.push(...stateChoices());
    const doc = "A tree of states that is active at the same time as the others.";
    if (shownOutline()?.system?.features.parallel_layers !== false) {
      choices.push(choice("layer", "States", "Layer", () => addLayer(undefined), doc));
    }
  }
  if (topology === "dataflow" && !place.feeds) {
    choices.push(choice("output", "Graph", "Output", addOutput, "A value that the game reads."));
  }
  for (const entry of shownOutline()?.palette.filter((each) => fits(each, place)) ?? []) {
    const run = (where: Place) => addNode(entry, where);
    choices.push(choice(entry.role, entry.category, entry.title ?? entry.type, run, entry.doc));
  }
  if (wantsStep) {
    const doc = "Names a value for the rest of this list of steps.";
    choices.push(choice("variable", "Variables", "Let", (at) => addStep({ kind: "let" }, at), doc));
  }
  const uses = place.reads ? [] : declarations().flatMap(usesOf);
  return [...choices, ...uses.filter(({ as }) => isOpen || as === (wantsStep ? "step" : "value"))];
}

export function openPalette(place = placeBySelection(), anchor = toWindow(place.at)) {
  const prompt = place.gap ? "Add a step" : "Add to the graph";
  pick({ prompt, choices: choicesAt(place), place, anchor, draggable: !place.transitionFrom });
}
