#include "compiler/lower/dataflow/source_set.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <numeric>

namespace gsg::compiler::dataflow {

SourceSet SourceSet::of(std::uint32_t source) {
  SourceSet set;
  set.ends_[0] = source;
  set.count_ = 1;
  set.residues_ = std::uint64_t{1} << (source % 64);
  return set;
}

void SourceSet::add(const SourceSet& other) {
  std::array<std::uint32_t, std::size_t{2} * kept> all{};
  const auto end = std::set_union(ends_.begin(), ends_.begin() + count_, other.ends_.begin(),
                                  other.ends_.begin() + other.count_, all.begin());
  count_ = std::min(static_cast<std::uint32_t>(end - all.begin()), kept);
  std::copy_n(all.begin(), kept, ends_.begin());
  if (count_ == kept) {
    std::copy(end - kept / 2, end, ends_.begin() + kept / 2);
  }
  residues_ |= other.residues_;
}

std::uint32_t SourceSet::estimated_size() const {
  if (residues_ == ~std::uint64_t{0}) {
    return highest() - ends_[0] + 1;
  }
  return std::max(count_, static_cast<std::uint32_t>(std::popcount(residues_)));
}

/// Grows whenever adding a member changes the ends of a set that already fills them.
std::int64_t SourceSet::spread() const {
  const auto middle = ends_.begin() + kept / 2;
  return std::accumulate(middle, ends_.end(), std::int64_t{0}) -
         std::accumulate(ends_.begin(), middle, std::int64_t{0});
}

std::strong_ordering SourceSet::operator<=>(const SourceSet& other) const {
  if (highest() != other.highest()) {
    return highest() <=> other.highest();
  }
  if (count_ != other.count_) {
    return count_ <=> other.count_;
  }
  if (residues_ != other.residues_) {
    return residues_ <=> other.residues_;
  }
  if (spread() != other.spread()) {
    return spread() <=> other.spread();
  }
  return ends_ <=> other.ends_;
}

}  // namespace gsg::compiler::dataflow
