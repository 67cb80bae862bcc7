#include "compiler/analysis/check/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/language/system/types_and_tables.hpp"

namespace gsg::compiler::checking {
namespace {

struct WrittenRow {
  std::uint32_t table = 0;
  const Entry* entry = nullptr;
};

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
      read_literal(*cell, column.type, system, checker.diagnostics);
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
  System& system = checker.program.system;
  // Several variants of one graph may be used, and each has read the file that they extend.
  std::vector<const Tree*> files;
  std::set<std::pair<std::uint32_t, std::uint32_t>> places;
  for (const Blueprint& blueprint : checker.blueprints) {
    if (places.emplace(blueprint.body->span.file, blueprint.body->span.offset).second) {
      files.push_back(blueprint.body);
    }
  }
  add_types_and_tables(system, files, checker.sources, checker.diagnostics);
  checker.program.tables.resize(system.tables.size());
  for (std::uint32_t table = 0; table < system.tables.size(); ++table) {
    for (const Entry& row : system.tables[table].rows) {
      read_row(checker, {table, &row});
    }
  }
}

}  // namespace gsg::compiler::checking
