// Everything that can be asked of the canvas by key, by menu or from the page's list of commands.
import {
  ArrowDown,
  ArrowRightToLine,
  ArrowUp,
  Cable,
  ChevronsDownUp,
  Circle,
  ClipboardPaste,
  Copy,
  CopyPlus,
  ExternalLink,
  Flag,
  Group,
  Layers,
  Maximize,
  Network,
  Pencil,
  Plus,
  Scissors,
  Search,
  Trash2,
  Ungroup,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { isEnabled, type Command } from "../commands/commands";
import type { MenuEntry } from "../commands/Menus";
import type { Edit, Point } from "../protocol/edits";
import { edit } from "../store/editing";
import { openFile } from "../store/files";
import { snapshot } from "../store/server";
import { activeFile } from "../store/store";
import { pathKey } from "../store/things";
import { roleLook } from "../theme/roles";
import { addLayer } from "./actions/adding";
import { editPlaced, fold, isFolded, layOutAll, unfoldAround } from "./actions/arranging";
import { copy, cut, deleteSelection, duplicate, pasteFromClipboard } from "./actions/clipboard";
import { openPalette } from "./actions/palette";
import { canHoldStates, freePosition, placeAt, placeBySelection, slotIn } from "./actions/places";
import { current, goTo, pathsOf, selectedWholes, selectEntries } from "./actions/selection";
import { fit, toWindow, zoomTo } from "./actions/viewport";
import { addTransition, allEndings, placeOf, plugOf, type Plug } from "./actions/wiring";
import { useMarks } from "./marks";
import { blockOf, cardOf, describe, isBox, isStep, lineage, type Entry } from "./scene/things";
import { canEdit, pick, shown, shownOutline, startEditing, useCanvas, type Choice } from "./state";

const isShown = () => useCanvas.getState().shown !== undefined;
const isEditable = () => isShown() && canEdit();
const canChange = () => isEditable() && selectedWholes().length > 0;
/** Text that is selected elsewhere on the page keeps its own Ctrl+C. */
const canCopy = () => !snapshot && selectedWholes().length > 0 && !getSelection()?.toString();

/** Returns a command for the thing that was selected last, if it has what `argumentOf` looks for. */
function onCurrent<Argument>(
  command: Omit<Command, "run" | "enabled"> & { inReadOnly?: boolean },
  argumentOf: (entry: Entry) => Argument | undefined | false,
  run: (argument: Argument) => unknown,
): Command {
  const find = () => {
    const entry = current();
    return entry && (command.inReadOnly ?? canEdit()) ? argumentOf(entry) : undefined;
  };
  return {
    ...command,
    enabled: () => Boolean(find()),
    run: () => {
      const argument = find();
      return argument && run(argument);
    },
  };
}

function pickEnding(plug: Plug) {
  const place = placeBySelection();
  const choices = allEndings(plug);
  pick({ prompt: "Connect to", choices, place, anchor: toWindow(place.at) });
}

function find() {
  const entries = [...shown().scene.things.entries.values()];
  const choices = entries.flatMap((entry): Choice[] => {
    if (entry.kind === "steps" || entry.kind === "items") return [];
    const show = () => {
      unfoldAround(entry);
      requestAnimationFrame(() => goTo(shown().scene.things.entries.get(entry.key)));
    };
    const look = roleLook(
      cardOf(entry)?.role ?? (entry.kind === "statement" ? "variable" : "control"),
    );
    return [{ ...look, label: describe(entry), detail: placeOf(entry), group: "", run: show }];
  });
  pick({ prompt: "Find in this graph", choices, place: placeBySelection() });
}

/** Returns the edit that moves the selected rows, cases or transitions one place up or down their list. */
function reordering(step: 1 | -1): Edit[] | undefined {
  const entries = selectedWholes().filter((entry) => typeof entry.thing.path.at(-1) === "number");
  const parent = entries[0]?.thing.path.slice(0, -1);
  const indexes = entries.map((entry) => Number(entry.thing.path.at(-1)));
  const neighbour = step > 0 ? Math.max(...indexes) + 1 : Math.min(...indexes) - 1;
  if (!parent || !shown().scene.things.entries.has(pathKey([...parent, neighbour])))
    return undefined;
  const to = { parent, index: step > 0 ? neighbour + 1 : neighbour };
  return [{ op: "move", things: pathsOf(entries), to }];
}

const editAndSelect = (edits: Edit[]) => edit(edits, { select: true });
const hasRole = (entry: Entry, ...roles: string[]) => roles.includes(cardOf(entry)?.role ?? "");
const targetOf = (entry: Entry) => {
  const path = entry.kind === "link" && entry.thing.target;
  return path ? shown().scene.things.entries.get(pathKey(path)) : undefined;
};

export function toggleBreakpoint(entry: Entry) {
  useMarks.getState().toggleBreakpoint?.(activeFile()?.file ?? "", entry.thing.path);
}

export function open(entry: Entry) {
  const address = cardOf(entry)?.opens;
  if (address) void openFile(address);
  else goTo(targetOf(entry));
}

export const canOpen = (entry: Entry) => Boolean(cardOf(entry)?.opens ?? targetOf(entry));

/** A card or state has a name to type, and a transition has conditions. */
export const canBeTyped = (entry: Entry) =>
  entry.kind === "transition" || (isBox(entry) && !hasRole(entry, "any"));

export const view = {
  add: {
    title: "Add…",
    icon: Plus,
    keys: ["A", "Space"],
    enabled: isEditable,
    run: () => openPalette(),
  },
  find: {
    title: "Find in the graph…",
    icon: Search,
    keys: ["Mod+F", "/"],
    enabled: isShown,
    run: find,
  },
  layOut: {
    title: "Lay out",
    icon: Network,
    keys: ["Shift+L"],
    enabled: () => isShown() && !shown().memory.isLayingOut,
    run: layOutAll,
  },
  fit: {
    title: "Zoom to fit",
    icon: Maximize,
    keys: ["F"],
    enabled: isShown,
    run: () => fit(shown().scene.rects.values()),
  },
  zoomIn: {
    title: "Zoom in",
    icon: ZoomIn,
    keys: ["+", "="],
    enabled: isShown,
    run: () => zoomTo((zoom) => zoom * 1.25),
  },
  zoomOut: {
    title: "Zoom out",
    icon: ZoomOut,
    keys: ["-"],
    enabled: isShown,
    run: () => zoomTo((zoom) => zoom / 1.25),
  },
  actualSize: { title: "Zoom to 100%", keys: ["0"], enabled: isShown, run: () => zoomTo(() => 1) },
  selectAll: {
    title: "Select all",
    keys: ["Mod+A"],
    enabled: isShown,
    run: () =>
      selectEntries([...shown().scene.things.entries.values()].filter((entry) => !entry.parent)),
  },
} satisfies Record<string, Command>;

const paste: Command = {
  title: "Paste",
  icon: ClipboardPaste,
  keys: ["Mod+V"],
  enabled: isEditable,
  run: () => pasteFromClipboard(),
};

const clipboard: Command[] = [
  {
    title: "Cut",
    icon: Scissors,
    keys: ["Mod+X"],
    enabled: () => canChange() && canCopy(),
    run: cut,
  },
  { title: "Copy", icon: Copy, keys: ["Mod+C"], enabled: canCopy, run: copy },
  paste,
  { title: "Duplicate", icon: CopyPlus, keys: ["Mod+D"], enabled: canChange, run: duplicate },
  {
    title: "Delete",
    icon: Trash2,
    keys: ["Delete", "Backspace"],
    enabled: canChange,
    run: deleteSelection,
  },
];

const allows = (feature: string) => shownOutline()?.system?.features[feature] !== false;

const building: Command[] = [
  onCurrent({ title: "Connect to…", icon: Cable, keys: ["C"] }, plugOf, pickEnding),
  onCurrent(
    { title: "Add a case", icon: Plus, keys: ["Shift+A"] },
    (entry) => lineage(entry).flatMap((outer) => cardOf(outer)?.lists ?? [])[0],
    (list) => edit([{ op: "addItem", to: { parent: list.path } }], { select: true }),
  ),
  onCurrent(
    { title: "Add a reaction", icon: Plus },
    (entry) => hasRole(entry, "state", "layer") && entry,
    (state) => addTransition(state),
  ),
  onCurrent(
    { title: "Add a state inside", icon: Plus },
    (entry) =>
      canHoldStates(entry) && (hasRole(entry, "layer") || allows("hierarchical_states")) && entry,
    (parent) => editPlaced([{ op: "addState", to: slotIn(parent) }]),
  ),
  onCurrent(
    { title: "Add a layer inside", icon: Layers },
    (entry) => hasRole(entry, "state") && allows("parallel_layers") && entry,
    addLayer,
  ),
];

const changing: Command[] = [
  onCurrent(
    { title: "Open", icon: ExternalLink, keys: ["O"], inReadOnly: true },
    (entry) => canOpen(entry) && entry,
    open,
  ),
  onCurrent(
    { title: "Rename the card", icon: Pencil, keys: ["F2"] },
    (entry) => entry.kind !== "transition" && canBeTyped(entry) && entry.thing.path,
    startEditing,
  ),
  onCurrent(
    { title: "Edit the conditions", icon: Pencil, keys: ["F2"] },
    (entry) => entry.kind === "transition" && entry.thing.path,
    startEditing,
  ),
  onCurrent(
    { title: "Begin in this state", icon: Flag },
    (entry) =>
      entry.kind === "state" && hasRole(entry, "state", "final") && !entry.thing.initial && entry,
    (state) => edit([{ op: "setInitial", state: state.thing.path }]),
  ),
  onCurrent(
    { title: "Turn into a reaction", icon: ArrowRightToLine },
    (entry) => entry.kind === "transition" && entry.thing.targets.length > 0 && entry.thing.path,
    (transition) => edit([{ op: "setTarget", transition }]),
  ),
  onCurrent(
    { title: "Move up", icon: ArrowUp, keys: ["Alt+ArrowUp"] },
    () => reordering(-1),
    editAndSelect,
  ),
  onCurrent(
    { title: "Move down", icon: ArrowDown, keys: ["Alt+ArrowDown"] },
    () => reordering(1),
    editAndSelect,
  ),
  onCurrent(
    { title: "Move into…", icon: Group, keys: ["M"] },
    (entry) => isStep(entry) || hasRole(entry, "state", "final", "history"),
    pickParent,
  ),
  onCurrent({ title: "Make a card of it", icon: Ungroup, keys: ["E"] }, isStep, () => {
    const at = freePosition(placeBySelection().at);
    return editPlaced([{ op: "extract", steps: pathsOf(selectedWholes().filter(isStep)), at }]);
  }),
  onCurrent(
    { title: "Put in place of its wire", icon: Group, keys: ["I"] },
    (entry) => {
      const card = targetOf(entry) ?? entry;
      const ways = shown().scene.cables.filter(
        ({ wire }) => wire.kind === "flow" && pathKey(wire.to) === card.key,
      );
      return isBox(card) && ways.length === 1 && card.thing.path;
    },
    (node) => edit([{ op: "inline", node }], { select: true }),
  ),
  onCurrent(
    { title: "Fold or unfold", icon: ChevronsDownUp, keys: ["Z"], inReadOnly: true },
    (entry) => cardOf(entry) && entry,
    (entry) => fold(selectedWholes().filter(cardOf), !isFolded(entry)),
  ),
  onCurrent(
    { title: "Set or clear a breakpoint", icon: Circle, keys: ["F9"], inReadOnly: true },
    (entry) => useMarks.getState().toggleBreakpoint && entry.kind !== "steps" && entry,
    toggleBreakpoint,
  ),
];

/** Nests the selected steps or states without a pointer. */
function pickParent() {
  const moved = selectedWholes();
  const areSteps = moved.every(isStep);
  const moveTo = (parent?: Entry) => () =>
    editPlaced([{ op: "move", things: pathsOf(moved), to: slotIn(parent) }]);
  const choices = [...shown().scene.things.entries.values()]
    .filter((entry) => (areSteps ? entry.kind === "steps" : canHoldStates(entry)))
    .filter((entry) => !lineage(entry).some((outer) => moved.includes(outer)))
    .map((entry): Choice => {
      const label =
        areSteps && entry.parent
          ? `${describe(entry.parent)}: ${describe(entry)}`
          : describe(entry);
      return {
        ...roleLook(areSteps ? "control" : "state"),
        label,
        detail: placeOf(entry),
        group: "",
        run: moveTo(entry),
      };
    });
  if (!areSteps && moved.every((entry) => !hasRole(lineage(entry).at(-1) ?? entry, "layer"))) {
    choices.unshift({ ...roleLook("layer"), label: "The graph itself", group: "", run: moveTo() });
  }
  pick({ prompt: "Move into", choices, place: placeBySelection() });
}

const anyTransition: Command = {
  title: "Add a transition from any state…",
  icon: Cable,
  enabled: () =>
    isEditable() && shown().scene.things.graph.states.some(({ role }) => role === "state"),
  run: () => pickEnding({ kind: "any", layer: slotIn(undefined).parent }),
};

export const commands = [
  ...Object.values(view),
  ...clipboard,
  ...building,
  ...changing,
  anyTransition,
];

/** Returns a command for each list of steps that a thing has, since the empty ones may not be drawn. */
function stepAdders(entry: Entry | undefined): Command[] {
  return (blockOf(entry)?.triggers ?? []).map(({ name, path }) => ({
    title: `Add a step to ${name}…`,
    icon: Plus,
    enabled: isEditable,
    run: () => openPalette({ ...placeBySelection(), gap: { parent: path } }),
  }));
}

/** `pointer` is where the right button was pressed, unless the keyboard opened the menu. */
export function menuEntries(pointer: Point | undefined): MenuEntry[] {
  const place = pointer ? placeAt(pointer) : placeBySelection();
  const add = { ...view.add, run: () => openPalette(place, pointer) };
  const pasteHere = { ...paste, run: () => pasteFromClipboard(place) };
  const groups = current()
    ? [
        [add, ...stepAdders(current()), ...building],
        changing,
        clipboard.map((each) => (each === paste ? pasteHere : each)),
      ]
    : [
        [add, anyTransition, pasteHere],
        [view.selectAll, view.find],
        [view.layOut, view.fit],
      ];
  return groups
    .map((group) => group.filter(isEnabled))
    .filter((group) => group.length > 0)
    .flatMap((group, index): MenuEntry[] => (index > 0 ? ["separator", ...group] : group));
}
