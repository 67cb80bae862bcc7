#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <vector>

#include "schema/opcodes/random.hpp"

namespace gsg::property {

/// Random choices from a seed. The standard distributions differ between libraries.
/// Never roll twice among one call's arguments, since compilers order those differently.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// Makes all later rolls depend on `text`.
  void mix(std::string_view text) {
    for (const char c : text) {
      state_ = roll() + static_cast<unsigned char>(c);
    }
  }

  std::uint64_t roll() { return schema::next_random(state_); }

  int below(std::size_t count) { return static_cast<int>(roll() % count); }
  /// Both ends are included.
  int between(int low, int high) { return low + below(high - low + 1); }
  bool percent(int chance) { return below(100) < chance; }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return std::data(choices)[below(choices.size())];
  }

  template <typename T>
  const T& pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace gsg::property
