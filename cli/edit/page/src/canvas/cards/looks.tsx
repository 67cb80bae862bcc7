// The icon and colour of a card or row.
import { ListChecks, MessageSquareText, Repeat, Rows3, type LucideIcon } from "lucide-react";
import type { CSSProperties } from "react";
import type { Card } from "../../protocol/outline";
import { roleLook, typeLook, type Look } from "../../theme/roles";

/** A node's ports tell more than its role does, and do so for a game's own nodes too. */
export function lookOf(card: Card): Look {
  const control = (icon: LucideIcon) => ({ ...roleLook("control"), icon });
  if (card.role === "wait" && card.lists.length > 0) return control(ListChecks);
  if (card.role === "wait" && card.fields.some(({ port }) => port.type === "text")) {
    return { ...roleLook("action"), icon: MessageSquareText };
  }
  if (card.role === "control" && card.lists.some((list) => list.parallel)) return control(Rows3);
  if (card.role === "control" && card.pins.includes("Break")) return control(Repeat);
  return card.role === "variable" ? typeLook(card.type) : roleLook(card.role);
}

export const hueOf = ({ colour }: Look) => ({ "--hue": colour }) as CSSProperties;

export function LookIcon({ look }: { look: Look }) {
  return <look.icon className="role" />;
}
