#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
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

  explicit Targets(std::span<const BlockId> blocks)
      : size_(static_cast<std::uint32_t>(blocks.size())) {
    if (size_ > few_.size()) {
      many_ = std::make_unique<std::vector<BlockId>>(size_);
    }
    std::ranges::copy(blocks, begin());
  }

  Targets(const Targets& other) : Targets(std::span(other.begin(), other.size())) {}
  Targets(Targets&& other) noexcept { *this = std::move(other); }
  Targets& operator=(const Targets& other) { return *this = Targets(other); }
  Targets& operator=(Targets&& other) noexcept {
    few_ = other.few_;
    size_ = std::exchange(other.size_, 0);
    many_ = std::move(other.many_);
    return *this;
  }
  ~Targets() = default;

  std::size_t size() const { return size_; }
  BlockId* begin() { return many_ ? many_->data() : few_.data(); }
  BlockId* end() { return begin() + size(); }
  const BlockId* begin() const { return many_ ? many_->data() : few_.data(); }
  const BlockId* end() const { return begin() + size(); }
  BlockId& operator[](std::size_t index) { return begin()[index]; }
  BlockId operator[](std::size_t index) const { return begin()[index]; }
  BlockId back() const { return end()[-1]; }

 private:
  std::array<BlockId, 2> few_{};
  std::uint32_t size_ = 0;
  std::unique_ptr<std::vector<BlockId>> many_;
};

}  // namespace gsg::compiler::ir
