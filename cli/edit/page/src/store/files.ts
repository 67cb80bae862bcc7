// Opening, saving and closing files.

import type { GraphAddress } from "../protocol/outline";
import { check, inTurn } from "./editing";
import { showPage } from "./selection";
import { findFile, useEditor } from "./store";
import { addTab, readFile } from "./tabs";

/** Brings a file's tab to the front, and one of its graphs if that is given. */
export async function openFile({ file, graph }: GraphAddress): Promise<void> {
  if (!findFile(file)) {
    await inTurn(async () => addTab(await readFile(file)));
  }
  if (!findFile(file)) {
    return;
  }
  useEditor.setState({ active: file });
  if (graph !== undefined) {
    showPage(file, { kind: "graph", name: graph });
  }
  await inTurn(() => check(file));
}
