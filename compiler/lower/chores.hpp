#pragma once

#include <cstdint>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler {

/// A load runs no code, so what an edit needs worked out or entered is left to the next call. A
/// chore is one such thing: a lasting bit, which the load sets, and the code that it asks for.
class Chores {
 public:
  explicit Chores(ir::Builder& builder) : builder_(&builder) {}

  /// Gives the first of that many new chores.
  std::uint32_t add(std::uint32_t count = 1);
  bool are_any() const { return count_ > 0; }

  ir::Operand is_due(std::uint32_t chore);
  void make_due(std::uint32_t chore);
  void clear(std::uint32_t chore);

  /// Emits `body` so that it runs if the chore is due. The bit is cleared first, so that a chore
  /// that faults is not tried again.
  template <typename Body>
  void if_due(std::uint32_t chore, const Body& body) {
    builder_->when(is_due(chore), [&] {
      clear(chore);
      body();
    });
  }

  void clear_all();

 private:
  static std::uint32_t bit_of(std::uint32_t chore) { return 1U << chore % 32; }
  ir::Operand word_of(std::uint32_t chore) const;

  ir::Builder* builder_;
  std::uint32_t count_ = 0;
};

}  // namespace gsg::compiler
