// A file keeps its byte order mark and its line endings, but spans and CodeMirror count without them.

const byteOrderMark = "\uFEFF";

/** Returns a file's text as CodeMirror holds it, so that a Span can index it. */
export function asEdited(text: string): string {
  return text.slice(text.startsWith(byteOrderMark) ? 1 : 0).replace(/\r\n?/g, "\n");
}

/** Turns an offset in `asEdited(text)` into one in `text`. */
export function offsetInFile(text: string, offset: number): number {
  let position = text.startsWith(byteOrderMark) ? 1 : 0;
  for (let counted = 0; counted < offset; ++counted) {
    position += text.startsWith("\r\n", position) ? 2 : 1;
  }
  return position;
}

/** Replaces a span of a file's text. New lines end as its first line does, and no other changes. */
export function spliceFile(text: string, from: number, to: number, inserted: string): string {
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const head = text.slice(0, offsetInFile(text, from));
  return head + inserted.replaceAll("\n", ending) + text.slice(offsetInFile(text, to));
}
