// Cut, copy and paste. The clipboard holds YAML, so it also works with a text editor.
import type { CopyReply, Slot } from "../../protocol/edits";
import { edit, inTurn } from "../../store/editing";
import { reportFailure } from "../../store/notices";
import { post } from "../../store/server";
import { activeFile, sourceOf } from "../../store/store";
import { isBox, lineage, type Entry } from "../scene/things";
import { shown, useCanvas } from "../state";
import { editPlaced } from "./arranging";
import {
  freePosition,
  parentForState,
  placeBySelection,
  slotAfter,
  slotIn,
  type Place,
} from "./places";
import { pathsOf, selectedWholes } from "./selection";

type Sort = "card" | "state" | "item" | "transition" | "step";

interface Copy {
  text: string;
  /** The page can't read YAML, so it only knows what a text holds if it made that text itself. */
  sort?: Sort;
}

let lastCopy: Copy | undefined;
/** A paste may be asked for before the server has answered the copy. */
let copying: Promise<Copy | undefined> | undefined;

function sortOf(entry: Entry): Sort {
  if (entry.kind === "state" || entry.kind === "item" || entry.kind === "transition")
    return entry.kind;
  return isBox(entry) ? "card" : "step";
}

function textOf(entries: Entry[]): Promise<Copy | undefined> {
  const [first] = entries;
  const open = activeFile();
  return inTurn(async () => {
    if (!open?.reading || !first) return undefined;
    const request = { ...sourceOf(open), text: open.reading.text, things: pathsOf(entries) };
    const reply = await post<CopyReply>("copy", request);
    if ("refused" in reply) throw new Error(reply.refused);
    return { text: reply.text, sort: sortOf(first) };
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

export function deleteSelection() {
  const { selectedCable } = useCanvas.getState();
  if (!selectedCable) return edit([{ op: "delete", things: pathsOf(selectedWholes()) }]);
  useCanvas.setState({ selectedCable: undefined });
  return edit([{ op: "unwireData", input: selectedCable.reader, source: selectedCable.wire.from }]);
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

function pasteAt({ text, sort }: Copy, place: Place) {
  const pasting = { op: "paste", text, graph: shown().scene.things.graph.path } as const;
  const to = slotFor(sort, place);
  if (to) return edit([{ ...pasting, to }], { select: true });
  if (sort !== "state") return editPlaced([{ ...pasting, at: freePosition(place.at) }]);
  const parent = parentForState(place);
  return editPlaced([{ ...pasting, to: slotIn(parent), at: freePosition(place.at, parent) }]);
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
