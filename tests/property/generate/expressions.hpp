#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/sorts.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

/// Writes random expressions over the variables and whatever else it is offered.
class ExpressionWriter {
 public:
  /// It keeps to these sorts, which include bools, ints and floats.
  ExpressionWriter(Dice& dice, std::vector<Sort> sorts);

  /// Whether the pattern needs only the sorts that are in use.
  bool can_fill(std::string_view pattern) const;
  /// Lets later expressions use a pattern.
  void offer(Sort sort, std::string pattern);
  /// Lets them fault too. That is only for where the language says exactly what is read, and when.
  void take_risks();

  Sort any_sort() { return dice_->pick(sorts_); }
  Yaml write(Sort sort) { return fill(any_of_sort(sort)); }
  Yaml fill(std::string_view pattern);
  Yaml assignment();
  Yaml duration();

 private:
  using PatternsBySort = std::array<std::vector<std::string>, sort_letters.size()>;

  std::string variable(Sort sort);
  std::string expression(Sort sort, int depth);

  Dice* dice_;
  std::vector<Sort> sorts_;
  PatternsBySort built_in_;
  PatternsBySort offered_;
};

}  // namespace gsg::property
