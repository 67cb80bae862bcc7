#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/outline/field_text.hpp"
#include "compiler/ide/outline/outliner.hpp"
#include "compiler/language/system/literals.hpp"

namespace gsg::compiler::outlining {
namespace {

/// JSON has no infinity, so that is edited as an expression.
Json finite_number(const Tree& value) {
  const std::optional<double> number = to_number(value);
  return number && std::isfinite(*number) ? Json(*number) : Json();
}

Json components_of(Outliner& outliner, const Tree& value, const Type& type) {
  const std::optional<Constant> constant =
      read_literal(value, type, outliner.system, outliner.ignored);
  const auto is_finite = [](double number) { return std::isfinite(number); };
  return constant && std::ranges::all_of(constant->numbers, is_finite) ? Json(constant->numbers)
                                                                       : Json();
}

bool is_choice(const FieldPort& port, const std::string& text, const System& system) {
  if (port.literal_only) {
    return true;
  }
  // A table may have too many rows to go through for each field.
  return port.type->kind == TypeKind::Key
             ? system.tables[port.type->definition].row_numbers.contains(text)
             : std::ranges::count(port.choices, text) > 0;
}

/// What the port's control shows of a value; null if the value is no literal of that control.
Json literal_of(Outliner& outliner, const FieldPort& port, const Tree& value) {
  const std::optional<bool> flag = to_bool(value);
  switch (port.control) {
    case Control::Checkbox:
      return flag ? Json(*flag) : Json();
    case Control::Integer:
    case Control::Number:
      return finite_number(value);
    case Control::Vector:
    case Control::Colour:
      return components_of(outliner, value, *port.type);
    case Control::Choice:
      return value.is_scalar() && is_choice(port, value.text, outliner.system) ? Json(value.text)
                                                                               : Json();
    case Control::Text:
      return value.is_scalar() && (port.literal_only || value.text.find('{') == std::string::npos)
                 ? Json(value.text)
                 : Json();
    case Control::Names:
      return field_text(value, std::nullopt).text;
    case Control::Expression:
      break;
  }
  return value.text == "true" || value.text == "false" ? Json(*flag) : finite_number(value);
}

std::vector<NameMention> mentions_in(const Outliner& outliner, const FieldText& field,
                                     const Place& place) {
  std::vector<NameMention> mentions;
  for (const auto& [scalar, type, offset] : field.parts) {
    const bool is_plain_text =
        type && is_text(*type) && scalar->text.find('{') == std::string::npos;
    if (scalar->is_scalar() && !is_plain_text && !to_number(*scalar)) {
      find_mentions(outliner, outliner.parser.input(detach_scalar(outliner, *scalar), type), offset,
                    place, mentions);
    }
  }
  return mentions;
}

bool is_reference(const FieldPort& port, const std::string& text,
                  const std::vector<NameMention>& mentions) {
  const std::size_t braces = port.control == Control::Text ? 1 : 0;
  return mentions.size() == 1 && mentions.front().from == braces &&
         mentions.front().to + braces == text.size();
}

/// A list of numbers is one vector, even where a list of sources could be written.
bool is_list_of_fields(const FieldPort& port, const Tree& value) {
  const auto is_number = [](const Tree& item) { return to_number(item).has_value(); };
  const bool is_vector = port.type && has_components(*port.type) && !value.items.empty() &&
                         std::ranges::all_of(value.items, is_number);
  return value.is_list() && (port.control == Control::Names || (port.multi && !is_vector));
}

void describe_value(Outliner& outliner, const FieldPort& port, const Tree& value, const Site& site,
                    Json& field) {
  const FieldText written = field_text(value, port.type);
  // GetVariable names its variable in a port that takes nothing else, and has a wire all the same.
  const bool may_name = !port.literal_only || port.name == "Variable";
  const std::vector<NameMention> mentions =
      may_name ? mentions_in(outliner, written, *site.place) : std::vector<NameMention>();
  if (is_list_of_fields(port, value)) {
    field["items"] = Json::array();
    for (std::size_t index = 0; index < value.items.size(); ++index) {
      const Tree& item = value.items[index];
      field["items"].push_back(outline_field(outliner, port, &item, item.span, site / index));
    }
  } else {
    wire_mentions(outliner, mentions, site.path);
  }
  Json literal = mentions.empty() || port.literal_only ? literal_of(outliner, port, value) : Json();
  field["value"] = written.text;
  if (!literal.is_null()) {
    field["form"] = "literal";
    field["literal"] = std::move(literal);
  } else {
    field["form"] = is_reference(port, written.text, mentions) ? "reference" : "expression";
  }
  set_if_any(field, "mentions", mentions_json(mentions, written.text));
}

}  // namespace

Json outline_field(Outliner& outliner, const FieldPort& port, const Tree* value,
                   std::optional<Span> span, const Site& site) {
  Json field;
  field["port"] = port.number;
  if (value != nullptr) {
    describe_value(outliner, port, *value, site, field);
  } else {
    field["form"] = "unset";
    Json literal = port.default_value ? literal_of(outliner, port, *port.default_value) : Json();
    if (!literal.is_null()) {
      field["literal"] = std::move(literal);
    }
  }
  return outliner.file.things.finish(std::move(field), site.path, span);
}

Json outline_fields(Outliner& outliner, const FieldPorts& ports, const Tree& mapping,
                    const Site& site) {
  Json fields = Json::array();
  for (const FieldPort& port : ports) {
    const Entry* entry = checking::find_entry(mapping, port.name);
    fields.push_back(outline_field(outliner, port, entry != nullptr ? &entry->value : nullptr,
                                   span_of(entry), site / port.name));
  }
  return fields;
}

}  // namespace gsg::compiler::outlining
