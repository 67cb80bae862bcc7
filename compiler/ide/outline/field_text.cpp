#include "compiler/ide/outline/field_text.hpp"

#include <algorithm>

#include "compiler/ide/outline/things.hpp"

namespace gsg::compiler::outlining {
namespace {

/// A scalar within a list or mapping needs quotes if it has any of YAML's own punctuation.
std::string flow_scalar(const std::string& text) {
  const bool is_plain = !text.empty() && text.find_first_of(",[]{}:#\"'\n") == std::string::npos &&
                        text.front() != ' ' && text.back() != ' ';
  return is_plain ? text : Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Type> type_under(const std::optional<Type>& type, const std::string& key) {
  if (type && is_map(*type)) {
    return value_type(*type);
  }
  if (!type || !is_struct(*type)) {
    return std::nullopt;
  }
  const auto member = std::ranges::find(members_of(*type), key, &Member::name);
  return member != members_of(*type).end() ? std::optional(member->type) : std::nullopt;
}

void append_flow(const Tree& value, const std::optional<Type>& type, FieldText& field) {
  if (!value.is_list() && !value.is_mapping()) {
    const std::string written = flow_scalar(value.text);
    const std::size_t quotes = written.size() - value.text.size();
    if (quotes <= 2) {
      field.parts.push_back({&value, type, field.text.size() + quotes / 2});
    }
    field.text += written;
    return;
  }
  field.text += value.is_list() ? '[' : '{';
  for (const Tree& item : value.items) {
    field.text += &item != value.items.data() ? ", " : "";
    append_flow(item, type ? std::optional(item_type(*type)) : type, field);
  }
  for (const Entry& entry : value.entries) {
    field.text += (&entry != value.entries.data() ? ", " : "") + flow_scalar(entry.key) + ": ";
    append_flow(entry.value, type_under(type, entry.key), field);
  }
  field.text += value.is_list() ? ']' : '}';
}

}  // namespace

FieldText field_text(const Tree& value, const std::optional<Type>& type) {
  if (!value.is_list() && !value.is_mapping()) {
    return {value.text, {{&value, type, 0}}};
  }
  FieldText field;
  append_flow(value, type, field);
  return field;
}

}  // namespace gsg::compiler::outlining
