#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gsg::property {

/// Any value that a generated graph can have. A double holds any bool, int or float exactly, and a
/// vector is a list of its components.
struct Value {
  enum class Kind { Number, String, List };

  Kind kind = Kind::Number;
  double number = 0;
  std::string text;
  std::vector<Value> items;

  Value(double scalar = 0) : number(scalar) {}
  explicit Value(std::string string) : kind(Kind::String), text(std::move(string)) {}
  explicit Value(std::vector<Value> list) : kind(Kind::List), items(std::move(list)) {}

  /// As `==` in a graph, so NaN differs from itself and 0 equals -0.
  bool operator==(const Value& other) const;
};

/// Nothing means empty.
using MaybeValue = std::optional<Value>;

/// Two values have the same text only if they are the same, counting all NaNs as one.
std::string to_text(const MaybeValue& value);

}  // namespace gsg::property
