// A file is named by its path from the project's folder, with forward slashes.

/** Returns the last part of a file's path. */
export function baseName(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

/** Returns the rest of a file's path, with its last slash. */
export function folderOf(file: string): string {
  return file.slice(0, file.lastIndexOf("/") + 1);
}

/** Returns a file's own name, up to its first dot. */
export function stemOf(file: string): string {
  return baseName(file).replace(/\..*/, "");
}

/** Returns the path by which one file of the project names another. */
export function relativePath(from: string, to: string): string {
  let shared = folderOf(from);
  let up = "";
  while (!to.startsWith(shared)) {
    shared = folderOf(shared.slice(0, -1));
    up += "../";
  }
  return up + to.slice(shared.length);
}
