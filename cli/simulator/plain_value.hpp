#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gsg/gsg.h"
#include "gsg/tree.hpp"

namespace gsg::cli {

struct PlainValue;
struct NamedValue;
using ValueList = std::vector<PlainValue>;
using NamedValues = std::vector<NamedValue>;

struct Handle {
  std::uint64_t bits = 0;
};

/// A value in the shape of JSON, for printing and comparing. `monostate` is null. A vector becomes
/// a list of numbers, and an enum the name of its value.
struct PlainValue {
  std::variant<std::monostate, bool, std::int64_t, double, Handle, std::string, ValueList,
               NamedValues>
      content;
};

struct NamedValue {
  std::string name;
  PlainValue value;
  /// Set if the value came from a variable or port. It lasts as long as that program.
  const gsg_type* type = nullptr;
};

PlainValue list_of(const std::vector<std::string>& texts);
/// Converts the tree's lists and mappings, and leaves its other values to `convert_leaf`.
PlainValue from_tree(const compiler::Tree& tree, PlainValue (*convert_leaf)(const compiler::Tree&));
/// Appends the numbers in a value, however deep in lists they are. A bool counts as 0 or 1.
void append_numbers(const PlainValue& value, std::vector<double>& numbers);
/// Null if there is none of that name.
const PlainValue* find_value(const NamedValues& values, std::string_view name);

inline constexpr double default_tolerance = 1e-5;

/// Compares two values of one type. Floats may differ by the tolerance, which is relative above 1.
bool is_same(const PlainValue& expected, const PlainValue& actual, double tolerance);

/// On one line, as a scenario would write it.
std::string to_text(const PlainValue& value);
/// Non-finite numbers become "NaN", "Infinity" and "-Infinity". On one line unless `indented`.
std::string to_json(const PlainValue& value, bool indented = false);

}  // namespace gsg::cli
