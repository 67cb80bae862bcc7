// What the variable panel and the inspector both know of declarations.

import { Radio } from "lucide-react";
import { plainSetter, type Setter } from "../controls/FieldControl";
import { beginRename } from "../inspector/NameProperty";
import type { Declared } from "../protocol/edits";
import type { Declaration, Path } from "../protocol/outline";
import { edit } from "../store/editing";
import { activeFile, isFrozen, isReadOnly } from "../store/store";
import { roleLook, typeLook, type Look } from "../theme/roles";

export function declarationLook({ what, type }: Declaration): Look {
  switch (what) {
    case "event":
      return { ...roleLook("entry"), icon: Radio };
    case "function":
      return roleLook("function");
    default:
      return typeLook(type);
  }
}

/** Sets one of a declaration's details, such as its `type` or its `default`. */
export function detailSetter({ path }: Declaration, key: string): Setter {
  return (value) => [{ op: "redeclare", declaration: path, details: { [key]: value } }];
}

/** Returns what a control needs to set a declaration's value. */
export function valueEditing(declaration: Declaration): { setter?: Setter; disabled: boolean } {
  const { what, from, value } = declaration;
  const disabled = isFrozen(activeFile());
  if (what === "output" || !value) {
    // An output has an expression in place of a default, which is set like any other.
    return { disabled: isReadOnly(activeFile()) || from !== undefined };
  }
  // What a system or a variant's base declares can only be given another value.
  const overrides = from !== undefined || isReadOnly(activeFile());
  return {
    disabled,
    setter: overrides ? plainSetter(value) : detailSetter(declaration, "default"),
  };
}

/** Adds a declaration, and lets the author type its name. */
export async function declare(owner: Path, what: Declared): Promise<void> {
  if (await edit([{ op: "declare", owner, what }], { select: true })) {
    beginRename();
  }
}
