#include "cli/simulator/plain_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace gsg::cli {
namespace {

using Json = nlohmann::ordered_json;

Json content_to_json(double number) {
  if (std::isnan(number)) {
    return "NaN";
  }
  if (std::isinf(number)) {
    return number > 0 ? "Infinity" : "-Infinity";
  }
  return number;
}

Json value_to_json(const PlainValue& value);

Json content_to_json(const ValueList& items) {
  Json array = Json::array();
  for (const PlainValue& item : items) {
    array.push_back(value_to_json(item));
  }
  return array;
}

Json content_to_json(const NamedValues& entries) {
  // The names are distinct already, and inserting by key would search for each one.
  Json::object_t object;
  object.reserve(entries.size());
  for (const NamedValue& entry : entries) {
    object.emplace_back(entry.name, value_to_json(entry.value));
  }
  return object;
}

Json content_to_json(Handle handle) {
  return handle.bits;
}

Json content_to_json(std::monostate /*empty*/) {
  return nullptr;
}

/// A bool, a whole number or a string.
Json content_to_json(const auto& scalar) {
  return scalar;
}

Json value_to_json(const PlainValue& value) {
  return std::visit([](const auto& content) { return content_to_json(content); }, value.content);
}

bool is_near(double expected, double actual, double tolerance) {
  if (!std::isfinite(expected)) {
    return expected == actual || (std::isnan(expected) && std::isnan(actual));
  }
  return std::abs(expected - actual) <= tolerance * std::max(1.0, std::abs(expected));
}

}  // namespace

bool is_same(const PlainValue& expected, const PlainValue& actual, double tolerance) {
  // Only one of them is empty.
  if (expected.content.index() != actual.content.index()) {
    return false;
  }
  if (const auto* items = std::get_if<ValueList>(&actual.content)) {
    return std::ranges::equal(std::get<ValueList>(expected.content), *items,
                              [&](const PlainValue& wanted, const PlainValue& item) {
                                return is_same(wanted, item, tolerance);
                              });
  }
  if (const auto* parts = std::get_if<NamedValues>(&actual.content)) {
    // A map's entries may be written in any order.
    const auto& wanted = std::get<NamedValues>(expected.content);
    return wanted.size() == parts->size() &&
           std::ranges::all_of(wanted, [&](const NamedValue& part) {
             const PlainValue* found = find_value(*parts, part.name);
             return found != nullptr && is_same(part.value, *found, tolerance);
           });
  }
  if (const auto* number = std::get_if<double>(&actual.content)) {
    return is_near(std::get<double>(expected.content), *number, tolerance);
  }
  return to_text(expected) == to_text(actual);
}

PlainValue list_of(const std::vector<std::string>& texts) {
  ValueList items;
  items.reserve(texts.size());
  for (const std::string& text : texts) {
    items.push_back({text});
  }
  return {std::move(items)};
}

PlainValue from_tree(const compiler::Tree& tree,
                     PlainValue (*convert_leaf)(const compiler::Tree&)) {
  ValueList items;
  NamedValues entries;
  for (const compiler::Tree& item : tree.items) {
    items.push_back(from_tree(item, convert_leaf));
  }
  for (const compiler::Entry& entry : tree.entries) {
    entries.push_back({entry.key, from_tree(entry.value, convert_leaf)});
  }
  if (tree.is_mapping()) {
    return {std::move(entries)};
  }
  return tree.is_list() ? PlainValue{std::move(items)} : convert_leaf(tree);
}

void append_numbers(const PlainValue& value, std::vector<double>& numbers) {
  if (const auto* items = std::get_if<ValueList>(&value.content)) {
    for (const PlainValue& item : *items) {
      append_numbers(item, numbers);
    }
  } else if (const auto* real = std::get_if<double>(&value.content)) {
    numbers.push_back(*real);
  } else if (const auto* whole = std::get_if<std::int64_t>(&value.content)) {
    numbers.push_back(static_cast<double>(*whole));
  } else if (const auto* flag = std::get_if<bool>(&value.content)) {
    numbers.push_back(*flag ? 1 : 0);
  }
}

const PlainValue* find_value(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? nullptr : &found->value;
}

std::string to_text(const PlainValue& value) {
  std::vector<std::string> parts;
  if (const auto* items = std::get_if<ValueList>(&value.content)) {
    for (const PlainValue& item : *items) {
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

std::string to_json(const PlainValue& value, bool indented) {
  return value_to_json(value).dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gsg::cli
