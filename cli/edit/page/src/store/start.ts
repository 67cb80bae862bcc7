import type { Project } from "../protocol/files";
import { openFile } from "./files";
import { post, snapshot } from "./server";
import { useEditor } from "./store";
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
  const project = await post<Project>("project", {});
  useEditor.setState({ project });
  if (project.open !== undefined) {
    await openFile({ file: project.open });
  }
}
