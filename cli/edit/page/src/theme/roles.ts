import {
  Asterisk,
  Box,
  CircleDot,
  CircleHelp,
  CircleStop,
  History,
  Hourglass,
  Layers,
  Lock,
  LogOut,
  Play,
  Sigma,
  Split,
  SquareFunction,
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

const typeHues: [RegExp, string][] = [
  [/^bool$/, "red"],
  [/^int$/, "teal"],
  [/^(float|double)$/, "green"],
  [/^(string|text)$/, "pink"],
  [/^(vec\d|mat\d|quat|color)$/, "amber"],
  [/^(list|map)</, "violet"],
  [/./, "blue"],
];

/** The colour, for CSS, of a value's type wherever it is shown. */
export function typeColour(type = ""): string {
  return `var(--${typeHues.find(([pattern]) => pattern.test(type))?.[1] ?? "grey"})`;
}
