// Cut, copy and paste. The clipboard holds YAML, so it also works with a text editor.
import type { CopyReply, EditReply, Slot } from "../../protocol/edits";
import { edit, inTurn } from "../../store/editing";
import { notify, reportFailure } from "../../store/notices";
import { post } from "../../store/server";
import { activeFile, sourceOf } from "../../store/store";
import { pathKey } from "../../store/things";
import type { Cable } from "../scene/cables";
import { boundsOf, type Size } from "../scene/geometry";
import { isBox, isStep, lineage, type Entry } from "../scene/things";
import { canEdit, shown, useCanvas } from "../state";
import { editPlaced, placing } from "./arranging";
import {
  freePosition,
  parentForState,
  placeBySelection,
  slotAfter,
  slotIn,
  type Place,
} from "./places";
import { current, pathsOf, selectedWholes, selectEntries } from "./selection";

type Sort = "card" | "state" | "item" | "transition" | "step";

interface Copy {
  text: string;
  /** The page can't read YAML, so it only knows what a text holds if it made that text itself. */
  sort?: Sort;
  size?: Size;
}

let lastCopy: Copy | undefined;
/** A paste may be asked for before the server has answered the copy. */
let copying: Promise<Copy | undefined> | undefined;

function sortOf(entry: Entry): Sort {
  if (entry.kind === "state" || entry.kind === "item" || entry.kind === "transition")
    return entry.kind;
  return isBox(entry) ? "card" : "step";
}

async function ask(route: string, request: object): Promise<string> {
  const reply = await post<CopyReply | EditReply>(route, request);
  if ("refused" in reply) throw new Error(reply.refused);
  return reply.text;
}

function textOf(entries: Entry[]): Promise<Copy | undefined> {
  const [first] = entries;
  const open = activeFile();
  const size = boundsOf(entries.flatMap(({ key }) => shown().scene.rects.get(key) ?? []));
  // The copy should keep the cards as they lie, even if the file has no positions for them.
  const edits = entries.some(isBox) && canEdit() ? placing() : [];
  return inTurn(async () => {
    if (!open?.reading || !first) return undefined;
    const source = { ...sourceOf(open), text: open.reading.text };
    if (edits.length > 0) source.text = await ask("edit", { ...source, edits });
    const text = await ask("copy", { ...source, things: pathsOf(entries) });
    return { text, sort: sortOf(first), size: isBox(first) ? size : undefined };
  });
}

/** Gives whether the selection is now on the clipboard. */
export async function copy(): Promise<boolean> {
  copying = textOf(selectedWholes());
  try {
    lastCopy = await copying;
    if (lastCopy) await navigator.clipboard.writeText(lastCopy.text);
    return lastCopy !== undefined;
  } catch (failure) {
    reportFailure(failure);
    return false;
  } finally {
    copying = undefined;
  }
}

export async function cut() {
  const things = pathsOf(selectedWholes());
  const { file, reading } = activeFile() ?? {};
  if (await copy()) await edit([{ op: "delete", things }], { file, seen: reading });
}

async function unwire({ reader, wire }: Cable) {
  const field = shown().scene.things.fields.get(pathKey(reader))?.field;
  if (field?.form !== "reference" && !field?.items) {
    notify("This wire is one name in an expression. Edit that to take it away.");
    return;
  }
  useCanvas.setState({ selectedCable: undefined });
  await edit([{ op: "unwireData", input: reader, source: wire.from }]);
}

export async function deleteSelection(): Promise<void> {
  const { selectedCable } = useCanvas.getState();
  if (selectedCable) return unwire(selectedCable);
  // The keyboard keeps its place in a card: the list that has lost a row is selected.
  const entries = selectedWholes();
  const list = entries.every(isStep) ? entries[0]?.parent : undefined;
  const isDone = await edit([{ op: "delete", things: pathsOf(entries) }]);
  const left = isDone && useCanvas.getState().shown?.scene.things.entries.get(list?.key ?? "");
  if (left && !current()) selectEntries([left]);
}

function slotFor(sort: Sort | undefined, place: Place): Slot | undefined {
  const around = lineage(place.over);
  const peer = around.find((entry) => entry.kind === sort);
  if (sort === "item") {
    const list = around.flatMap((entry) => (entry.kind === "card" ? entry.thing.lists : []))[0];
    return peer ? slotAfter(peer) : list && { parent: list.path };
  }
  if (sort === "transition") {
    const state = around.find((entry) => entry.kind === "state");
    return peer ? slotAfter(peer) : state && { parent: [...state.thing.path, "transitions"] };
  }
  const isUnknownInCard = sort === undefined && place.over && !isBox(place.over);
  return sort === "step" || isUnknownInCard ? place.gap : undefined;
}

function pasteAt({ text, sort, size }: Copy, place: Place) {
  const pasting = { op: "paste", text, graph: shown().scene.things.graph.path } as const;
  const to = slotFor(sort, place);
  if (to) return edit([{ ...pasting, to }], { select: true });
  if (sort !== "state")
    return editPlaced([{ ...pasting, at: freePosition(place.at, undefined, size) }]);
  const parent = parentForState(place);
  return editPlaced([{ ...pasting, to: slotIn(parent), at: freePosition(place.at, parent, size) }]);
}

export async function paste(clipboard: string, place = placeBySelection()) {
  // The clipboard may have changed the line endings.
  const isOwn = lastCopy?.text.replaceAll("\r", "") === clipboard.replaceAll("\r", "");
  const pasted = (await copying) ?? (isOwn ? lastCopy : { text: clipboard });
  if (pasted?.text.trim()) await pasteAt(pasted, place);
}

export function pasteFromClipboard(place?: Place) {
  navigator.clipboard
    .readText()
    .then((text) => paste(text, place))
    .catch(reportFailure);
}

export async function duplicate() {
  const entries = selectedWholes();
  const place = placeBySelection();
  const copied = await textOf(entries);
  // A state's twin goes beside it, even if it could hold one.
  const over = copied?.sort === "state" ? entries[0]?.parent : place.over;
  if (copied) await pasteAt(copied, { ...place, over });
}
