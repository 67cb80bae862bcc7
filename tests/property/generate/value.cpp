#include "tests/property/generate/value.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gsg::property {

bool Value::operator==(const Value& other) const = default;

std::string to_text(const MaybeValue& value) {
  if (!value) {
    return "empty";
  }
  if (value->kind == Value::Kind::Number) {
    return std::isnan(value->number) ? "nan" : fmt::format("{}", value->number);
  }
  if (value->kind == Value::Kind::String) {
    return "'" + value->text + "'";
  }
  std::string items;
  for (const Value& item : value->items) {
    items += (items.empty() ? "" : ", ") + to_text(item);
  }
  return "[" + items + "]";
}

}  // namespace gsg::property
