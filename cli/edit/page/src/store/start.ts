import { watchDisk } from "./disk";
import { restoreAndKeepTabs } from "./drafts";
import { listProject, openFile } from "./files";
import { snapshot } from "./server";
import { findFile, useEditor } from "./store";
import { makeFile } from "./tabs";

/** Fills the store when the page loads. */
export async function start(): Promise<void> {
  if (snapshot) {
    const files = snapshot.files.map(({ file, text, outline }) => ({
      ...makeFile(file, text, ""),
      reading: { text, outline },
      checked: text,
      problems: outline.problems,
    }));
    useEditor.setState({ files, active: files[0]?.file });
    return;
  }
  const project = await listProject();
  const last = await restoreAndKeepTabs(project.folder);
  const restored = findFile(last ?? "")?.file ?? useEditor.getState().files[0]?.file;
  // The file on the command line comes to the front once, and a reload stays where the author was.
  const isReload = sessionStorage.getItem("address") === location.href;
  sessionStorage.setItem("address", location.href);
  const file = isReload ? restored : (project.open ?? restored);
  if (file !== undefined) {
    await openFile({ file });
  }
  watchDisk();
  // Files come and go while the author is in another program.
  window.addEventListener("focus", () => void listProject().catch(() => undefined));
}
