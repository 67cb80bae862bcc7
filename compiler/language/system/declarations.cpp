#include "compiler/language/system/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"
#include "schema/format/layout.hpp"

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
  const auto declared = [&](std::string_view key, Type part, std::string_view meant_for) {
    if (!is_sequence(part)) {
      report_inapplicable(declaration, key, meant_for, diagnostics);
    } else if (const auto room =
                   capacity_setting(declaration, key, limits::capacity, diagnostics)) {
      part.capacity = *room;
    }
    return part;
  };
  const Type key = declared("key_capacity", is_map(type) ? key_type(type) : int_type,
                            "maps whose keys are strings");
  const Type held = is_map(type) ? value_type(type) : item_type(type);
  const Type item = declared("item_capacity", has_items(type) ? held : int_type,
                             "lists and maps that hold strings, lists or maps");
  if (has_items(type)) {
    type = is_map(type) ? map_of(key, item, type.capacity) : list_of(item, type.capacity);
  }
  return declared("capacity", type, "strings, lists and maps");
}

WrittenCapacities written_capacities(const Type& type, const Tree& declaration) {
  return {.text = is_fixed_capacity(declaration, has_items(type) ? "item_capacity" : "capacity"),
          .list = has_items(type) && is_fixed_capacity(declaration, "capacity")};
}

constexpr std::string_view between_words = " +-*/%(),.[]{}<>=!?:&|";

/// Such as `1.5f`, `1/60`, `pi` or `vec3(0, 1, 0)`.
bool resembles_computed_value(std::string_view text) {
  const std::size_t first = text.find_first_not_of("+-.(");
  const bool starts_as_number =
      first != std::string_view::npos && text[first] >= '0' && text[first] <= '9';
  const bool is_call = text.ends_with(')') && text.find('(') < text.find(' ');
  return starts_as_number || is_call || text == "pi" || text == "tau";
}

/// Two words with only a space between them are no expression.
bool is_prose(std::string_view text) {
  const auto is_in_word = [](char letter) {
    return between_words.find(letter) == std::string_view::npos;
  };
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == ' ' && is_in_word(text[i - 1]) && is_in_word(text[i + 1])) {
      return true;
    }
  }
  return false;
}

std::optional<Type> variable_type(const Entry& entry, const Tree* literal, const System& system,
                                  Diagnostics& diagnostics) {
  if (const Tree* name = entry.value.find("type")) {
    return read_type(*name, system, diagnostics);
  }
  const auto type = literal == nullptr ? std::nullopt : literal_type(*literal, system);
  if (!type) {
    const bool has_items = literal != nullptr && literal->is_list();
    diagnostics.report(codes::untyped_variable, entry.value.span,
                       fmt::format("the type of '{}' can't be told from this; write {}", entry.key,
                                   has_items ? "it out, as in {type: list<int>, default: [1]}"
                                             : "a value such as 0.0, or a type: {type: float}"));
  } else if (entry.value.is_scalar() && !literal->quoted && find_type(literal->text, system)) {
    diagnostics.report(codes::type_as_value, literal->span,
                       fmt::format("this makes '{0}' a string that holds \"{1}\"; write "
                                   "{{type: {1}}} for that type, or quote the text",
                                   entry.key, literal->text));
  } else if (is_text(*type) && !literal->quoted && resembles_computed_value(literal->text)) {
    diagnostics.report(codes::type_as_value, literal->span,
                       fmt::format("this makes '{}' a string that holds \"{}\", since a default is "
                                   "computed only from constants, and has no suffix; write a plain "
                                   "value such as 1.5 or [0, 1, 0], or quote the text",
                                   entry.key, literal->text));
  }
  return type;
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
  if (const auto value =
          read_literal(literal, port.type, system, diagnostics, Rows::MayComeLater)) {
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
  // As with a variable, a number or a bool gives both the type and the default.
  const std::optional<Type> of_literal = literal_type(declaration, system);
  const bool is_literal =
      of_literal && !is_text(item_type(*of_literal)) &&
      (role == Mapping::EventField || role == Mapping::FunctionInput || role == Mapping::Column);
  const auto type =
      is_literal || name == nullptr ? of_literal : read_type(*name, system, diagnostics);
  if (!type) {
    return std::nullopt;
  }
  Port port{.name = entry.key,
            .title = text_setting(declaration, "title", diagnostics).value_or(""),
            .doc = doc_of(declaration),
            .span = entry.key_span,
            .type = with_declared_capacities(*type, declaration, diagnostics),
            .written = written_capacities(*type, declaration)};
  if (!can_exist(port.type, entry.key_span, diagnostics)) {
    return std::nullopt;
  }
  port.earlier_names = names_setting(declaration, "was", diagnostics);
  read_range(port, declaration, diagnostics);
  port.connection_only = flag_setting(declaration, "connection_only", diagnostics).value_or(false);
  port.extra = flag_setting(declaration, "extra", diagnostics).value_or(false);
  port.optional = flag_setting(declaration, "optional", diagnostics).value_or(false) || port.extra;
  port.has_holes = flag_setting(declaration, "holes", diagnostics).value_or(false);
  if (type->kind != TypeKind::Text) {
    report_inapplicable(declaration, "holes", "a column of type text", diagnostics);
  }
  port.multi = flag_setting(declaration, "multi", diagnostics).value_or(false);
  if (port.multi && is_list(*type)) {
    report_inapplicable(declaration, "multi", "an input that is not itself a list", diagnostics);
  }
  if (const Tree* literal = is_literal ? &declaration : declaration.find("default")) {
    read_port_default(port, *literal, system, diagnostics);
  }
  return port;
}

/// Reads `from`, which names a part of one of the inputs before this one.
void read_port_origin(Port& port, const Tree& from, const std::vector<Port>& earlier,
                      const System& system, Diagnostics& diagnostics) {
  const std::size_t dot = from.text.rfind('.');
  const std::string part = from.text.substr(dot + 1);
  const auto input = std::ranges::find(earlier, from.text.substr(0, dot), &Port::name);
  std::optional<Type> type;
  if (input != earlier.end() && input->type.kind == TypeKind::Text && part == "key") {
    type = string_type(0);
  } else if (input != earlier.end() && input->type.kind == TypeKind::Text &&
             (part == "attributes" || part == "ranges")) {
    type = list_of(part == "ranges" ? int_type : string_type(0), 0);
  } else if (input != earlier.end() && input->type.kind == TypeKind::Key) {
    const std::vector<Port>& columns = system.tables[input->type.definition].columns;
    const auto column = std::ranges::find(columns, part, &Port::name);
    type = column != columns.end() ? std::optional(column->type) : std::nullopt;
  }
  if (!type || !have_same_shape(*type, port.type) || !port.optional) {
    diagnostics.report(codes::conflicting_keys, from.span,
                       "'from' is for an optional input, and names the 'key', 'attributes' or "
                       "'ranges' of an earlier text "
                       "input or a column of an earlier key input, of the same type as this one");
    return;
  }
  port.from_input = input->name;
  port.from_part = part;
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

bool names_a_constant(std::string_view text, const ConstantNames& constants) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(between_words, start), text.size());
    if (constants.contains(text.substr(start, end - start))) {
      return true;
    }
    start = end + 1;
  }
  return false;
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

std::optional<Variable> read_variable(const Entry& entry, Mapping role, const System& system,
                                      Diagnostics& diagnostics, const ConstantNames& constants) {
  using namespace descriptor;
  const Tree& declaration = entry.value;
  const bool keys_are_known = expect_keys(declaration, key_names(role),
                                          fmt::format("variable '{}'", entry.key), diagnostics);
  if (!keys_are_known && declaration.find("type") == nullptr) {
    return std::nullopt;
  }
  const Tree* literal = declaration.is_mapping() ? declaration.find("default") : &declaration;
  const Tree* written_type = declaration.find("type");
  const std::optional<Type> declared =
      written_type != nullptr ? find_type(written_type->text, system) : std::nullopt;
  const bool is_computed = literal != nullptr && is_formula(*literal, declared, system, constants);
  const bool has_type = !is_computed || written_type != nullptr;
  const std::optional<Type> type =
      has_type ? variable_type(entry, literal, system, diagnostics) : int_type;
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
  variable.is_private = flag_setting(declaration, "private", diagnostics).value_or(false);
  if (!can_exist(variable.type, entry.key_span, diagnostics)) {
    return std::nullopt;
  }
  if (is_computed) {
    variable.formula = *literal;
    variable.has_type = has_type;
  } else if (literal != nullptr) {
    variable.type = fit_capacities(variable.type, *literal);
    variable.initial =
        read_literal(*literal, variable.type, system, diagnostics).value_or(variable.initial);
  }
  return variable;
}

bool is_formula(const Tree& value, const std::optional<Type>& type, const System& system,
                const ConstantNames& constants) {
  // JSON quotes every formula, so quotes only matter where the value could be a string.
  const bool may_be_text = !type || is_text(*type);
  if (constants.empty() || (may_be_text && (value.quoted || descriptor::is_prose(value.text)))) {
    return false;
  }
  if (std::ranges::count(labels_of(type, system), value.text) > 0) {
    return false;
  }
  return descriptor::names_a_constant(value.text, constants);
}

ConstantNames constant_names(const System& system, const Tree& file) {
  ConstantNames names;
  for (const Variable& constant : system.constants) {
    names.insert(constant.name);
  }
  if (const Tree* written = file.find("constants")) {
    for (const Entry& entry : written->entries) {
      if (!is_annotation(entry)) {
        names.insert(entry.key);
      }
    }
  }
  return names;
}

bool can_exist(const Type& type, Span span, Diagnostics& diagnostics) {
  const Layout layout = layout_of(type);
  // A map counts twice, with its entry. Emitting reports a plain list that is too large.
  if (layout.depth > 2 * limits::type_depth) {
    diagnostics.report(descriptor::codes::type_too_large, span,
                       fmt::format("types may only be nested {} deep", 2 * limits::type_depth));
    return false;
  }
  if ((layout.depth > 1 || is_struct(type)) && layout.size > schema::max_instance_bytes) {
    diagnostics.report(descriptor::codes::type_too_large, span,
                       fmt::format("one value of this type would take more than the {} bytes that "
                                   "an instance may; lower a 'capacity' in it",
                                   schema::max_instance_bytes));
    return false;
  }
  return true;
}

void report_declared_twice(std::string_view what, std::string_view name, Span span, Span first,
                           const Sources& sources, Diagnostics& diagnostics) {
  diagnostics.report(
      descriptor::codes::declared_twice, span,
      fmt::format("{} '{}' is already declared at {}:{}; rename or remove one", what, name,
                  sources.files()[first.file].path, sources.position(first).line));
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
      if (const Tree* from = entry->value.find("from")) {
        descriptor::read_port_origin(*port, *from, result, system, diagnostics);
      }
      result.push_back(std::move(*port));
    }
  }
  return result;
}

}  // namespace gsg::compiler
