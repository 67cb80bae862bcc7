#pragma once

// Lines up a list of steps with its edited version. Of all the ways in which inserting, deleting,
// moving and changing steps could have made the one from the other, it takes those with the fewest
// edits, and pairs two steps only if every one of those ways does.

#include "vm/save/outline.hpp"

namespace gsg::vm::save {

/// Whether two elements could be one thing. Two with different ids can't.
bool may_be_same(const Element& before, const Element& after);

class Aligner {
 public:
  Aligner(const Outline& before, const Outline& after, Workspace& workspace);

  /// Writes, for each of the older steps, the newer one that it certainly is, or none. A step that
  /// has moved gets none. Returns false if the lookalikes can't be trusted, because changing the
  /// steps in place explains the lists with no more edits than moving them.
  bool align(Indices before, Indices after, Indices pairs);

 private:
  /// Whether a step that has a lookalike can only have become that.
  enum class Lookalikes : std::uint8_t { Trusted, Ignored };

  bool align_stretch(Indices before, Indices after, Indices pairs);
  bool pair_in_place(Indices before, Indices after, Indices pairs, Lookalikes lookalikes) const;
  std::uint32_t search(Indices before, Indices after, Indices pairs, Lookalikes lookalikes);
  void fill_costs(Indices before, Indices after, Lookalikes lookalikes);
  std::uint32_t cost_of_pair(std::uint32_t before, std::uint32_t after,
                             Lookalikes lookalikes) const;
  std::uint32_t find_landmark(Indices before, std::size_t at, Indices after) const;

  const Outline& before_;
  const Outline& after_;
  /// The least cost of turning each start of the older list into each start of the newer.
  Indices costs_;
  /// Two rows of the same for the ends of the lists.
  Indices rows_;
  Indices rival_pairs_;
};

}  // namespace gsg::vm::save
