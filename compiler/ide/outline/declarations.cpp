// The rows of the variable panel.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/outline/outliner.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::outlining {
namespace {

/// What is known of one declaration.
struct Declared {
  std::string_view what;
  std::string name;
  Path path;
  /// Null unless the outlined file has it.
  const Entry* entry = nullptr;
  std::optional<Type> type;
  std::string doc;
  /// The system or file that declares it, if that is another.
  std::string from;
};

std::vector<const Entry*> entries_under(Outliner& outliner, const Tree& mapping,
                                        std::string_view key) {
  return descriptor::declarations_in(mapping.find(key), key, outliner.ignored);
}

Json finish_declaration(Outliner& outliner, const Declared& declared, Mapping mapping, Json row) {
  static const Tree nothing;
  row["what"] = declared.what;
  row["name"] = declared.name;
  set_if_any(row, "type", declared.type ? type_name(*declared.type, outliner.system) : "");
  set_if_any(row, "doc", declared.doc);
  set_if_any(row, "from", declared.from);
  row.emplace("members", Json::array());
  const bool has_settings = declared.from.empty() && declared.what != "output";
  row["settings"] = has_settings ? outline_fields(outliner, outliner.settings_of({mapping}),
                                                  declared.entry ? declared.entry->value : nothing,
                                                  {declared.path, &outliner.top})
                                 : Json::array();
  return outliner.file.things.finish(std::move(row), declared.path, span_of(declared.entry));
}

/// `written` is the default within the declaration's entry, and `inherited` the one that it has
/// without that.
Json outline_default(Outliner& outliner, const Declared& declared, const Tree* written,
                     std::optional<Tree> inherited) {
  FieldPort port = port_of_type("default", declared.type, outliner.system);
  port.literal_only = true;
  port.default_value = std::move(inherited);
  const bool is_whole =
      declared.entry != nullptr ? written == &declared.entry->value : !declared.from.empty();
  return outline_field(outliner, outliner.numbered(std::move(port)), written,
                       written != nullptr ? std::optional(written->span) : std::nullopt,
                       {is_whole ? declared.path : declared.path / "default", &outliner.top});
}

/// A value as an author would write it, for a declaration whose text is not at hand.
Tree literal_tree(const Constant& value, const Type& type, const System& system) {
  Tree tree{.kind = Tree::Kind::Scalar, .text = value.text};
  const std::vector<std::string>& labels = labels_of(type, system);
  if (has_items(type) || is_struct(type)) {
    tree.kind = is_list(type) ? Tree::Kind::List : Tree::Kind::Mapping;
  } else if (value.numbers.size() > 1) {
    tree.kind = Tree::Kind::List;
    for (const double number : value.numbers) {
      tree.items.push_back({.kind = Tree::Kind::Scalar, .text = fmt::format("{}", number)});
    }
  } else if (!value.numbers.empty()) {
    const double number = value.numbers.front();
    tree.text = type.kind == TypeKind::Bool     ? fmt::format("{}", number != 0)
                : type.kind == TypeKind::Handle ? "none"
                : number >= 0 && number < static_cast<double>(labels.size())
                    ? labels[static_cast<std::size_t>(number)]
                    : fmt::format("{}", number);
  }
  for (std::size_t index = 0; index < value.items.size(); ++index) {
    const Constant& item = value.items[index];
    if (is_list(type)) {
      tree.items.push_back(literal_tree(item, item_type(type), system));
    } else if (is_map(type)) {
      tree.entries.push_back({literal_tree(item.items.front(), key_type(type), system).text,
                              {},
                              literal_tree(item.items.back(), value_type(type), system)});
    } else {
      const Member& member = members_of(type)[index];
      tree.entries.push_back({member.name, {}, literal_tree(item, member.type, system)});
    }
  }
  return tree;
}

/// A graph may give its system's variable another value, as a variant may its base's.
const Tree* other_value_in(const Tree& entry, const Type& type) {
  const bool is_whole = (is_struct(type) || is_map(type)) && entry.find("default") == nullptr;
  return is_whole ? &entry : default_of_variable(entry);
}

Json outline_variable(Outliner& outliner, Declared declared, const Variable* checked) {
  std::optional<Tree> inherited;
  const Tree* written =
      declared.entry != nullptr ? default_of_variable(declared.entry->value) : nullptr;
  if (checked != nullptr) {
    declared.type = checked->type;
    declared.doc = checked->doc;
    if (!declared.from.empty() && declared.entry != nullptr) {
      written = other_value_in(declared.entry->value, checked->type);
    }
    if (written == nullptr) {
      inherited = literal_tree(checked->initial, checked->type, outliner.system);
    }
  }
  Json row;
  // Only its system can give a shared variable a value, and a variant can give an input none.
  const bool is_shared =
      std::ranges::count(outliner.system.shared, declared.name, &Variable::name) > 0;
  if (declared.from.empty() || !(is_shared || declared.what == "input")) {
    row["value"] = outline_default(outliner, declared, written, std::move(inherited));
  }
  const bool is_constant = declared.what == "constant" || declared.what == "local";
  return finish_declaration(outliner, declared, is_constant ? Mapping::Constant : Mapping::Variable,
                            std::move(row));
}

/// The file that a variant extends, in which its graphs are written; empty for any other file.
std::string base_file(const Outliner& outliner) {
  const checking::Blueprint& file = outliner.meanings.file;
  return file.variants.empty() ? "" : outliner.file.sources.files()[file.body->span.file].path;
}

/// Gives the rows of one of `inputs`, `variables` and `constants`.
void add_variables(Outliner& outliner, std::string_view what, const std::vector<Variable>& own,
                   const std::vector<const std::vector<Variable>*>& of_system, Json& rows) {
  const std::string section = std::string(what) + 's';
  const std::vector<const Tree*>& variants = outliner.meanings.file.variants;
  const Path parent = (variants.empty() ? outliner.path : Path()) / section;
  std::map<std::string_view, const Entry*> written;
  for (const Entry* entry :
       entries_under(outliner, variants.empty() ? outliner.body : *variants.back(), section)) {
    written[entry->key] = entry;
  }
  std::map<std::string_view, const Variable*> checked;
  for (const Variable& variable : own) {
    checked[variable.name] = &variable;
  }
  std::map<std::string_view, bool> is_inherited;
  for (const std::vector<Variable>* variables : of_system) {
    for (const Variable& variable : *variables) {
      is_inherited[variable.name] = !checked.contains(variable.name);
    }
  }
  const auto add = [&](const std::string& name, const Variable* variable, std::string from) {
    rows.push_back(outline_variable(
        outliner,
        {.what = what, .name = name, .path = parent / name, .entry = written[name], .from = from},
        variable));
  };
  for (const Entry* entry : entries_under(outliner, outliner.body, section)) {
    if (!is_inherited[entry->key]) {
      add(entry->key, checked[entry->key], base_file(outliner));
    }
  }
  for (const std::vector<Variable>* variables : of_system) {
    for (const Variable& variable : *variables) {
      if (is_inherited[variable.name]) {
        add(variable.name, &variable, outliner.system.id);
      }
    }
  }
}

/// A field of an event, or an input of a function. `entry` is null if it is not written here.
Json outline_member(Outliner& outliner, Declared member, const Port* checked) {
  const Tree* written = nullptr;
  if (checked != nullptr) {
    member.type = checked->type;
    member.doc = checked->doc;
    if (member.entry != nullptr && checked->default_value) {
      written = default_of_variable(member.entry->value);
    }
  }
  Json row;
  row["value"] = outline_default(
      outliner, member, written,
      checked != nullptr && written == nullptr ? checked->default_value : std::nullopt);
  return finish_declaration(outliner, member,
                            member.what == "field" ? Mapping::EventField : Mapping::FunctionInput,
                            std::move(row));
}

const Port* find_port(const std::vector<Port>* ports, const std::string& name) {
  if (ports == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find(*ports, name, &Port::name);
  return found != ports->end() ? &*found : nullptr;
}

Json outline_event(Outliner& outliner, Declared event, const Event* checked) {
  Json row{{"members", Json::array()}};
  const std::vector<Port>* fields = checked != nullptr ? &checked->fields : nullptr;
  const auto add_field = [&](const std::string& name, const Entry* entry) {
    row["members"].push_back(outline_member(
        outliner, {"field", name, event.path / name, entry, std::nullopt, "", event.from},
        find_port(fields, name)));
  };
  if (event.entry != nullptr) {
    for (const Entry& field : event.entry->value.entries) {
      if (is_event_field(field, outliner.system)) {
        add_field(field.key, &field);
      }
    }
  } else if (fields != nullptr) {
    for (const Port& field : *fields) {
      add_field(field.name, nullptr);
    }
  }
  event.doc = checked != nullptr ? checked->doc : "";
  return finish_declaration(outliner, event, Mapping::Event, std::move(row));
}

void add_events(Outliner& outliner, bool includes_system, Json& rows) {
  const Meanings& meanings = outliner.meanings;
  std::set<std::string_view> listed;
  for (const Entry* entry : entries_under(outliner, outliner.body, "events")) {
    listed.insert(entry->key);
    rows.push_back(outline_event(outliner,
                                 {"event", entry->key, outliner.path / "events" / entry->key, entry,
                                  std::nullopt, "", base_file(outliner)},
                                 meanings.event_named(entry->key)));
  }
  if (!includes_system) {
    return;
  }
  // Events are shared by name, so those of the graphs that it uses are this file's too.
  const Sources& sources = outliner.file.sources;
  for (const std::string& name : outliner.file.choices.events) {
    const Event* checked = meanings.event_named(name);
    const std::uint32_t file = checked->span.file;
    if (file != outliner.body.span.file && file < sources.files().size() &&
        !listed.contains(name)) {
      const bool is_systems = std::ranges::count(outliner.system.events, name, &Event::name) > 0;
      rows.push_back(outline_event(outliner,
                                   {"event", name, Path{"events", name}, nullptr, std::nullopt, "",
                                    is_systems ? outliner.system.id : sources.files()[file].path},
                                   checked));
    }
  }
}

Json outline_function_row(Outliner& outliner, const checking::FunctionDraft& draft, Path path,
                          const std::string& from) {
  const CheckedProgram& program = outliner.meanings.program;
  const Tree& written = draft.entry->value;
  const Function* checked = draft.id != none ? &program.functions[draft.id] : nullptr;
  Json row{{"members", Json::array()}};
  for (const Entry* entry : entries_under(outliner, written, "inputs")) {
    row["members"].push_back(outline_member(
        outliner,
        {"input", entry->key, path / "inputs" / entry->key, entry, std::nullopt, "", from},
        find_port(&draft.inputs, entry->key)));
  }
  for (const Entry* entry : entries_under(outliner, written, "locals")) {
    const Variable* local = nullptr;
    for (const VariableId id : checked != nullptr ? checked->locals : std::vector<VariableId>()) {
      local = program.variables[id].name == entry->key ? &program.variables[id] : local;
    }
    row["members"].push_back(outline_variable(
        outliner,
        {"local", entry->key, path / "locals" / entry->key, entry, std::nullopt, "", from}, local));
  }
  const bool has_result = checked != nullptr && checked->result != none;
  return finish_declaration(
      outliner,
      {"function", draft.entry->key, std::move(path), draft.entry,
       has_result ? std::optional(program.expressions[checked->result].type) : std::nullopt,
       descriptor::doc_of(written), from},
      Mapping::Function, std::move(row));
}

void add_functions(Outliner& outliner, bool includes_system, Json& rows) {
  for (const Entry* entry : entries_under(outliner, outliner.body, "functions")) {
    rows.push_back(outline_function_row(outliner, *outliner.unit.functions.at(entry->key),
                                        outliner.path / "functions" / entry->key,
                                        base_file(outliner)));
  }
  for (const auto& [name, draft] : outliner.meanings.analysis.system_unit->functions) {
    if (includes_system && !outliner.unit.functions.contains(name)) {
      rows.push_back(outline_function_row(outliner, *draft, {"functions", std::string(name)},
                                          outliner.system.id));
    }
  }
}

void add_outputs(Outliner& outliner, Json& rows) {
  const CheckedProgram& program = outliner.meanings.program;
  std::map<std::string_view, std::optional<Type>> types;
  for (const Output& output : program.graphs[outliner.unit.graph].outputs) {
    types[output.name] = output.value != none ? std::optional(output.type) : std::nullopt;
  }
  for (const Entry* entry : entries_under(outliner, outliner.body, "outputs")) {
    Declared output{"output", entry->key, outliner.path / "outputs" / entry->key, entry};
    output.from = base_file(outliner);
    output.type = types[entry->key];
    Json row;
    row["value"] = outline_field(outliner, outliner.numbered({.name = "value", .required = true}),
                                 &entry->value, entry->value.span, {output.path, &outliner.top});
    rows.push_back(finish_declaration(outliner, output, Mapping::Variable, std::move(row)));
  }
}

}  // namespace

Json outline_declarations(Outliner& outliner, bool includes_system) {
  using Lists = std::vector<const std::vector<Variable>*>;
  const checking::Blueprint& graph = *outliner.unit.blueprint;
  const System& system = outliner.system;
  Json rows = Json::array();
  add_variables(outliner, "input", graph.inputs, {}, rows);
  add_variables(outliner, "variable", graph.variables,
                includes_system ? Lists{&system.variables, &system.shared} : Lists{}, rows);
  add_variables(outliner, "constant", graph.constants,
                includes_system ? Lists{&system.constants} : Lists{}, rows);
  add_events(outliner, includes_system, rows);
  add_functions(outliner, includes_system, rows);
  if (&outliner.unit != outliner.meanings.analysis.container_unit.get()) {
    add_outputs(outliner, rows);
  }
  return rows;
}

}  // namespace gsg::compiler::outlining
