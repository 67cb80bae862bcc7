// Buttons and menus that run commands.

import * as Context from "@radix-ui/react-context-menu";
import * as Dropdown from "@radix-ui/react-dropdown-menu";
import type { ReactElement } from "react";
import { isEnabled, keysOf, runCommand, type Command } from "./commands";

/** A command, or a line between groups of them. */
export type MenuEntry = Command | "separator";

/** A button with only an icon. It asks whether the command is enabled each time that it renders. */
export function CommandButton({ command, pressed }: { command: Command; pressed?: boolean }) {
  const keys = keysOf(command);
  return (
    <button
      className="icon-button"
      aria-label={command.title}
      aria-pressed={pressed}
      title={keys ? `${command.title} (${keys})` : command.title}
      disabled={!isEnabled(command)}
      onClick={() => runCommand(command)}
    >
      {command.icon && <command.icon />}
    </button>
  );
}

export function CommandLabel({ command }: { command: Command }) {
  return (
    <>
      {command.icon ? <command.icon className="muted" /> : <svg className="lucide" />}
      <span className="ellipsis">{command.title}</span>
      <kbd>{keysOf(command)}</kbd>
    </>
  );
}

interface MenuProps {
  /** It is called when the menu opens. */
  entries: () => MenuEntry[];
  /** The one element that opens the menu. */
  children: ReactElement;
}

let chosen: Command | undefined;

/** A menu gives the focus back as it closes, so a command that moves it must run after that. */
function runChosen() {
  const command = chosen;
  chosen = undefined;
  queueMicrotask(() => command && runCommand(command));
}

function Entries({
  entries,
  parts,
}: {
  entries: () => MenuEntry[];
  parts: typeof Dropdown | typeof Context;
}) {
  return entries().map((entry, index) =>
    entry === "separator" ? (
      <parts.Separator key={index} className="menu-separator" />
    ) : (
      <parts.Item
        key={index}
        className="menu-item"
        disabled={!isEnabled(entry)}
        onSelect={() => (chosen = entry)}
      >
        <CommandLabel command={entry} />
      </parts.Item>
    ),
  );
}

/** A menu that a click opens. */
export function Menu({ entries, children }: MenuProps) {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="menu"
          onCloseAutoFocus={runChosen}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <Entries entries={entries} parts={Dropdown} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

/** A menu that a right click opens. */
export function ContextMenu({ entries, children }: MenuProps) {
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className="menu" onCloseAutoFocus={runChosen} collisionPadding={8}>
          <Entries entries={entries} parts={Context} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}
