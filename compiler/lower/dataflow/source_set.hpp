#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace gsg::compiler::dataflow {

/// A summary, of fixed size, of the sources that a value depends on. It tells apart any two sets
/// that are small or that span at most 64 sources; others may rarely look the same, which only
/// costs some needless recomputing.
class SourceSet {
 public:
  static SourceSet of(std::uint32_t source);
  void add(const SourceSet& other);

  /// Zero for the empty set, as for the set of source 0.
  std::uint32_t highest() const { return count_ == 0 ? 0 : ends_[count_ - 1]; }
  std::uint32_t estimated_size() const;

  bool operator==(const SourceSet&) const = default;
  /// Orders by the highest source first, and puts a set before any that contains it.
  std::strong_ordering operator<=>(const SourceSet& other) const;

 private:
  static constexpr std::uint32_t kept = 8;

  std::int64_t spread() const;

  /// The members in order; of a larger set, the lowest four and the highest four.
  std::array<std::uint32_t, kept> ends_{};
  std::uint32_t count_ = 0;
  /// Bit `source % 64` of each member.
  std::uint64_t residues_ = 0;
};

}  // namespace gsg::compiler::dataflow
