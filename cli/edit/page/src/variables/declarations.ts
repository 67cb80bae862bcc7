// What the variable panel and the inspector both know of declarations.

import { LogIn, Radio } from "lucide-react";
import type { Setter } from "../controls/FieldControl";
import { beginRename } from "../inspector/NameProperty";
import type { Declared } from "../protocol/edits";
import type { Declaration, Path } from "../protocol/outline";
import { edit } from "../store/editing";
import { roleLook, typeColour, type Look } from "../theme/roles";

export function declarationLook({ what, type }: Declaration): Look {
  switch (what) {
    case "event":
      return { ...roleLook("entry"), icon: Radio };
    case "function":
      return roleLook("function");
    case "input":
      return { icon: LogIn, colour: typeColour(type) };
    default:
      return {
        ...roleLook(what === "constant" || what === "output" ? what : "variable"),
        colour: typeColour(type),
      };
  }
}

/** Sets one of a declaration's details, such as its `type` or its `default`. */
export function detailSetter({ path }: Declaration, key: string): Setter {
  return (value) => [{ op: "redeclare", declaration: path, details: { [key]: value } }];
}

/** An output has an expression in place of a default, which is set like any other. */
export function valueSetter(declaration: Declaration): Setter | undefined {
  const hasDefault = declaration.what !== "output" && declaration.what !== "function";
  return hasDefault ? detailSetter(declaration, "default") : undefined;
}

/** Adds a declaration, and lets the author type its name. */
export async function declare(owner: Path, what: Declared): Promise<void> {
  if (await edit([{ op: "declare", owner, what }], { select: true })) {
    beginRename();
  }
}
