#include "compiler/language/system/types_and_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/base/digraph.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// What a struct is until its fields are read, and for good if they were reported.
Type unfinished_struct(std::uint32_t definition) {
  return struct_of(definition, {{"", int_type, default_value(int_type)}});
}

bool says_the_same(const Tree& left, const Tree& right) {
  const auto is_same_entry = [](const Entry& one, const Entry& other) {
    return one.key == other.key && says_the_same(one.value, other.value);
  };
  return left.text == right.text && std::ranges::equal(left.items, right.items, says_the_same) &&
         std::ranges::equal(left.entries, right.entries, is_same_entry);
}

class TypeAndTableReader {
 public:
  TypeAndTableReader(System& system, Sources& sources, Diagnostics& diagnostics)
      : system_(system), sources_(sources), diagnostics_(diagnostics) {}

  void read(std::span<const Tree* const> files) {
    const std::size_t first_table = system_.tables.size();
    std::vector<const Tree*> columns;
    for (const Tree* file : files) {
      for (const Entry* type : declarations_in(file->find("types"), "'types'", diagnostics_)) {
        add_type(*type);
      }
      for (const Entry* table : declarations_in(file->find("tables"), "'tables'", diagnostics_)) {
        if (is_free(system_.tables, "table", *table)) {
          system_.tables.push_back({.name = table->key, .span = table->key_span});
          columns.push_back(&table->value);
        }
      }
    }
    const std::vector<std::size_t> earlier_rows = count_rows();
    for (const Tree* file : files) {
      for (const Entry* table : declarations_in(file->find("data"), "'data'", diagnostics_)) {
        add_rows(*table, earlier_rows);
      }
    }
    define_structs();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      system_.tables[first_table + i].columns =
          read_ports(*columns[i], Mapping::Column, system_, diagnostics_);
    }
  }

 private:
  template <typename Definition>
  bool is_free(const std::vector<Definition>& known, std::string_view what, const Entry& entry) {
    const auto first = std::ranges::find(known, entry.key, &Definition::name);
    // A graph and one that it uses must each make sense alone, so they may say the same.
    const Tree* earlier = written_.try_emplace({what, entry.key}, &entry.value).first->second;
    const bool repeats =
        system_.is_complete && earlier != &entry.value && says_the_same(*earlier, entry.value);
    if (first != known.end() && !repeats) {
      report_declared_twice(what, entry.key, entry.key_span, first->span, sources_, diagnostics_);
    }
    return first == known.end();
  }

  void add_type(const Entry& entry) {
    // A system's own `instance` hides the built-in one, since that name was once free.
    const std::optional<Type> built_in = find_type(entry.key, System{});
    if ((built_in && built_in != instance_type) || entry.key.find('<') != std::string::npos) {
      diagnostics_.report(codes::reserved_name, entry.key_span,
                          fmt::format("'{}' names a built-in type; rename it", entry.key));
    } else if (is_free(system_.types, "type", entry)) {
      system_.types.push_back(read_definition(entry));
    }
  }

  TypeDefinition read_definition(const Entry& entry) {
    const auto index = static_cast<std::uint32_t>(system_.types.size());
    TypeDefinition definition{.name = entry.key,
                              .span = entry.key_span,
                              .type = {.kind = TypeKind::Handle, .definition = index}};
    const Tree* values = entry.value.find("enum");
    const Tree* fields = entry.value.find("struct");
    const std::string what = fmt::format("type '{}'", entry.key);
    if (values != nullptr && !values->items.empty()) {
      expect_keys(entry.value, key_names(Mapping::EnumType), what, diagnostics_);
      definition.type.kind = TypeKind::Enum;
      for (const Tree* value : names_in(values, "'enum'", diagnostics_)) {
        definition.values.push_back(value->text);
        definition.value_spans.push_back(value->span);
      }
    } else if (fields != nullptr && !std::ranges::all_of(fields->entries, is_annotation)) {
      expect_keys(entry.value, key_names(Mapping::StructType), what, diagnostics_);
      definition.type = unfinished_struct(index);
      structs_.emplace(index, fields);
    } else if (!entry.value.is_scalar() || entry.value.text != "handle") {
      diagnostics_.report(codes::unknown_type, entry.value.span,
                          "a type is 'handle', an enum such as {enum: [calm, angry]}, or a struct "
                          "such as {struct: {count: int}}");
    }
    return definition;
  }

  /// Leads from each struct that is being defined to the types of its fields.
  Digraph find_containment() const {
    Digraph holds(system_.types.size());
    for (const auto& [index, fields] : structs_) {
      for (const Entry& field : fields->entries) {
        const Tree* name = field.value.is_mapping() ? field.value.find("type") : &field.value;
        const std::optional<Type> type = name == nullptr || is_annotation(field)
                                             ? std::nullopt
                                             : find_type(innermost_type_name(name->text), system_);
        if (type && is_struct(*type)) {
          holds[index].push_back(type->definition);
        }
      }
    }
    return holds;
  }

  void define_structs() {
    const Digraph holds = find_containment();
    for (const std::vector<std::uint32_t>& cycle : find_cycles(holds, strong_components(holds))) {
      std::string path;
      for (const std::uint32_t index : cycle) {
        path += system_.types[index].name + " -> ";
      }
      const TypeDefinition& first = system_.types[cycle.front()];
      diagnostics_.report(codes::type_inside_itself, first.span,
                          fmt::format("a type can't be inside itself: {}{}; keep such values in a "
                                      "list, and refer to one by its index",
                                      path, first.name));
    }
    for (const std::uint32_t index : dependencies_first(holds)) {
      if (const auto fields = structs_.find(index); fields != structs_.end()) {
        define_struct(index, *fields->second);
      }
    }
  }

  void define_struct(std::uint32_t index, const Tree& written) {
    std::vector<Port> fields = read_ports(written, Mapping::EventField, system_, diagnostics_);
    std::vector<Member> members;
    std::uint64_t field_count = 0;
    for (const Port& field : fields) {
      field_count += layout_of(field.type).field_count;
      if (field_count > limits::struct_fields) {
        diagnostics_.report(
            codes::type_too_large, field.span,
            fmt::format("a struct may have {} fields, counting those of the structs "
                        "in it; use a list for the values that repeat",
                        limits::struct_fields));
        return;
      }
      std::optional<Constant> initial;
      if (field.default_value) {
        initial = read_literal(*field.default_value, field.type, system_, diagnostics_);
      }
      members.push_back({field.name, field.type, initial.value_or(default_value(field.type)),
                         field.earlier_names});
    }
    TypeDefinition& definition = system_.types[index];
    const Type type = members.empty() ? definition.type : struct_of(index, std::move(members));
    if (!fields.empty() && can_exist(type, definition.span, diagnostics_)) {
      definition.type = type;
      definition.fields = std::move(fields);
    }
  }

  std::vector<std::size_t> count_rows() const {
    std::vector<std::size_t> counts;
    counts.reserve(system_.tables.size());
    for (const TableDefinition& table : system_.tables) {
      counts.push_back(table.rows.size());
    }
    return counts;
  }

  std::optional<Tree> open_rows(const Tree& path) {
    const auto file = sources_.open(sources_.resolve(path.span, path.text));
    if (!file) {
      diagnostics_.report(codes::unreadable_rows, path.span,
                          fmt::format("can't read '{}'; a table takes its rows, or the path of a "
                                      "file of them, which is relative to this file",
                                      path.text));
    }
    return file ? read_tree(sources_, *file, diagnostics_) : std::nullopt;
  }

  /// Graphs that use one another may each have a row, and the first has its way. But a key of the
  /// system means the same row in all of its graphs, so nothing may repeat one of those.
  void add_rows(const Entry& written, const std::vector<std::size_t>& earlier_rows) {
    const auto table = std::ranges::find(system_.tables, written.key, &TableDefinition::name);
    if (table == system_.tables.end()) {
      report_unknown_table(written);
      return;
    }
    const std::optional<Tree> file = written.value.is_scalar() ? open_rows(written.value) : Tree();
    const Tree* rows = !written.value.is_scalar() ? &written.value : file ? &*file : nullptr;
    for (const Entry* row :
         declarations_in(rows, "a table's rows, as in {rope: {price: 3}},", diagnostics_)) {
      const auto [known, is_new] =
          table->row_numbers.try_emplace(row->key, static_cast<std::uint32_t>(table->rows.size()));
      if (is_new) {
        table->row_names.push_back(row->key);
        table->rows.push_back(*row);
      } else if (!system_.is_complete ||
                 known->second < earlier_rows[table - system_.tables.begin()]) {
        report_declared_twice("row", row->key, row->key_span, table->rows[known->second].key_span,
                              sources_, diagnostics_);
      }
    }
  }

  void report_unknown_table(const Entry& written) {
    std::vector<std::string_view> names;
    names.reserve(system_.tables.size());
    for (const TableDefinition& table : system_.tables) {
      names.push_back(table.name);
    }
    const std::string near = suggest(written.key, names);
    diagnostics_.report(codes::unknown_table, written.key_span,
                        fmt::format("there is no table '{}'{}", written.key,
                                    near.empty() ? "; declare its columns under 'tables'" : near));
  }

  System& system_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  /// The fields of each struct that these files declare, by its index in `System::types`.
  std::map<std::uint32_t, const Tree*> structs_;
  /// The first declaration in these files of each type and table.
  std::map<std::pair<std::string_view, std::string_view>, const Tree*> written_;
};

}  // namespace
}  // namespace descriptor

void add_types_and_tables(System& system, std::span<const Tree* const> files, Sources& sources,
                          Diagnostics& diagnostics) {
  descriptor::TypeAndTableReader(system, sources, diagnostics).read(files);
}

}  // namespace gsg::compiler
