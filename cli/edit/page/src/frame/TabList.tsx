import type { KeyboardEvent, ReactNode } from "react";

function moveByArrow(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=tab]")];
  const position = tabs.indexOf(event.target as HTMLElement);
  if (step !== undefined && position >= 0) {
    event.preventDefault();
    const next = tabs.at((position + step) % tabs.length);
    next?.focus();
    next?.click();
  }
}

/** A row of tabs, among which the arrow keys move. */
export function TabList(props: { label: string; className: string; children: ReactNode }) {
  return (
    <div
      role="tablist"
      aria-label={props.label}
      className={props.className}
      onKeyDown={moveByArrow}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {props.children}
    </div>
  );
}

export function keepInView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

interface TabProps {
  selected: boolean;
  onSelect: () => unknown;
  title?: string;
  children: ReactNode;
}

export function Tab({ selected, onSelect, title, children }: TabProps) {
  return (
    <button
      role="tab"
      ref={selected ? keepInView : undefined}
      aria-selected={selected}
      tabIndex={selected ? 0 : -1}
      title={title}
      onClick={onSelect}
    >
      {children}
    </button>
  );
}
