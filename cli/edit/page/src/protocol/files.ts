// How the page reads and writes files. cli/edit serves these routes.
//
// The page's address is `http://127.0.0.1:PORT/TOKEN/`, and every route is relative to it, as in
// `fetch("api/read")`, so that each request has the token. Every route is a POST of JSON, and gives
// JSON. The server keeps nothing: the page holds each text, with its history and drafts. The port
// follows from the folder, so that what the page stores in the browser outlives the server.
//
// A file is named by its path from the project's folder, with forward slashes. A text is the whole
// of a file, with its byte order mark and its line endings as they are.

import type { Outline } from "./outline";

/** The body of every reply whose status is not 200. The reason is a sentence for the author. */
export interface Failure {
  error: string;
}

/** A digest of a file's bytes on disk, or null if there is no such file. */
export type Version = string | null;

export interface ProjectFile {
  file: string;
  /** An "imported" file is a graph in another format, such as SCXML. A table's rows are "other". */
  kind: "graph" | "imported" | "system" | "scenario" | "translation" | "other";
}

/** `api/project` takes `{}`. */
export interface Project {
  /** The folder's absolute path, under which to keep drafts and recent files. */
  folder: string;
  /** The file that `gsgc edit` was given, if it was not given a folder. */
  open?: string;
  /** In alphabetical order. */
  files: ProjectFile[];
  /** The built-in systems, for a new graph. The project's own are among its files. */
  systems: { name: string; topology: string; doc: string }[];
}

/** `api/read`. Its status is 404 if there is no such file. */
export interface ReadRequest {
  file: string;
}

export interface ReadReply {
  text: string;
  version: string;
}

/** A file as the page has it. Every route that needs to understand a text takes these members. */
export interface Source {
  file: string;
  text: string;
  /** The texts of the other files that have unsaved changes, which are read in place of the disk's. */
  unsaved?: Record<string, string>;
}

/** `api/outline` takes a Source. */
export type OutlineReply = Outline;

/** `api/save` writes a file whole or not at all, and makes any folders that it needs. */
export interface SaveRequest {
  file: string;
  text: string;
  /** The version that the text was made from. For a new file, or "save as", it is null. */
  version: Version;
}

/** If the disk has another version, nothing is written. To overwrite it, save again with that one. */
export type SaveReply = { version: string } | { conflict: Version };

/**
 * `api/versions` is how the page learns of changes on disk, and that the server has gone or come
 * back. Ask about once a second, for the open files and all that their outlines `reads`.
 */
export interface VersionsRequest {
  files: string[];
}

export interface VersionsReply {
  versions: Record<string, Version>;
}

/** `api/complete` gives what could be typed at a place in a field, or in the source. */
export interface CompleteRequest extends Source {
  /** The field or statement that is being typed in. Without it, `at` is a place in the file's text. */
  path?: (string | number)[];
  /** What the field holds now, which is not yet in the text. */
  value?: string;
  /** The cursor: an index into `value`, or else counted as a Span is. */
  at: number;
}

export interface CompleteReply {
  /** Where the word starts that a completion replaces, counted as `at` is. */
  from: number;
  completions: { label: string; kind: string; detail?: string; doc?: string }[];
}

/**
 * A page that `gsgc view` wrote has no server. It has this as JSON in the element with the id
 * `snapshot`, and is read-only.
 */
export interface Snapshot {
  /** The file that was asked for comes first, and then the graphs that it uses. */
  files: { file: string; text: string; outline: Outline }[];
  /** The run of `--scenario` or `--ticks`, as play.ts describes it. */
  recording?: unknown;
}
