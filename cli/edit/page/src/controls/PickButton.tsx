import { ChevronDown } from "lucide-react";
import { Menu } from "../commands/Menus";

interface Props {
  label: string;
  choices: string[];
  pick: (choice: string) => unknown;
}

/** Offers the usual values of a field into which others can be typed. */
export function PickButton({ label, choices, pick }: Props) {
  return (
    <Menu entries={() => choices.map((title) => ({ title, run: () => pick(title) }))}>
      <button className="icon-button" aria-label={`Choose ${label}`}>
        <ChevronDown />
      </button>
    </Menu>
  );
}
