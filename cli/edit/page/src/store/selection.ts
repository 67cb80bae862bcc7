import type { Outline, Path } from "../protocol/outline";
import { activeFile, updateFile, useEditor, type OpenFile, type Selector } from "./store";
import { findThing, type Located } from "./things";

/** Returns the graph or table that holds a thing. A declaration is shown beside any of them. */
function pageOf(outline: Outline, path: Path): OpenFile["page"] {
  let located: Located | undefined = findThing(outline, path);
  while (located?.parent) {
    located = located.parent;
  }
  if (located?.kind !== "graph" && located?.kind !== "table") {
    return undefined;
  }
  return { kind: located.kind, name: located.thing.name };
}

/** Selects things of the active file, and turns to the page of the first. */
export function select(selection: Path[], by: Selector = "other"): void {
  const open = activeFile();
  if (!open?.reading) {
    return;
  }
  const page = selection[0] && pageOf(open.reading.outline, selection[0]);
  updateFile(open.file, { selection, page: page ?? open.page });
  useEditor.setState(({ selected }) => ({ selected: { by, count: selected.count + 1 } }));
}

export function showPage(file: string, page: OpenFile["page"]): void {
  updateFile(file, { page, selection: [] });
}
