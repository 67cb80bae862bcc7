#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "compiler/ir/builder.hpp"

namespace gsg::compiler::dataflow {

inline constexpr std::uint32_t flags_in_word = 32;

/// A row of bits in lasting memory, each of which says that some work is due. No save holds them.
class Flags {
 public:
  using Work = std::function<void(std::uint32_t flag)>;
  enum class Initially : std::uint8_t { Clear, Set };

  Flags(ir::Builder& builder, std::size_t count, Initially initially);

  /// `flags` is in rising or falling order, in both.
  std::vector<ir::DirtyBits> masks(std::span<const std::uint32_t> flags) const;
  void set(std::span<const std::uint32_t> flags) const;
  void set_all() const;

  /// Emits each flag's work, in order, to run if that flag is set, and leaves them all clear. The
  /// work may set later flags. One test skips a whole word or byte that is clear.
  void sweep(const Work& work) const;

 private:
  ir::Address word_of(std::uint32_t flag) const;
  void sweep_bits(std::uint32_t first, std::uint32_t end, const Work& work) const;

  ir::Builder* builder_;
  std::uint32_t count_;
  ir::Address words_;
};

}  // namespace gsg::compiler::dataflow
