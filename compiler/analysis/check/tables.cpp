#include "compiler/analysis/check/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/lines.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/analysis/check/wordings.hpp"
#include "compiler/language/system/types_and_tables.hpp"

namespace gsg::compiler::checking {
namespace {

struct WrittenRow {
  std::uint32_t table = 0;
  const Entry* entry = nullptr;
};

/// Gives the translation of a cell of type `text`, or else the cell.
const Tree* translate_cell(Checker& checker, const WrittenRow& row, const Port& column,
                           const Tree& cell) {
  const TableDefinition& table = checker.program.system.tables[row.table];
  const std::string doc = descriptor::doc_of(row.entry->value);
  const std::uint32_t text = list_text(
      checker, {.text = cell.text,
                .span = cell.span,
                .keys = {fmt::format("{}.{}.{}", table.name, row.entry->key, column.name)},
                .context = {.doc = doc}});
  const Tree* translated = checker.translations[text];
  const Tree* shown = translated != nullptr ? translated : &cell;
  if (column.has_holes && (cell.text + shown->text).find('{') != std::string::npos) {
    const auto position = static_cast<std::uint32_t>(&column - table.columns.data());
    const auto number = static_cast<std::uint32_t>(row.entry - table.rows.data());
    checker.cells_with_holes[{row.table, position}][number] = {&cell, translated};
  }
  return shown;
}

Constant read_cell(Checker& checker, const WrittenRow& row, Port& column, bool may_be_misspelt) {
  const System& system = checker.program.system;
  const Tree* cell = row.entry->value.find(column.name);
  const bool has_own_key = cell != nullptr && takes_translation(column.type, *cell);
  if (has_own_key) {
    cell = translate_cell(checker, row, column, *cell);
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
  std::optional<Constant> value = read_literal(*cell, column.type, system, checker.diagnostics);
  if (value) {
    check_range(*value, column, cell->span, checker.diagnostics);
  }
  if (value && !has_own_key) {
    translate_default(checker, column.type, {.text = true}, *value, cell->span, column.doc);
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

ExpressionId read_cell_with_holes(Checker& checker, CellWithHoles& cell, NodeId node) {
  if (cell.is_being_read) {
    checker.report(codes::data_cycle, cell.original->span,
                   "a hole of this text leads back to the text; read a variable there");
    return none;
  }
  // A default is computed before any graph has its names, and can't be such a text.
  if (checker.units.empty()) {
    checker.report(codes::bad_default, cell.original->span,
                   "this has holes, so it can't be a default; assign it in a step of OnStart");
    return none;
  }
  Unit* top = checker.program.is_container ? checker.container_unit.get() : &checker.units.front();
  PlaceScope scope(checker, {.unit = top, .node = node});
  cell.is_being_read = cell.was_read = true;
  const ExpressionId text = read_wording(checker, *cell.original, cell.translated, scope);
  cell.is_being_read = false;
  return text;
}

void check_cells_with_holes(Checker& checker) {
  for (auto& [column, cells] : checker.cells_with_holes) {
    for (auto& [row, cell] : cells) {
      if (!cell.was_read) {
        read_cell_with_holes(checker, cell, none);
      }
    }
  }
}

}  // namespace gsg::compiler::checking
