#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gsg::compiler::native {

/// A set of the numbers under some size. Two that are combined have the same size.
class Bits {
 public:
  explicit Bits(std::size_t size, bool is_full = false)
      : words_(size / 64 + 1, is_full ? ~std::uint64_t{0} : 0) {}

  bool has(std::size_t number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
  void add(std::size_t number) { words_[number / 64] |= std::uint64_t{1} << number % 64; }

  Bits& add(const Bits& other) {
    return combine(other, [](std::uint64_t x, std::uint64_t y) { return x | y; });
  }
  Bits& remove(const Bits& other) {
    return combine(other, [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
  }
  Bits& keep(const Bits& other) {
    return combine(other, [](std::uint64_t x, std::uint64_t y) { return x & y; });
  }

  bool operator==(const Bits&) const = default;

 private:
  template <typename Function>
  Bits& combine(const Bits& other, Function function) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      words_[i] = function(words_[i], other.words_[i]);
    }
    return *this;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace gsg::compiler::native
