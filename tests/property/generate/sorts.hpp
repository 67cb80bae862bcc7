#pragma once

// The types that generated graphs use, and what can be written with each.
//
// A pattern is text in which `$` and the letter of a sort stand for any expression of that sort.
// `#` and a letter name the item of a loop, which the expressions after the next comma may read.

#include <string>
#include <string_view>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/value.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

enum class Sort {
  Bool,
  Int,
  Float,
  Vector,
  String,
  IntList,
  StringList,
  VectorList,
  Stack,
  Bag,
  Tally,
  Shelf,
  Grid
};

/// In the order of Sort. `w` is for words, and `r` for a route. `t` is the struct Stack and `g` a
/// bag of them, `m` a map from strings to ints, `h` a shelf that maps ints to stacks, and `n` a
/// list of lists.
inline constexpr std::string_view sort_letters = "bifvslwrtgmhn";

struct SortDescription {
  std::string type;
  /// Every graph that uses the sort declares these, by name and first value.
  std::vector<std::pair<std::string, Yaml>> variables;
  /// The simplest two come first.
  std::vector<std::string> literals;
  /// Patterns that give this sort, and can't fault.
  std::vector<std::string> expressions;
  /// Patterns that may fault.
  std::vector<std::string> risky_expressions;
  /// Patterns in which `@` stands for a variable of this sort. A few may fault.
  std::vector<std::string> assignments;
};

const SortDescription& describe(Sort sort);
/// Adds Stack, and the table of its keys, to a system.
void declare_stacks(Yaml& system);

inline Sort sort_of_letter(char letter) {
  return static_cast<Sort>(sort_letters.find(letter));
}

/// The pattern for any expression of the sort.
inline std::string any_of_sort(Sort sort) {
  return {'$', sort_letters[static_cast<int>(sort)]};
}

/// The same for a port of the sort, since one that takes a string takes it as text.
inline std::string any_input_of_sort(Sort sort) {
  return sort == Sort::String ? "{$s}" : any_of_sort(sort);
}

/// A small value, such as a game might give.
Value random_value(Dice& dice, Sort sort);

}  // namespace gsg::property
