#pragma once

// The names in an expression, a step or a text with holes. They are found by their tokens alone, so
// they are found in a graph with mistakes and on the clipboard too.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gsg::compiler::ide::edit {

struct Mentioned {
  enum class Kind : std::uint8_t {
    /// A variable, constant, local or node.
    Value,
    Function,
    /// The path in `in_state(...)`.
    State,
    /// The name that `let x` or `x in` gives.
    Binding,
  };

  Kind kind = Kind::Value;
  std::string name;
  std::size_t start = 0;
  std::size_t end = 0;
};

/// With `is_text`, only the holes are looked at.
std::vector<Mentioned> mentions_in(std::string_view text, bool is_text);

/// The name, if the text is no more than `name` or `name.port`, or one hole that is.
std::optional<std::string> sole_reference(std::string_view text, bool is_text);

/// Replaces each mention for which `new_text` gives something.
std::string with_mentions_replaced(
    std::string_view text, bool is_text,
    const std::function<std::optional<std::string>(const Mentioned&)>& new_text);

}  // namespace gsg::compiler::ide::edit
