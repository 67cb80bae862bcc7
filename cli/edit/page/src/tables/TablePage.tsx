// A table of data, such as a dialogue's performers, as a grid.

import "./tables.css";
import clsx from "clsx";
import { Plus, Trash2 } from "lucide-react";
import { memo, useState } from "react";
import { CommandButton } from "../commands/Menus";
import { CodeField } from "../controls/CodeField";
import { FieldControl } from "../controls/FieldControl";
import { askName } from "../dialogs/questions";
import { rename } from "../inspector/NameProperty";
import type { Row, Table } from "../protocol/outline";
import { edit } from "../store/editing";
import { select } from "../store/selection";
import { useActiveName, useReadOnly, useSelection } from "../store/store";
import { samePath } from "../store/things";

/** More rows than this are found by the filter, so that a long table opens at once. */
const mostRowsShown = 300;

async function addRow({ name, path, file, rows }: Table) {
  const id = await askName({
    title: `Add a row to ${name}`,
    label: "Id",
    initial: "",
    verb: "Add",
    objection: (wish) => (rows.some((row) => row.id === wish) ? "That id is taken." : undefined),
  });
  if (id !== undefined) {
    await edit([{ op: "addRow", rows: path, id }], { file, select: true });
  }
}

const TableRow = memo(function TableRow(props: { row: Row; file: string; selected: boolean }) {
  const { row, file, selected } = props;
  const disabled = useReadOnly() || row.inherited;
  const isHere = useActiveName() === file;
  const remove = () => edit([{ op: "delete", things: [row.path] }], { file });
  const problems = [row, ...row.cells].flatMap((part) => part.problems ?? []);
  return (
    <tr
      className={clsx({ selected, inherited: row.inherited })}
      title={problems.map(({ message }) => message).join("\n") || undefined}
      onFocus={() => isHere && !selected && select([row.path])}
    >
      <th scope="row">
        <CodeField
          {...{ file, disabled }}
          label={`Id of ${row.id}`}
          text={row.id}
          className={clsx({ invalid: row.problems })}
          commit={(text, origin) => rename(row.path, row.id, text, { ...origin, file })}
        />
      </th>
      {row.cells.map((cell) => (
        <td key={cell.port.name}>
          <FieldControl
            {...{ file, disabled }}
            field={cell}
            label={`${cell.port.name} of ${row.id}`}
          />
        </td>
      ))}
      <td>
        {!disabled && (
          <CommandButton command={{ title: `Delete ${row.id}`, icon: Trash2, run: remove }} />
        )}
      </td>
    </tr>
  );
});

function matches(row: Row, filter: string): boolean {
  const texts = [row.id, ...row.cells.map(({ value = "" }) => value)];
  return texts.some((text) => text.toLowerCase().includes(filter.toLowerCase()));
}

export function TablePage({ table }: { table: Table }) {
  const [filter, setFilter] = useState("");
  const [selected = []] = useSelection();
  const readOnly = useReadOnly();
  const isHere = useActiveName() === table.file;
  const rows = table.rows.filter((row) => matches(row, filter));
  return (
    <section className="table-page" aria-label={table.name}>
      <header>
        <h2>{table.name}</h2>
        <p className="muted spacer ellipsis">
          {table.rows.length === 1 ? "1 row" : `${table.rows.length} rows`}
          {!isHere && `, in ${table.file}`}
        </p>
        <input
          className="field"
          type="search"
          placeholder="Filter"
          aria-label="Filter"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {!readOnly && (
          <button className="button primary" onClick={() => void addRow(table)}>
            <Plus />
            Add a row
          </button>
        )}
      </header>
      <div className="table-frame">
        <table>
          <thead>
            <tr>
              <th>id</th>
              {table.columns.map(({ name, title = name, type, doc }) => (
                <th key={name} title={doc}>
                  {title} <code>{type}</code>
                </th>
              ))}
              <th />
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, mostRowsShown).map((row, index) => (
              <TableRow
                key={index}
                row={row}
                file={table.file}
                selected={samePath(row.path, selected)}
              />
            ))}
          </tbody>
        </table>
        {rows.length > mostRowsShown && (
          <p className="hint">Filter to see the other {rows.length - mostRowsShown}.</p>
        )}
      </div>
    </section>
  );
}
