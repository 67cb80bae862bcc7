import { flushSync } from "react-dom";
import { CodeField } from "../controls/CodeField";
import { askChoice } from "../dialogs/questions";
import { usePreferences } from "../frame/preferences";
import type { Path } from "../protocol/outline";
import { edit, type EditOptions } from "../store/editing";
import { findFile } from "../store/store";
import { Property } from "./parts";

const betweenWords = /[^\p{L}\p{N}_]+/u;

/** Renames a thing wherever it is used. A name that was never on disk can't be in a game's save. */
export async function rename(thing: Path, oldName: string, name: string, origin: EditOptions) {
  const savedWords = findFile(origin.file ?? "")?.saved.text.split(betweenWords);
  const wasSaved = oldName.split(betweenWords).every((word) => savedWords?.includes(word) ?? true);
  const matters = wasSaved && usePreferences.getState().keepsOldNames;
  // Rows are under `data`, or at the top of a file of their own.
  const isRow = thing[0] === "data" || thing.length === 1;
  const warning = "A row can't keep its old name, so players' saves that hold it would lose it.";
  if (matters && isRow && !(await askChoice(`Rename ${oldName}?`, warning, ["Rename"]))) {
    return undefined;
  }
  const withoutWas = !matters || isRow;
  return edit([{ op: "rename", thing, name: name.trim(), withoutWas }], origin);
}

/** Opens the inspector, and starts typing in the name of what is selected. */
export function beginRename(): void {
  flushSync(() => usePreferences.setState({ inspector: true }));
  const field = document.querySelector<HTMLElement>(".inspector .name-field");
  field?.blur();
  field?.focus();
}

interface Props {
  path: Path;
  /** An inline step may have none, and gets an `id`. */
  name?: string;
  disabled?: boolean;
}

export function NameProperty({ path, name, disabled }: Props) {
  const keepsOldNames = usePreferences((preferences) => preferences.keepsOldNames);
  const isInline = typeof path.at(-1) === "number";
  function commit(text: string, origin: EditOptions) {
    if (isInline && text.trim() === "") {
      return edit([{ op: "remove", path: [...path, "id"] }], origin);
    }
    return name === undefined
      ? edit([{ op: "set", path: [...path, "id"], value: text.trim() }], origin)
      : rename(path, name, text, origin);
  }
  return (
    <Property label="Name">
      <CodeField
        className="name-field"
        label="Name"
        text={name ?? ""}
        placeholder="none"
        {...{ commit, disabled }}
      />
      {name !== undefined && (
        // The press must not take the focus, which would end the typing.
        <label
          className="keeps-old-name"
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => {
            event.preventDefault();
            usePreferences.setState({ keepsOldNames: !keepsOldNames });
          }}
        >
          <input type="checkbox" tabIndex={-1} checked={keepsOldNames} readOnly />
          Players&apos; saves may have the old name
        </label>
      )}
    </Property>
  );
}
