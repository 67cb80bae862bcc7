#include "compiler/analysis/check/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/texts.hpp"

namespace gsg::compiler::checking {
namespace {

struct WrittenRow {
  std::uint32_t table = 0;
  const Entry* entry = nullptr;
};

void name_rows(Checker& checker, const Entry& written, std::vector<WrittenRow>& rows) {
  const System& system = checker.program.system;
  const auto found = std::ranges::find(system.tables, written.key, &TableDefinition::name);
  if (found == system.tables.end()) {
    std::vector<std::string_view> names;
    names.reserve(system.tables.size());
    for (const TableDefinition& table : system.tables) {
      names.push_back(table.name);
    }
    checker.report(codes::unknown_table, written.key_span,
                   fmt::format("the system '{}' declares no table '{}'{}", system.id, written.key,
                               offer_choices(written.key, names)));
    return;
  }
  const auto table = static_cast<std::uint32_t>(found - system.tables.begin());
  std::vector<std::string>& names = checker.program.tables[table].row_names;
  for (const Entry* row : declarations_in(&written.value, "a table", checker.diagnostics)) {
    if (checker.rows[table].emplace(row->key, static_cast<std::uint32_t>(names.size())).second) {
      names.push_back(row->key);
      rows.push_back({table, row});
    }
  }
}

Constant read_cell(Checker& checker, const WrittenRow& row, Port& column, bool may_be_misspelt) {
  const System& system = checker.program.system;
  const Tree* cell = row.entry->value.find(column.name);
  if (cell != nullptr && takes_translation(column.type, *cell)) {
    const std::string key =
        fmt::format("{}.{}.{}", system.tables[row.table].name, row.entry->key, column.name);
    cell = translate(checker, key, *cell);
  }
  if (cell == nullptr && column.default_value) {
    cell = &*column.default_value;
  }
  if (cell == nullptr) {
    if (!column.optional && !may_be_misspelt) {
      checker.report(codes::missing_input, row.entry->key_span,
                     fmt::format("the row '{}' needs a '{}'", row.entry->key, column.name));
    }
    return default_value(column.type);
  }
  column.type = fit_capacities(column.type, *cell);
  const std::optional<Constant> value =
      read_literal(*cell, column.type, system, checker.diagnostics, checker.row_finder());
  if (value) {
    check_range(*value, column, cell->span, checker.diagnostics);
  }
  return value.value_or(default_value(column.type));
}

void read_row(Checker& checker, const WrittenRow& row) {
  TableDefinition& table = checker.program.system.tables[row.table];
  std::vector<std::string_view> columns;
  columns.reserve(table.columns.size());
  for (const Port& column : table.columns) {
    columns.push_back(column.name);
  }
  const std::string what = fmt::format("a row of '{}'", table.name);
  const bool is_well_formed = expect_mapping(row.entry->value, what, checker.diagnostics) &&
                              expect_keys(row.entry->value, columns, what, checker.diagnostics);
  std::vector<Constant>& cells = checker.program.tables[row.table].rows.emplace_back();
  for (Port& column : table.columns) {
    cells.push_back(read_cell(checker, row, column, !is_well_formed));
  }
}

}  // namespace

void read_tables(Checker& checker) {
  checker.program.tables.resize(checker.program.system.tables.size());
  checker.rows.resize(checker.program.tables.size());
  // A cell may be the key of a later row, so all rows are named before any is read.
  std::vector<WrittenRow> rows;
  for (const Blueprint& blueprint : checker.blueprints) {
    for (const Entry* table :
         declarations_in(blueprint.body->find("data"), "'data'", checker.diagnostics)) {
      name_rows(checker, *table, rows);
    }
  }
  for (const WrittenRow& row : rows) {
    read_row(checker, row);
  }
}

}  // namespace gsg::compiler::checking
