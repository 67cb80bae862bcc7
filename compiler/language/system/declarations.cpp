#include "compiler/language/system/declarations.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

void report_inapplicable(const Tree& declaration, std::string_view key, std::string_view meant_for,
                         Diagnostics& diagnostics) {
  if (const Tree* value = declaration.find(key)) {
    diagnostics.report(codes::conflicting_keys, value->span,
                       fmt::format("'{}' is only for {}; remove it", key, meant_for));
  }
}

Type with_declared_capacities(Type type, const Tree& declaration, Diagnostics& diagnostics) {
  const auto declare = [&](std::string_view key, std::uint32_t& capacity) {
    capacity = capacity_setting(declaration, key, limits::capacity, diagnostics).value_or(capacity);
  };
  if (is_sequence(type)) {
    declare("capacity", type.is_list ? type.list_capacity : type.text_capacity);
  } else {
    report_inapplicable(declaration, "capacity", "strings and lists", diagnostics);
  }
  if (type.is_list && is_text(item_type(type))) {
    declare("item_capacity", type.text_capacity);
  } else {
    report_inapplicable(declaration, "item_capacity", "lists of strings", diagnostics);
  }
  return type;
}

WrittenCapacities written_capacities(const Type& type, const Tree& declaration) {
  return {.text = is_fixed_capacity(declaration, type.is_list ? "item_capacity" : "capacity"),
          .list = type.is_list && is_fixed_capacity(declaration, "capacity")};
}

/// Such as `1.5f`, `1/60`, `pi` or `vec3(0, 1, 0)`.
bool resembles_computed_value(std::string_view text) {
  const std::size_t first = text.find_first_not_of("+-.(");
  const bool starts_as_number =
      first != std::string_view::npos && text[first] >= '0' && text[first] <= '9';
  const bool is_call = text.ends_with(')') && text.find('(') < text.find(' ');
  return starts_as_number || is_call || text == "pi" || text == "tau";
}

std::optional<Type> variable_type(const Entry& entry, const Tree* literal, const System& system,
                                  Diagnostics& diagnostics) {
  if (const Tree* name = entry.value.find("type")) {
    return read_type(*name, system, diagnostics);
  }
  const auto type = literal == nullptr ? std::nullopt : literal_type(*literal, system);
  if (!type) {
    const bool is_list = literal != nullptr && literal->is_list();
    diagnostics.report(codes::untyped_variable, entry.value.span,
                       fmt::format("the type of '{}' can't be told from this; write {}", entry.key,
                                   is_list ? "it out, as in {type: list<int>, default: [1]}"
                                           : "a value such as 0.0, or a type: {type: float}"));
  } else if (entry.value.is_scalar() && !literal->quoted && find_type(literal->text, system)) {
    diagnostics.report(codes::type_as_value, literal->span,
                       fmt::format("this makes '{0}' a string that holds \"{1}\"; write "
                                   "{{type: {1}}} for that type, or quote the text",
                                   entry.key, literal->text));
  } else if (is_text(*type) && !literal->quoted && resembles_computed_value(literal->text)) {
    diagnostics.report(codes::type_as_value, literal->span,
                       fmt::format("this makes '{}' a string that holds \"{}\", since a default is "
                                   "not computed and has no suffix; write a plain value such as "
                                   "1.5 or [0, 1, 0], or quote the text",
                                   entry.key, literal->text));
  }
  return type;
}

std::optional<Variable> read_variable(const Entry& entry, const System& system,
                                      Diagnostics& diagnostics, const RowFinder& find_row) {
  const Tree& declaration = entry.value;
  const bool keys_are_known = expect_keys(declaration, key_names(Mapping::Variable),
                                          fmt::format("variable '{}'", entry.key), diagnostics);
  if (!keys_are_known && declaration.find("type") == nullptr) {
    return std::nullopt;
  }
  const Tree* literal = declaration.is_mapping() ? declaration.find("default") : &declaration;
  const std::optional<Type> type = variable_type(entry, literal, system, diagnostics);
  if (!type) {
    return std::nullopt;
  }
  Variable variable{.name = entry.key,
                    .earlier_names = names_setting(declaration, "was", diagnostics),
                    .doc = doc_of(declaration),
                    .span = entry.key_span,
                    .type = with_declared_capacities(*type, declaration, diagnostics),
                    .written = written_capacities(*type, declaration),
                    .initial = default_value(*type)};
  variable.was = variable.earlier_names.empty() ? "" : variable.earlier_names.front();
  if (literal != nullptr) {
    variable.type = fit_capacities(variable.type, *literal);
    variable.initial = read_literal(*literal, variable.type, system, diagnostics, find_row)
                           .value_or(variable.initial);
  }
  return variable;
}

void read_range(Port& port, const Tree& declaration, Diagnostics& diagnostics) {
  const Type scalar = component_type(item_type(port.type));
  if (scalar != int_type && scalar != float_type && scalar != double_type) {
    report_inapplicable(declaration, "min", "numbers and vectors", diagnostics);
    report_inapplicable(declaration, "max", "numbers and vectors", diagnostics);
    return;
  }
  port.min = number_setting(declaration, "min", diagnostics);
  port.max = number_setting(declaration, "max", diagnostics);
  if (port.min && port.max && *port.min > *port.max) {
    diagnostics.report(codes::conflicting_keys, declaration.find("max")->span,
                       fmt::format("'max' is below 'min', which is {}; swap them", *port.min));
    port.min = port.max = std::nullopt;
  }
}

void read_port_default(Port& port, const Tree& literal, const System& system,
                       Diagnostics& diagnostics) {
  port.default_value = literal;
  port.type = fit_capacities(port.type, literal);
  const RowFinder any_row = [](std::uint32_t, std::string_view) { return std::optional(0U); };
  if (const auto value = read_literal(literal, port.type, system, diagnostics, any_row)) {
    check_range(*value, port, literal.span, diagnostics);
  }
}

std::optional<Port> read_port(const Entry& entry, Mapping role, const System& system,
                              Diagnostics& diagnostics) {
  const Tree& declaration = entry.value;
  const std::string what = fmt::format("'{}'", entry.key);
  const bool keys_are_known = expect_keys(declaration, key_names(role), what, diagnostics);
  const Tree* name = declaration.is_mapping() ? declaration.find("type") : &declaration;
  if (name == nullptr && keys_are_known) {
    diagnostics.report(codes::missing_key, entry.key_span,
                       fmt::format("{} needs a 'type', such as float", what));
  }
  const auto type = name == nullptr ? std::nullopt : read_type(*name, system, diagnostics);
  if (!type) {
    return std::nullopt;
  }
  Port port{.name = entry.key,
            .title = text_setting(declaration, "title", diagnostics).value_or(""),
            .doc = doc_of(declaration),
            .span = entry.key_span,
            .type = with_declared_capacities(*type, declaration, diagnostics),
            .written = written_capacities(*type, declaration)};
  port.earlier_names = names_setting(declaration, "was", diagnostics);
  read_range(port, declaration, diagnostics);
  port.connection_only = flag_setting(declaration, "connection_only", diagnostics).value_or(false);
  port.optional = flag_setting(declaration, "optional", diagnostics).value_or(false);
  port.multi = flag_setting(declaration, "multi", diagnostics).value_or(false);
  if (port.multi && type->is_list) {
    report_inapplicable(declaration, "multi", "an input that is not itself a list", diagnostics);
  }
  if (const Tree* literal = declaration.find("default")) {
    read_port_default(port, *literal, system, diagnostics);
  }
  return port;
}

double read_buffer(const Tree& event, const System& system, Diagnostics& diagnostics) {
  const Tree* value = event.find("buffer");
  if (value != nullptr && (value->is_mapping() || find_type(value->text, system))) {
    diagnostics.report(codes::reserved_name, value->span,
                       "'buffer' is the seconds for which an event is offered again, so a field "
                       "can't have that name; rename it");
    return 0;
  }
  const double seconds = number_setting(event, "buffer", diagnostics).value_or(0);
  if (seconds < 0 || std::isinf(seconds)) {
    diagnostics.report(codes::out_of_range, value->span,
                       "'buffer' must be a finite number of seconds, 0 or more");
    return 0;
  }
  return seconds;
}

void add_field(Event& event, const Entry& field, const System& system, Diagnostics& diagnostics) {
  if (auto port = read_port(field, Mapping::EventField, system, diagnostics)) {
    event.fields.push_back(std::move(*port));
  }
}

}  // namespace
}  // namespace descriptor

bool is_event_field(const Entry& entry, const System& system) {
  // A field may be called `was`. It is told from an earlier name by having a type.
  if (entry.key == "was") {
    return entry.value.is_mapping() || find_type(entry.value.text, system);
  }
  return entry.key != "buffer" && !is_annotation(entry);
}

std::vector<Variable> read_variables(const Tree& variables, const System& system,
                                     Diagnostics& diagnostics, const RowFinder& find_row) {
  std::vector<Variable> result;
  for (const Entry* entry : descriptor::declarations_in(&variables, "variables", diagnostics)) {
    if (auto variable = descriptor::read_variable(*entry, system, diagnostics, find_row)) {
      result.push_back(std::move(*variable));
    }
  }
  return result;
}

std::vector<Event> read_events(const Tree& events, const System& system, Diagnostics& diagnostics) {
  std::vector<Event> result;
  for (const Entry* entry : descriptor::declarations_in(&events, "events", diagnostics)) {
    Event event{.name = entry->key,
                .doc = descriptor::doc_of(entry->value),
                .span = entry->key_span,
                .buffer = descriptor::read_buffer(entry->value, system, diagnostics)};
    const std::string what = fmt::format("the fields of event '{}'", entry->key);
    for (const Entry* field : descriptor::declarations_in(&entry->value, what, diagnostics)) {
      if (is_event_field(*field, system)) {
        descriptor::add_field(event, *field, system, diagnostics);
      } else if (field->key == "was") {
        event.earlier_names = descriptor::names_setting(entry->value, "was", diagnostics);
      }
    }
    result.push_back(std::move(event));
  }
  return result;
}

std::vector<Port> read_ports(const Tree& ports, Mapping role, const System& system,
                             Diagnostics& diagnostics) {
  const std::string_view what = role == Mapping::Column ? "a table's columns" : "ports";
  std::vector<Port> result;
  for (const Entry* entry : descriptor::declarations_in(&ports, what, diagnostics)) {
    if (auto port = descriptor::read_port(*entry, role, system, diagnostics)) {
      result.push_back(std::move(*port));
    }
  }
  return result;
}

}  // namespace gsg::compiler
