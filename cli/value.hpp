#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::cli {

struct Value;
struct NamedValue;
using ValueList = std::vector<Value>;
using NamedValues = std::vector<NamedValue>;

struct Handle {
  std::uint64_t bits = 0;
};

/// Anything that gsgc prints as data. The first alternative is empty. A vector is a list, and an
/// enum is its name.
struct Value {
  std::variant<std::monostate, bool, std::int64_t, double, Handle, std::string, ValueList,
               NamedValues>
      content;
};

struct NamedValue {
  std::string name;
  Value value;
  /// Set if the value came from a variable or port. It lasts as long as that program.
  const gsg_type* type = nullptr;
};

Value list_of(const std::vector<std::string>& texts);
/// Null if there is none of that name.
const Value* find_value(const NamedValues& values, std::string_view name);

/// On one line, as a scenario would write it.
std::string to_text(const Value& value);
/// Non-finite numbers become "NaN", "Infinity" and "-Infinity". On one line unless `indented`.
std::string to_json(const Value& value, bool indented = false);

}  // namespace gsg::cli
