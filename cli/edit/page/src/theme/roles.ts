import {
  Asterisk,
  Box,
  Braces,
  Brackets,
  CircleDot,
  CircleHelp,
  CircleStop,
  Diamond,
  Hash,
  History,
  Hourglass,
  Layers,
  Lock,
  LogOut,
  Move3d,
  Palette,
  Play,
  Sigma,
  Split,
  SquareFunction,
  ToggleRight,
  Type,
  Variable,
  Zap,
  type LucideIcon,
} from "lucide-react";
import type { Role } from "../protocol/outline";

export interface Look {
  icon: LucideIcon;
  /** For CSS. */
  colour: string;
}

const looks: Record<Role, [LucideIcon, string]> = {
  entry: [Zap, "red"],
  control: [Split, "violet"],
  action: [Play, "blue"],
  wait: [Hourglass, "amber"],
  data: [Sigma, "green"],
  use: [Box, "pink"],
  function: [SquareFunction, "violet"],
  variable: [Variable, "teal"],
  constant: [Lock, "grey"],
  output: [LogOut, "orange"],
  state: [CircleDot, "blue"],
  final: [CircleStop, "grey"],
  history: [History, "amber"],
  layer: [Layers, "violet"],
  any: [Asterisk, "orange"],
  unknown: [CircleHelp, "grey"],
};

export function roleLook(role: Role): Look {
  const [icon, hue] = looks[role];
  return { icon, colour: `var(--${hue})` };
}

const typeLooks: [RegExp, LucideIcon, string][] = [
  [/^bool$/, ToggleRight, "red"],
  [/^int$/, Hash, "teal"],
  [/^(float|double)$/, Hash, "green"],
  [/^(string|text)$/, Type, "pink"],
  [/^(vec\d|mat\d|quat)$/, Move3d, "amber"],
  [/^color$/, Palette, "amber"],
  [/^list</, Brackets, "violet"],
  [/^map</, Braces, "violet"],
  [/./, Diamond, "blue"],
];

/** How a value's type is shown, wherever that is. */
export function typeLook(type = ""): Look {
  const [, icon = Diamond, hue = "grey"] = typeLooks.find(([pattern]) => pattern.test(type)) ?? [];
  return { icon, colour: `var(--${hue})` };
}

export function typeColour(type = ""): string {
  return typeLook(type).colour;
}
