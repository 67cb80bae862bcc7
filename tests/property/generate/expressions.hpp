#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

/// Writes random expressions over the variables and whatever else it is offered.
class ExpressionWriter {
 public:
  /// It keeps to the outline's sorts, which include bools, ints and floats.
  ExpressionWriter(Dice& dice, const Outline& outline);

  /// Whether the pattern needs only the sorts that are in use.
  bool can_fill(std::string_view pattern) const;
  /// Lets later expressions use a pattern.
  void offer(Sort sort, std::string pattern);
  /// Lets them fault too. That is only for where the language says exactly what is read, and when.
  void take_risks();

  /// Lets them read and assign a `let`, or a function's input or local, until it is forgotten.
  void add_local(Sort sort, std::string name) { locals_.push_back({sort, std::move(name)}); }
  std::size_t local_count() const { return locals_.size(); }
  void forget_locals_after(std::size_t count) { locals_.resize(count); }
  /// From now on it only assigns locals, of which there must be one.
  void avoid_effects() { avoids_effects_ = true; }

  Sort any_sort() { return dice_->pick(sorts_); }
  Yaml write(Sort sort) { return fill(any_of_sort(sort)); }
  Yaml fill(std::string_view pattern);
  /// An assignment, or a call of a function that has effects.
  Yaml assignment();
  Yaml duration();

 private:
  using PatternsBySort = std::array<std::vector<std::string>, sort_letters.size()>;

  struct Name {
    Sort sort = Sort::Int;
    std::string text;
  };

  std::string expand(std::string_view pattern, const std::function<std::string(Sort)>& operand);
  std::string variable(Sort sort);
  std::string expression(Sort sort, int depth);

  Dice* dice_;
  std::vector<Sort> sorts_;
  PatternsBySort built_in_;
  PatternsBySort offered_;
  std::vector<Name> locals_;
  /// Those of the loops around what is being written.
  std::vector<Name> items_;
  std::vector<Callable> effects_;
  bool avoids_effects_ = false;
};

}  // namespace gsg::property
