// Things that the author can ask for. Each is defined once, and shows in the list of commands, works
// by its keys, and can be put in a menu or on a button.

import type { LucideIcon } from "lucide-react";
import { useEffect } from "react";
import { create } from "zustand";
import { reportFailure } from "../store/notices";

export interface Command {
  title: string;
  icon?: LucideIcon;
  /**
   * Such as "Mod+Shift+Z", "Delete" or "F5". Mod is Ctrl, or Command on a Mac. Modifiers come in the
   * order Mod, Alt, Shift, and the rest is a KeyboardEvent's `key`, or "Space". The first is shown.
   */
  keys?: string[];
  /** Its keys also work while the author types in a field or in the source. */
  whileTyping?: boolean;
  enabled?: () => boolean;
  run: () => unknown;
}

export const useCommandList = create<Command[]>(() => []);

/** Offers commands while the component is mounted. The list must keep its identity between renders. */
export function useCommands(commands: Command[]): void {
  useEffect(() => {
    useCommandList.setState((list) => [...list, ...commands], true);
    return () => {
      useCommandList.setState((list) => list.filter((other) => !commands.includes(other)), true);
    };
  }, [commands]);
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

/** Runs a command, and tells the author if it fails later. */
export function runCommand(command: Command): void {
  Promise.resolve(command.run()).catch(reportFailure);
}

const onMac = navigator.userAgent.includes("Mac");

/** Returns a command's first keys as the author's keyboard spells them. */
export function keysOf(command: Command): string {
  return command.keys?.[0]?.replace("Mod+", onMac ? "⌘" : "Ctrl+") ?? "";
}

function spell(event: KeyboardEvent): string {
  // With Alt on a Mac, or in another script, a letter's key gives some other character.
  const letter = /^[ -~]$/.test(event.key) ? undefined : /^Key(.)$/.exec(event.code)?.[1];
  const key = letter ?? (event.key === " " ? "Space" : event.key);
  const modifiers = [
    (event.ctrlKey || event.metaKey) && "Mod",
    event.altKey && "Alt",
    // Which signs need Shift depends on the keyboard.
    event.shiftKey && /^[a-z]/i.test(key) && "Shift",
  ];
  return [...modifiers.filter(Boolean), key].join("+").toLowerCase();
}

export function isTyping(target: EventTarget | null): boolean {
  const fields = "input:not([type=checkbox], [type=range], [type=color]), textarea, .cm-editor";
  return target instanceof Element && target.closest(fields) !== null;
}

/** Runs the command of a key that no element has used. Of two, the later one to be offered wins. */
export function handleKey(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.defaultPrevented || event.isComposing || target.closest("dialog, [role=menu]")) {
    return;
  }
  const pressed = spell(event);
  const pressesControl = /^(enter|space|arrow\w+)$/.test(pressed);
  if (pressesControl && target.closest("button, select, input, summary, [role=separator]")) {
    return;
  }
  // A list of choices takes letters, to jump to one.
  if (/^(.|delete|backspace)$/.test(pressed) && target.closest("select")) {
    return;
  }
  const command = useCommandList
    .getState()
    .filter(({ keys }) => keys?.some((key) => key.toLowerCase() === pressed))
    .findLast((match) => (match.whileTyping || !isTyping(target)) && isEnabled(match));
  if (command) {
    event.preventDefault();
    runCommand(command);
  }
}
