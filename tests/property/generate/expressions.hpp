#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

enum class Sort { Bool, Int, Float };

/// Every generated graph has these variables.
inline constexpr std::array<std::array<const char*, 3>, 3> variables_by_sort{
    {{"p", "q", "r"}, {"i", "j", "k"}, {"x", "y", "z"}}};

/// Writes random expressions over the variables and whatever else it is offered.
class ExpressionWriter {
 public:
  explicit ExpressionWriter(Dice& dice) : dice_(&dice) {}

  /// Lets later expressions use a pattern, in which `$b`, `$i` and `$f` stand for operands.
  void offer(Sort sort, std::string pattern);

  Sort any_sort() { return static_cast<Sort>(dice_->below(3)); }
  Yaml write(Sort sort) { return fill_around("$", sort); }
  /// `frame` with an expression in the place of its `$`.
  Yaml fill_around(std::string_view frame, Sort sort);
  Yaml assignment();
  Yaml duration();

 private:
  std::string literal(Sort sort);
  std::string variable(Sort sort);
  std::string expression(Sort sort, int depth);

  Dice* dice_;
  std::array<std::vector<std::string>, 3> offered_;
};

}  // namespace gsg::property
