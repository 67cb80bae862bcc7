#include "cli/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/overloaded.hpp"

namespace gsg::cli {
namespace {

using Json = nlohmann::ordered_json;

Json number_to_json(double number) {
  if (std::isnan(number)) {
    return "NaN";
  }
  if (std::isinf(number)) {
    return number > 0 ? "Infinity" : "-Infinity";
  }
  return number;
}

Json value_to_json(const Value& value) {
  const auto list = [](const ValueList& items) {
    Json array = Json::array();
    for (const Value& item : items) {
      array.push_back(value_to_json(item));
    }
    return array;
  };
  const auto mapping = [](const NamedValues& entries) {
    // The names are distinct already, and inserting by key would search for each one.
    Json::object_t object;
    object.reserve(entries.size());
    for (const NamedValue& entry : entries) {
      object.emplace_back(entry.name, value_to_json(entry.value));
    }
    return Json(std::move(object));
  };
  return std::visit(
      Overloaded{[](std::monostate) { return Json(); }, [](bool flag) { return Json(flag); },
                 [](std::int64_t number) { return Json(number); },
                 [](double number) { return number_to_json(number); },
                 [](Handle handle) { return Json(handle.bits); },
                 [](const std::string& text) { return Json(text); }, list, mapping},
      value.content);
}

}  // namespace

Value list_of(const std::vector<std::string>& texts) {
  ValueList items;
  items.reserve(texts.size());
  for (const std::string& text : texts) {
    items.push_back({text});
  }
  return {std::move(items)};
}

const Value* find_value(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? nullptr : &found->value;
}

std::string to_text(const Value& value) {
  std::vector<std::string> parts;
  if (const auto* items = std::get_if<ValueList>(&value.content)) {
    for (const Value& item : *items) {
      parts.push_back(to_text(item));
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (const auto* entries = std::get_if<NamedValues>(&value.content)) {
    for (const NamedValue& entry : *entries) {
      parts.push_back(entry.name + ": " + to_text(entry.value));
    }
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
  if (const auto* number = std::get_if<double>(&value.content)) {
    return std::isnan(*number) ? "nan" : fmt::format("{}", *number);
  }
  return to_json(value);
}

std::string to_json(const Value& value, bool indented) {
  return value_to_json(value).dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gsg::cli
