#include "compiler/analysis/check/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/computed_defaults.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

Variable* find_declared(std::vector<Variable>& declared, std::string_view name) {
  const auto found = std::ranges::find(declared, name, &Variable::name);
  return found == declared.end() ? nullptr : &*found;
}

/// Only the file that is being compiled may change these. A graph that it uses may be written for a
/// smaller system, so a name of its own hides the system's.
Variable* find_in_system(Checker& checker, const Blueprint& blueprint, std::string_view key,
                         std::string_view name) {
  System& system = checker.program.system;
  if (&blueprint != &checker.blueprints.front() || key == "inputs") {
    return nullptr;
  }
  return find_declared(key == "constants" ? system.constants : system.variables, name);
}

/// The entry has a plain value, or repeats the declaration with another `default`.
void give_other_value(Checker& checker, Variable& variable, const Entry& entry,
                      const ConstantNames& constants) {
  note_use(checker, {Meaning::Variable, none, variable.span}, entry.key, entry.key_span);
  const System& system = checker.program.system;
  const Tree* literal = &entry.value;
  const Tree* type_name_written = entry.value.find("type");
  const bool has_fields = is_struct(variable.type) || is_map(variable.type);
  if (entry.value.find("default") != nullptr || (entry.value.is_mapping() && !has_fields)) {
    expect_keys(entry.value, {"type", "default"}, fmt::format("another value for '{}'", entry.key),
                checker.diagnostics);
    literal = entry.value.find("default");
    const std::optional<Type> type =
        type_name_written == nullptr ? variable.type
                                     : read_type(*type_name_written, system, checker.diagnostics);
    if (type && !have_same_shape(*type, variable.type)) {
      checker.report(codes::name_taken, type_name_written->span,
                     fmt::format("'{}' is already declared as {}, and can only be given another "
                                 "value; rename this one if it is another thing",
                                 entry.key, type_name(variable.type, system)));
      return;
    }
  }
  if (literal != nullptr && is_formula(*literal, variable.type, system, constants)) {
    variable.formula = *literal;
  } else if (literal != nullptr) {
    variable.formula.reset();
    variable.type = with_capacities_of(variable.type, fit_capacities(variable.type, *literal));
    variable.initial = read_literal(*literal, variable.type, system, checker.diagnostics)
                           .value_or(variable.initial);
  }
}

std::vector<Variable> read_declared(Checker& checker, Blueprint& blueprint, std::string_view key,
                                    Mapping role) {
  const Entry* written = find_entry(*blueprint.body, key);
  std::vector<Variable> variables;
  const ConstantNames constants =
      written != nullptr ? constants_in_sight(checker, blueprint) : ConstantNames();
  for (const Entry* entry :
       declarations_in(written != nullptr ? &written->value : nullptr, key, checker.diagnostics)) {
    if (find_in_system(checker, blueprint, key, entry->key) != nullptr) {
      continue;
    }
    if (auto variable =
            read_variable(*entry, role, checker.program.system, checker.diagnostics, constants)) {
      variables.push_back(std::move(*variable));
    } else {
      blueprint.broken_names.push_back(entry);
    }
  }
  if (key == "variables" && !variables.empty() && !checker.program.system.features.variables) {
    checker.report_feature("variables", "declaring variables", written->key_span);
  }
  return variables;
}

void report_nothing_to_change(Checker& checker, const Blueprint& blueprint, std::string_view key,
                              const Entry& entry) {
  const bool is_constant = key == "constants";
  const System& system = checker.program.system;
  const auto names_of = [&](bool constants) {
    std::vector<std::string_view> names;
    for (const auto* declared : {constants ? &blueprint.constants : &blueprint.variables,
                                 constants ? &system.constants : &system.variables}) {
      std::ranges::transform(*declared, std::back_inserter(names), &Variable::name);
    }
    return names;
  };
  if (blueprint.is_used_file && std::ranges::count(names_of(is_constant), entry.key) > 0) {
    checker.report(
        codes::bad_variant, entry.key_span,
        fmt::format("'{}' is the system's, and a graph shares that with those that it uses; "
                    "declare it in the graph that this extends",
                    entry.key));
    return;
  }
  const std::string advice =
      std::ranges::count(names_of(!is_constant), entry.key) > 0
          ? fmt::format("; write it under '{}'", is_constant ? "variables" : "constants")
          : offer_choices(entry.key, names_of(is_constant));
  checker.report(codes::bad_variant, entry.key_span,
                 fmt::format("the graph that this extends has no {} '{}'{}",
                             is_constant ? "constant" : "variable", entry.key, advice));
}

void give_values_to_system(Checker& checker, const Blueprint& file) {
  const ConstantNames constants = constants_in_sight(checker, file);
  for (const std::string_view key : {"constants", "variables"}) {
    for (const Entry* entry : declarations_in(file.body->find(key), key, checker.diagnostics)) {
      if (Variable* inherited = find_in_system(checker, file, key, entry->key)) {
        give_other_value(checker, *inherited, *entry, constants);
      }
    }
  }
}

/// Several graphs of a container may each have one of that name.
std::vector<Variable*> find_changed(Checker& checker, Blueprint& blueprint, std::string_view key,
                                    std::string_view name) {
  const auto own = key == "constants" ? &Blueprint::constants : &Blueprint::variables;
  std::vector<Variable*> found{find_declared(blueprint.*own, name),
                               find_in_system(checker, blueprint, key, name)};
  for (Blueprint* graph : blueprint.graphs) {
    found.push_back(find_declared(graph->*own, name));
  }
  std::erase(found, nullptr);
  return found;
}

void apply_variant(Checker& checker, Blueprint& blueprint, const Tree& variant) {
  expect_keys(variant, key_names(Mapping::VariantFile), "a graph that extends another",
              checker.diagnostics);
  const ConstantNames constants = constants_in_sight(checker, blueprint);
  for (const std::string_view key : {"constants", "variables"}) {
    for (const Entry* entry : declarations_in(variant.find(key), key, checker.diagnostics)) {
      const std::vector<Variable*> changed = find_changed(checker, blueprint, key, entry->key);
      for (Variable* variable : changed) {
        give_other_value(checker, *variable, *entry, constants);
      }
      if (changed.empty() &&
          std::ranges::count(blueprint.broken_names, entry->key, &Entry::key) == 0) {
        report_nothing_to_change(checker, blueprint, key, *entry);
      }
    }
  }
}

VariableId add_variable_copy(Checker& checker, Unit& unit, const Variable& declared,
                             Meaning meaning) {
  const auto id = static_cast<VariableId>(checker.program.variables.size());
  Variable& variable = checker.program.variables.emplace_back(declared);
  variable.hidden = !unit.key_prefix.empty();
  variable.activation = unit.activation;
  variable.name = unit.key_prefix + declared.name;
  if (!declared.was.empty() || unit.was_prefix != unit.key_prefix) {
    variable.was = unit.was_prefix + (declared.was.empty() ? declared.name : declared.was);
  }
  const std::string& owner = checker.program.outline.elements[unit.element].label;
  const std::string prefix = variable.hidden ? owner + unit.key_prefix.back() : "";
  variable.element = outline_member(
      checker, {ElementKind::Variable, unit.element, declared.name, prefix, declared.span},
      declared.earlier_names);
  checker.add_name(unit, declared.name, {meaning, id}, declared.span);
  return id;
}

Name add_constant(Checker& checker, const Variable& declared) {
  checker.constants.push_back({&declared});
  return {Meaning::Constant, static_cast<std::uint32_t>(checker.constants.size() - 1),
          declared.span};
}

}  // namespace

void add_system_variables(Checker& checker) {
  CheckedProgram& program = checker.program;
  for (const Variable& variable : program.system.variables) {
    const auto id = static_cast<VariableId>(program.variables.size());
    checker.system_unit->names.emplace(variable.name, Name{Meaning::Variable, id, variable.span});
    program.variables.push_back(variable);
    program.variables.back().element = outline_member(
        checker, {.name = variable.name, .span = variable.span}, variable.earlier_names);
  }
  for (const Variable& declared : program.system.shared) {
    const auto id = static_cast<VariableId>(program.variables.size());
    checker.system_unit->names.emplace(declared.name, Name{Meaning::Variable, id, declared.span});
    Variable& shared = program.variables.emplace_back(declared);
    shared.keeping = Keeping::Shared;
    shared.hidden = true;
    // Every program must give it the same capacities, so none may raise them for itself.
    shared.written = {.text = true, .list = true};
  }
  for (const Variable& constant : program.system.constants) {
    checker.system_unit->names.emplace(constant.name, add_constant(checker, constant));
  }
  name_system_functions(checker);
}

void read_blueprint_variables(Checker& checker) {
  for (Blueprint& blueprint : checker.blueprints) {
    blueprint.inputs = read_declared(checker, blueprint, "inputs", Mapping::Variable);
    blueprint.variables = read_declared(checker, blueprint, "variables", Mapping::Variable);
    blueprint.constants = read_declared(checker, blueprint, "constants", Mapping::Constant);
  }
  // Another value is read as the type that the first one has.
  compute_defaults(checker);
  checker.declared_by_system = checker.program.system.variables;
  give_values_to_system(checker, checker.blueprints.front());
  for (Blueprint& blueprint : checker.blueprints) {
    for (const Tree* variant : blueprint.variants) {
      apply_variant(checker, blueprint, *variant);
    }
  }
  compute_defaults(checker);
}

void add_unit_variables(Checker& checker, Unit& unit) {
  for (const Variable& variable : unit.blueprint->variables) {
    add_variable_copy(checker, unit, variable, Meaning::Variable);
  }
  for (const Variable& constant : unit.blueprint->constants) {
    checker.add_name(unit, constant.name, add_constant(checker, constant), constant.span);
  }
  for (const Entry* broken : unit.blueprint->broken_names) {
    const Name name{.declaration = broken->key_span};
    unit.names.emplace(broken->key, name);
    note_use(checker, name, broken->key, broken->key_span);
  }
  name_functions(checker, unit);
}

std::vector<VariableId> add_input_variables(Checker& checker, Unit& unit) {
  std::vector<VariableId> ids;
  ids.reserve(unit.blueprint->inputs.size());
  for (const Variable& input : unit.blueprint->inputs) {
    ids.push_back(add_variable_copy(checker, unit, input, Meaning::Input));
  }
  return ids;
}

}  // namespace gsg::compiler::checking
