// Dragging a wire from a port, to a card or into empty space.
import type { Point } from "../../protocol/edits";
import { pathKey, samePath } from "../../store/things";
import { openPalette } from "../actions/palette";
import { placeBySelection, pointedAt, type Place } from "../actions/places";
import { rectOfElement, rectOfEntry, toCanvas } from "../actions/viewport";
import { accepts, endingsAt, feed, type Plug } from "../actions/wiring";
import { isBox, lineage, type Entry } from "../scene/things";
import { pick, showFeedback, shown } from "../state";
import type { Drag } from "./drag";

/** Returns what the palette needs to know to put a new card at the loose end of a wire. */
function looseEnd(plug: Plug): Partial<Place> | undefined {
  switch (plug.kind) {
    case "steps":
      return { from: plug.slot };
    case "state":
      return { transitionFrom: shown().scene.things.entries.get(pathKey(plug.state)) };
    case "output":
      return { reads: plug.source };
    case "input":
      return { feeds: plug.field };
    default:
      return undefined;
  }
}

/** A wire to a named card starts it. For anything else that has several ports, the author picks one. */
function connect(entry: Entry, plug: Plug, pointer: Point) {
  const choices = endingsAt(entry, plug);
  const starts = isBox(entry) && (plug.kind === "steps" || plug.kind === "link");
  const place = placeBySelection();
  if (starts || choices.length === 1) choices[0]?.run(place);
  else pick({ prompt: "Connect to", choices, place, anchor: pointer });
}

export function dragWire(plug: Plug, from: Point): Drag {
  const isData = plug.kind === "input" || plug.kind === "output";
  return (pointer) => {
    const at = toCanvas(pointer);
    const wire = plug.kind === "input" ? { from: at, to: from, isData } : { from, to: at, isData };
    const { over, isGround, field, fieldElement } = pointedAt(pointer);
    if (plug.kind === "output" && field && fieldElement && !field.port.literalOnly) {
      const isOwn = over && samePath(over.thing.path, plug.source.thing);
      const target = rectOfElement(fieldElement);
      if (!isOwn) return { feedback: { wire, target }, drop: () => feed(field, plug.source) };
    }
    const end = isGround ? undefined : lineage(over).find((entry) => accepts(entry, plug));
    if (end) {
      return {
        feedback: { wire, target: rectOfEntry(end) },
        drop: () => connect(end, plug, pointer),
      };
    }
    const fixed = isGround ? looseEnd(plug) : undefined;
    if (!fixed) return { feedback: { wire } };
    const drop = () => {
      openPalette({ ...fixed, at, over }, pointer);
      // The wire stays until the palette closes.
      showFeedback({ wire });
    };
    return { feedback: { wire }, drop };
  };
}
