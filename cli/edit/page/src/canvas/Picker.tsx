// A searchable list over the canvas: the palette, the search, and the ends that a wire could have.
import clsx from "clsx";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useMemo, useState, type CSSProperties, type DragEvent } from "react";
import { focusCanvas } from "./actions/selection";
import { choiceType } from "./gestures/dropping";
import { clamp } from "./scene/geometry";
import { pick, shown, type Choice, type Picking } from "./state";

const size = { width: 320, height: 400 };
const mostShown = 150;

/** Returns how well a choice fits what was typed. Lower is better, and Infinity doesn't fit at all. */
function rankOf({ label, group, detail = "", doc = "" }: Choice, query: string): number {
  const name = label.toLowerCase();
  const hasWords = (text: string) =>
    query.split(/\s+/).every((word) => text.toLowerCase().includes(word));
  const tests = [
    name === query,
    name.startsWith(query),
    hasWords(label),
    hasWords(`${label} ${group} ${detail}`),
    hasWords(`${label} ${doc}`),
  ];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

/** Returns the indexes of the choices to show, under their headings, or in one ranked list. */
function groupsOf(choices: Choice[], query: string): [string, number[]][] {
  if (query !== "") {
    const ranked = choices.map((choice, index) => ({ index, rank: rankOf(choice, query) }));
    const fitting = ranked.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank);
    return [["", fitting.slice(0, mostShown).map(({ index }) => index)]];
  }
  const groups = new Map<string, number[]>();
  choices.forEach(({ group }, index) => {
    const members = groups.get(group) ?? [];
    if (members.length < mostShown) groups.set(group, [...members, index]);
  });
  return [...groups];
}

function positionOf({ anchor }: Picking): CSSProperties {
  const canvas = shown().element.getBoundingClientRect();
  const left = anchor ? anchor.x - canvas.x : 10;
  const top = anchor ? anchor.y - canvas.y - 18 : 50;
  return {
    width: size.width,
    maxHeight: Math.min(size.height, canvas.height - 16),
    left: clamp(left, 8, canvas.width - size.width - 8),
    top: clamp(top, 8, canvas.height - size.height - 8),
  };
}

function close() {
  pick(undefined);
  focusCanvas();
}

export function Picker({ picking }: { picking: Picking }) {
  const { prompt, choices, place, draggable } = picking;
  const [query, setQuery] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const [isDragging, setIsDragging] = useState(false);
  const groups = useMemo(() => groupsOf(choices, query.trim().toLowerCase()), [choices, query]);
  const doc = highlighted === "" ? undefined : choices[Number(highlighted)]?.doc;

  const startDrag = (event: DragEvent, index: number) => {
    event.dataTransfer.setData(choiceType, String(index));
    // A browser gives up a drag whose element is hidden before the drag has got under way.
    setTimeout(() => setIsDragging(true));
  };
  const itemOf = (index: number, choice = choices[index]) =>
    choice && (
      <Command.Item
        key={index}
        className="menu-item"
        value={String(index)}
        draggable={draggable}
        onDragStart={(event) => startDrag(event, index)}
        onDragEnd={() => setIsDragging(false)}
        onSelect={() => {
          close();
          choice.run(place);
        }}
      >
        <choice.icon color={choice.colour} />
        <span className="ellipsis">{choice.label}</span>
        <kbd className="ellipsis">{choice.detail ?? (query && choice.group)}</kbd>
      </Command.Item>
    );

  return (
    <Command
      className={clsx("picker canvas-overlay", { dragging: isDragging })}
      style={positionOf(picking)}
      label={prompt}
      shouldFilter={false}
      value={highlighted}
      onValueChange={setHighlighted}
      onKeyDown={(event) => event.key === "Escape" && close()}
      onBlur={(event) =>
        !isDragging && !event.currentTarget.contains(event.relatedTarget) && pick(undefined)
      }
    >
      <div className="picker-search">
        <Search />
        <Command.Input
          autoFocus
          placeholder={`${prompt}…`}
          value={query}
          onValueChange={setQuery}
        />
      </div>
      <Command.List>
        <Command.Empty className="hint">Nothing matches.</Command.Empty>
        {groups.map(([group, indexes]) => (
          <Command.Group key={group} heading={group && <span className="heading">{group}</span>}>
            {indexes.map((index) => itemOf(index))}
          </Command.Group>
        ))}
      </Command.List>
      {doc && <p className="picker-doc">{doc}</p>}
    </Command>
  );
}
