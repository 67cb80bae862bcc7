// The questions behind New and Save as.

import type { StarterReply } from "../protocol/edits";
import type { Project } from "../protocol/files";
import { createFile, listProject, saveFile } from "../store/files";
import { post } from "../store/server";
import { activeFile, findFile, useEditor } from "../store/store";
import { folderOf, relativePath, stemOf } from "../store/fileNames";
import { askName } from "./questions";

const isJson = (name: string) => /\.json$/i.test(name);

/** Spells a typed name as the server does, and gives it an extension if it has none. */
function fileNamed(typed: string, extension: string): string {
  const name = typed.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  return /\.(ya?ml|json)$/i.test(name) ? name : name + extension;
}

function objectionToPlace(file: string): string | undefined {
  if (/^\/|^\w:|(^|\/)\.\.\//.test(file)) {
    return "Give a path inside the project's folder.";
  }
  return findFile(file) && "That file is open already.";
}

/** The plain system of each topology comes first, and then the project's own. */
function systemsOf({ systems, files }: Project) {
  const builtIn = systems.map((system) => ({ ...system, file: undefined }));
  const own = files.filter(({ kind }) => kind === "system");
  return [
    ...builtIn.filter(({ name, topology }) => name === topology),
    ...own.map(({ file }) => ({ name: stemOf(file), doc: file, file })),
    ...builtIn.filter(({ name, topology }) => name !== topology),
  ];
}

export async function newGraph(): Promise<void> {
  const project = useEditor.getState().project ?? (await listProject());
  const systems = systemsOf(project);
  let chosen = systems.find(({ name }) => name === "flow") ?? systems[0];
  const exists = (name: string) => project.files.some(({ file }) => file === name);
  const typed = await askName({
    title: "New graph",
    label: "File",
    initial: `${folderOf(activeFile()?.file ?? "")}untitled.yaml`,
    verb: "Create",
    objection(name) {
      const file = fileNamed(name, ".yaml");
      return exists(file) ? "That file exists already." : objectionToPlace(file);
    },
    children: (
      <fieldset className="systems">
        <legend className="heading">System</legend>
        {systems.map((system) => (
          <label key={system.file ?? system.name}>
            <input
              type="radio"
              name="system"
              value={system.file ?? system.name}
              defaultChecked={system === chosen}
              onChange={() => (chosen = system)}
            />
            <b>{system.name}</b>
            <span className="muted">{system.doc}</span>
          </label>
        ))}
      </fieldset>
    ),
  });
  if (typed === undefined || !chosen) {
    return;
  }
  const file = fileNamed(typed, ".yaml");
  const system = chosen.file === undefined ? chosen.name : relativePath(file, chosen.file);
  const reply = await post<StarterReply>("starter", { file, system });
  if ("refused" in reply) {
    throw new Error(reply.refused);
  }
  await createFile(file, reply.text);
}

export async function saveAs(name: string): Promise<void> {
  const extension = isJson(name) ? ".json" : ".yaml";
  const typed = await askName({
    title: "Save as",
    label: "File",
    initial: name,
    verb: "Save",
    objection(newName) {
      const file = fileNamed(newName, extension);
      if (isJson(file) !== isJson(name)) {
        return `The text stays as it is, so the name must end in ${extension}.`;
      }
      return file === name ? undefined : objectionToPlace(file);
    },
  });
  if (typed !== undefined) {
    await saveFile(name, fileNamed(typed, extension));
  }
}
