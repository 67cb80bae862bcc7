#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace gsg::compiler::ir {

/// An index into `Program::blocks`.
using BlockId = std::uint32_t;

/// The blocks that an exit leads to. Only a Switch has more than two, so two are kept in place:
/// with an allocation for every block, a large program's passes mostly wait for memory.
class Targets {
 public:
  Targets() = default;
  Targets(std::initializer_list<BlockId> blocks) : Targets(std::span(blocks)) {}

  explicit Targets(std::span<const BlockId> blocks) {
    if (blocks.size() > few_.size()) {
      many_.assign(blocks.begin(), blocks.end());
    } else {
      std::ranges::copy(blocks, few_.begin());
      few_count_ = blocks.size();
    }
  }

  std::size_t size() const { return many_.empty() ? few_count_ : many_.size(); }
  BlockId* begin() { return many_.empty() ? few_.data() : many_.data(); }
  BlockId* end() { return begin() + size(); }
  const BlockId* begin() const { return many_.empty() ? few_.data() : many_.data(); }
  const BlockId* end() const { return begin() + size(); }
  BlockId& operator[](std::size_t index) { return begin()[index]; }
  BlockId operator[](std::size_t index) const { return begin()[index]; }
  BlockId back() const { return end()[-1]; }

 private:
  std::array<BlockId, 2> few_{};
  std::size_t few_count_ = 0;
  std::vector<BlockId> many_;
};

}  // namespace gsg::compiler::ir
