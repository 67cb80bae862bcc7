#include <algorithm>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/outline/outliner.hpp"

namespace gsg::compiler::outlining {
namespace {

/// The entry of the file's `data` that has the table's rows, or names the file of them.
const Entry* find_rows(const Tree& file, const std::string& table) {
  const Tree* data = file.find("data");
  return data != nullptr ? checking::find_entry(*data, table) : nullptr;
}

Json outline_table(Outliner& outliner, const TableDefinition& table) {
  const Sources& sources = outliner.file.sources;
  Things& things = outliner.file.things;
  const Entry* written = find_rows(outliner.body, table.name);
  const bool has_own_file = written != nullptr && written->value.is_scalar();
  const std::string file = has_own_file ? sources.resolve(written->value.span, written->value.text)
                                        : sources.files()[outliner.body.span.file].path;
  const Path path = has_own_file ? Path() : Path{"data", table.name};
  FieldPorts ports;
  Json columns = Json::array();
  for (const Port& column : table.columns) {
    FieldPort port = port_of(column, outliner.system);
    port.literal_only = true;
    columns.push_back(port_json(port, outliner.system));
    ports.push_back(outliner.numbered(std::move(port)));
  }
  Json rows = Json::array();
  for (const Entry& entry : table.rows) {
    Json row;
    row["id"] = entry.key;
    row["cells"] = outline_fields(outliner, ports, entry.value, {path / entry.key, &outliner.top});
    // A system that is written in place has its rows in this file too, but elsewhere in it.
    const Span span = entry.key_span;
    const std::optional<Span> within = span_of(written);
    const bool is_own = within && sources.files()[span.file].path == file &&
                        (has_own_file || (span.offset >= within->offset &&
                                          span.offset < within->offset + within->length));
    set_if_any(row, "inherited", !is_own);
    rows.push_back(things.finish(std::move(row), path / entry.key, span_of(&entry)));
  }
  Json json;
  json["name"] = table.name;
  json["file"] = file;
  json["columns"] = std::move(columns);
  json["rows"] = std::move(rows);
  return things.finish(std::move(json), path, has_own_file ? std::nullopt : span_of(written));
}

}  // namespace

Json outline_tables(Outliner& outliner) {
  Json tables = Json::array();
  for (const TableDefinition& table : outliner.system.tables) {
    tables.push_back(outline_table(outliner, table));
  }
  return tables;
}

}  // namespace gsg::compiler::outlining
