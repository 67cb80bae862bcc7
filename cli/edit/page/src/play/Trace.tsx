// The lines around the cursor. Choosing one puts the run back to just there.

import clsx from "clsx";
import { Search } from "lucide-react";
import { memo, useLayoutEffect, useState } from "react";
import type { Line, Moment } from "../protocol/play";
import { isRepeat } from "./repeats";
import { goToLine } from "./stepping";
import { isAhead, momentAt, type Run } from "./store";
import { shortText, subjectOf } from "./wording";
import "./trace.css";

const mostLinesBefore = 80;
const mostLinesAfter = 30;
/** A filter is applied again for each frame, so it looks only so far. */
const mostMomentsToSearch = 5000;

interface Row {
  moment: Moment;
  line: Line;
}

function rowsAround(run: Run, filter: string): Row[] {
  const wanted = filter.trim().toLowerCase();
  const matches = ({ kind, subject = "", who = "", text }: Line) =>
    !wanted || `${kind} ${who} ${subject} ${text}`.toLowerCase().includes(wanted);
  const gather = (first: number, direction: number, most: number) => {
    const groups: Row[][] = [];
    let count = 0;
    const last = first + direction * mostMomentsToSearch;
    for (let number = first; count < most && number !== last; number += direction) {
      const moment = momentAt(run, number);
      if (!moment) {
        break;
      }
      const hasCursor = number === run.cursor.moment && run.cursor.line !== undefined;
      if (hasCursor || !isRepeat(run, moment)) {
        const rows = moment.lines.filter(matches).map((line) => ({ moment, line }));
        groups.push(rows);
        count += rows.length;
      }
    }
    return groups;
  };
  const before = gather(run.cursor.moment, -1, mostLinesBefore).reverse();
  return [...before, ...gather(run.cursor.moment + 1, 1, mostLinesAfter)].flat();
}

const idOf = ({ moment, line }: Row) => `line-${moment.number}-${line.index}`;

const goToRow = ({ moment, line }: Row) =>
  void goToLine({ moment: moment.number, line: line.index });

interface RowProps extends Row {
  isFirst: boolean;
  isCurrent: boolean;
  ahead: boolean;
}

const TraceRow = memo(function TraceRow({ moment, line, isFirst, isCurrent, ahead }: RowProps) {
  const subject = subjectOf(line);
  return (
    <li
      id={idOf({ moment, line })}
      role="option"
      aria-selected={isCurrent}
      className={clsx({ first: isFirst, ahead })}
      data-kind={line.kind}
      title={line.text}
      onClick={() => goToRow({ moment, line })}
    >
      <span className="trace-tick">{isFirst && moment.tick}</span>
      <span className="trace-kind">{line.kind}</span>
      <span className="ellipsis">
        {line.who && <span className="who">{line.who}</span>}
        {subject && <b>{subject} </b>}
        {line.kind === "trigger" || line.kind === "guard" ? shortText(line.text) : line.text}
      </span>
    </li>
  );
});

export function Trace({ run }: { run: Run }) {
  const [filter, setFilter] = useState("");
  const rows = rowsAround(run, filter);
  const reached = rows.findLastIndex(({ moment, line }) => !isAhead(run, moment, line));
  const reachedId = rows[reached] && idOf(rows[reached]);
  const isAtLine = run.cursor.line !== undefined;
  useLayoutEffect(() => {
    document.getElementById(reachedId ?? "")?.scrollIntoView({ block: "nearest" });
  }, [reachedId]);
  const moveByKey = (event: React.KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: isAtLine ? -1 : 0 }[event.key];
    const row = move === undefined ? undefined : rows[reached + move];
    if (row) {
      event.preventDefault();
      goToRow(row);
    }
  };
  return (
    <section className="trace" aria-label="Trace">
      <header>
        <h2 className="heading">Trace</h2>
        {momentAt(run, run.cursor.moment)?.cut && (
          <span className="muted ellipsis">Only the first lines of this moment are listed.</span>
        )}
        <label className="field trace-filter">
          <Search className="muted" />
          <input
            aria-label="Filter the trace"
            placeholder="Filter"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        </label>
      </header>
      <ul
        role="listbox"
        aria-label="Lines of the trace"
        aria-activedescendant={reachedId}
        tabIndex={0}
        onKeyDown={moveByKey}
      >
        {rows.map((row, index) => (
          <TraceRow
            key={idOf(row)}
            {...row}
            isFirst={row.moment !== rows[index - 1]?.moment}
            isCurrent={isAtLine && index === reached}
            ahead={index > reached}
          />
        ))}
      </ul>
    </section>
  );
}
