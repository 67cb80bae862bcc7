// Making structs and maps, and reading the fields of structs and the columns of tables.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/system/literals.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::expression {
namespace {

template <typename Named>
std::uint32_t find_part(const Workspace& workspace, const std::vector<Named>& parts,
                        const Term& name, const std::string& owner, std::string_view noun) {
  const auto found = std::ranges::find(parts, name.text, &Named::name);
  if (found != parts.end()) {
    return static_cast<std::uint32_t>(found - parts.begin());
  }
  std::vector<std::string_view> names;
  names.reserve(parts.size());
  for (const Named& part : parts) {
    names.push_back(part.name);
  }
  // A struct whose declaration was reported has one field without a name.
  if (names.size() == 1 && names.front().empty()) {
    return none;
  }
  return workspace.fail(codes::unknown_component, name.head,
                        fmt::format("{} has no {} '{}'{}", owner, noun, name.text,
                                    descriptor::offer_choices(name.text, names)));
}

bool is_constant(const Workspace& workspace, ExpressionId value) {
  return workspace.program.expressions[value].kind == ExpressionKind::Constant;
}

/// A list of strings is searched from its start for each index, so a column of them is a list of
/// structs that each hold one.
ExpressionId column_as_list(Workspace& workspace, std::uint32_t table, std::uint32_t column) {
  const auto [known, is_new] = workspace.columns.try_emplace({table, column}, none);
  if (!is_new) {
    return known->second;
  }
  const Port& declared = workspace.system().tables[table].columns[column];
  const bool is_wrapped = is_text(declared.type);
  Constant cells;
  for (const std::vector<Constant>& row : workspace.program.tables[table].rows) {
    cells.items.push_back(is_wrapped ? Constant{.items = {row[column]}} : row[column]);
  }
  const Type item = is_wrapped ? struct_of(none, {{"cell", declared.type}}) : declared.type;
  return known->second = workspace.constant(list_of(item, 0), std::move(cells), declared.span);
}

}  // namespace

std::uint32_t Typer::find_field(const Type& type, const Term& name) const {
  const std::uint32_t field =
      find_part(*workspace_, members_of(type), name, workspace_->name_of(type), "field");
  if (field != none && type.definition != none) {
    scope_->note_name(name, workspace_->system().types[type.definition].fields[field].span);
  }
  return field;
}

ExpressionId Typer::field_of(ExpressionId whole, std::uint32_t field, Span span) {
  if (field == none) {
    return none;
  }
  const Type type = members_of(workspace_->type_of(whole))[field].type;
  if (is_constant(*workspace_, whole)) {
    return workspace_->constant(
        type, workspace_->program.expressions[whole].constant().items[field], span);
  }
  return workspace_->add({.kind = ExpressionKind::Field,
                          .type = type,
                          .port = field,
                          .operands = {whole},
                          .node = scope_->node(),
                          .span = span});
}

ExpressionId Typer::read_column(ExpressionId key, const Term& name) {
  const std::uint32_t table = workspace_->type_of(key).definition;
  const TableDefinition& definition = workspace_->system().tables[table];
  const std::uint32_t column = find_part(*workspace_, definition.columns, name,
                                         fmt::format("the table '{}'", definition.name), "column");
  if (column == none) {
    return none;
  }
  scope_->note_name(name, definition.columns[column].span);
  return read_cell(key, column, "item_at", name.span, name.head);
}

ExpressionId Typer::read_cell(ExpressionId key, std::uint32_t column, std::string_view lookup,
                              Span span, Span head) {
  const Type key_type = workspace_->type_of(key);
  const std::uint32_t table = key_type.definition;
  const TableDefinition& definition = workspace_->system().tables[table];
  const Type type = definition.columns[column].type;
  const std::optional<double> row = workspace_->fold(key);
  const auto with_holes = scope_->read_cells_with_holes(table, column, row);
  if (row && !with_holes.empty()) {
    return with_holes.begin()->second;
  }
  if (row && !definition.rows.empty()) {
    return workspace_->constant(
        type, workspace_->program.tables[table].rows[static_cast<std::size_t>(*row)][column], span);
  }
  ExpressionId cell = workspace_->apply(
      lookup, {{column_as_list(*workspace_, table, column)}, {key, span}}, head, *scope_);
  cell = is_text(type) ? field_of(cell, 0, head) : cell;
  for (const auto& [number, text] : with_holes) {
    const Argument other{workspace_->number(key_type, number, span), span};
    const ExpressionId is_it = workspace_->apply("equal", {{key, span}, other}, head, *scope_);
    cell = workspace_->apply("select", {{is_it, span}, {text, span}, {cell, span}}, head, *scope_);
  }
  return cell;
}

ExpressionId Typer::read_rows(const Term& call) {
  const std::vector<TableDefinition>& tables = workspace_->system().tables;
  if (call.operands.size() != 1 || term(call.operands[0]).kind != TermKind::Name) {
    return workspace_->fail(codes::argument_count, call.head,
                            "rows() takes the name of a table, as in rows(items)");
  }
  const std::uint32_t table =
      find_part(*workspace_, tables, term(call.operands[0]), "the system", "table");
  return table == none ? none : *read_table_name(term(call.operands[0]));
}

std::optional<ExpressionId> Typer::read_table_name(const Term& name) {
  const std::optional<Type> key = find_type("key<" + name.text + ">", workspace_->system());
  if (!key) {
    return std::nullopt;
  }
  scope_->note_name(name, workspace_->system().tables[key->definition].span);
  Constant keys;
  for (std::size_t row = 0; row < workspace_->system().tables[key->definition].rows.size(); ++row) {
    keys.items.push_back({.numbers = {static_cast<double>(row)}});
  }
  return workspace_->constant(list_of(*key, 0), std::move(keys), name.span);
}

ExpressionId Typer::as_field(const Argument& given, const Type& type, std::uint32_t field) {
  const Member& member = members_of(type)[field];
  const ExpressionId value = workspace_->convert(given, member.type, *scope_);
  if (value == none || type.definition == none) {
    return value;
  }
  const TypeDefinition& definition = workspace_->system().types[type.definition];
  scope_->check_argument(definition.fields[field], value, given.span);
  if (is_constant(*workspace_, value) &&
      !fits(workspace_->program.expressions[value].constant(), member.type)) {
    return workspace_->fail(codes::does_not_fit, given.span,
                            fmt::format("this is too long for {}.{}, which has a capacity of {}; "
                                        "shorten it, or raise that field's 'capacity'",
                                        definition.name, member.name, member.type.capacity));
  }
  return value;
}

ExpressionId Typer::read_struct(const Type& type, const Term& written) {
  const std::vector<Member>& members = members_of(type);
  std::vector<std::string_view> names;
  std::ranges::transform(members, std::back_inserter(names), &Member::name);
  const std::optional<std::vector<TermId>> given =
      names.front().empty() ? std::nullopt
                            : match_arguments(written, workspace_->name_of(type), names);
  if (!given) {
    return none;
  }
  if (type.definition != none) {
    note_named_arguments(written, workspace_->system().types[type.definition].fields);
  }
  Expression made{.kind = ExpressionKind::Construct,
                  .type = type,
                  .node = scope_->node(),
                  .span = written.span};
  for (std::uint32_t field = 0; field < members.size(); ++field) {
    const Member& member = members[field];
    const Argument part =
        (*given)[field] != none
            ? argument((*given)[field], member.type)
            : Argument{scope_->read_translated(member.type, member.initial, written.span),
                       written.span};
    const bool needs_check = (*given)[field] != none || member.type.kind == TypeKind::Text;
    made.operands.push_back(needs_check ? as_field(part, type, field) : part.value);
  }
  if (std::ranges::count(made.operands, none) > 0) {
    return none;
  }
  Constant whole;
  for (const ExpressionId operand : made.operands) {
    if (!is_constant(*workspace_, operand)) {
      return workspace_->add(std::move(made));
    }
    whole.items.push_back(workspace_->program.expressions[operand].constant());
  }
  return workspace_->constant(type, std::move(whole), written.span);
}

/// The entries that are constant up to the first that is not are one constant, and each of the rest
/// is set in turn.
ExpressionId Typer::read_map(const Type& type, const Term& written) {
  Tree keys{.kind = Tree::Kind::Mapping};
  for (const TermId entry : written.operands) {
    keys.entries.push_back({term(entry).text, term(entry).head});
  }
  const auto read_keys =
      read_map_keys(keys, key_type(type), workspace_->system(), workspace_->diagnostics);
  if (!read_keys) {
    return none;
  }
  Constant start;
  std::optional<ExpressionId> map;
  for (std::size_t i = 0; i < written.operands.size(); ++i) {
    const Term& entry = term(written.operands[i]);
    const ExpressionId value = read_as(entry.operands.front(), value_type(type));
    if (!map && value != none && is_constant(*workspace_, value) &&
        fits(workspace_->program.expressions[value].constant(), value_type(type))) {
      start.items.push_back(
          {.items = {(*read_keys)[i], workspace_->program.expressions[value].constant()}});
      continue;
    }
    const ExpressionId before = map ? *map : workspace_->constant(type, start, written.span);
    const ExpressionId key = workspace_->constant(key_type(type), (*read_keys)[i], entry.head);
    map = workspace_->apply("set_item", {{before}, {key, entry.head}, {value, entry.span}},
                            entry.head, *scope_);
  }
  return map ? *map : workspace_->constant(type, std::move(start), written.span);
}

ExpressionId Typer::read_mapping(const Term& written, const Hint& hint) {
  if (hint && is_struct(*hint)) {
    return read_struct(*hint, written);
  }
  if (hint && is_map(*hint)) {
    return read_map(*hint, written);
  }
  return workspace_->fail(codes::wrong_type, written.span,
                          "nothing here says which map or struct this is; assign it to a variable "
                          "of that type, or name the struct, as in Stack(count = 2)");
}

}  // namespace gsg::compiler::expression
