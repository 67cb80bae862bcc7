import type { ReactNode } from "react";
import type { Mention } from "../protocol/outline";

const literal = /('[^']*'|"[^"]*"|\b(?:\d[\w.]*|true|false)\b)/;

function withLiterals(code: string, start: number): ReactNode[] {
  return code.split(literal).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span
        key={`${start}.${index}`}
        className={/^['"]/.test(part) ? "token-string" : "token-number"}
      >
        {part}
      </span>
    ),
  );
}

interface Props {
  text: string;
  mentions?: Mention[];
  /** It is a line of text, in which only the names are coloured. */
  prose?: boolean;
}

/** An expression or a text, with its names and literals in colour. */
export function Highlighted({ text, mentions = [], prose }: Props) {
  const plain = (from: number, to?: number) =>
    prose ? [text.slice(from, to)] : withLiterals(text.slice(from, to), from);
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { from, to, kind } of mentions.toSorted((a, b) => a.from - b.from)) {
    if (from >= done) {
      const name = (
        <span key={from} className={`token-${kind}`}>
          {text.slice(from, to)}
        </span>
      );
      parts.push(...plain(done, from), name);
      done = to;
    }
  }
  return [...parts, ...plain(done)];
}
