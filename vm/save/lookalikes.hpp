#pragma once

// The evidence from which steps without names are paired. Each function takes elements of the two
// outlines, and passes over those that are paired already.

#include "vm/save/outline.hpp"

namespace gsg::vm::save {

class Resemblance {
 public:
  Resemblance(const Outline& before, const Outline& after, Workspace& workspace);

  /// Sets `lookalike` on those that have none yet.
  void find_lookalikes(Indices before, Indices after);
  /// Sets `lookalike` on those whose one likeness in the other outline is under another named node
  /// or state. They may have moved there, so what is now in their place is not taken for them.
  void find_strays(Indices before, Indices after) const;
  /// Sets `has_kept_its_number`.
  void count_copies(Indices before, Indices after);
  /// Sets `heir`, from the lookalikes and counterparts of the steps of these elements. An element
  /// that nothing looks like takes its heir for its lookalike.
  void follow_steps(Indices before, Indices after) const;

 private:
  template <typename DigestOf>
  void count(Indices before, Indices after, DigestOf digest_of);
  template <typename DigestOf>
  void match_by(Indices before, Indices after, DigestOf digest_of);
  void find_heirs(Indices before, Indices after) const;

  const Outline& before_;
  const Outline& after_;
  Tally tally_;
  Tally uniques_;
};

}  // namespace gsg::vm::save
