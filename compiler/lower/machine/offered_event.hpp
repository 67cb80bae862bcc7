#pragma once

#include <cstddef>
#include <map>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Scratch memory that tells a round, which several events share, which of them it is offered.
class OfferedEvent {
 public:
  explicit OfferedEvent(Lowering& lowering);

  /// Comes before the round, for an event that some broad pattern matches.
  void set(EventId event) const;
  /// Goes to `otherwise` unless the transition matches the event.
  void require_match(const Transition& transition, ir::BlockId otherwise) const;

 private:
  std::size_t length_of(EventId pattern) const;

  Lowering* lowering_;
  ir::Operand event_;
  /// An event matches at most one pattern of each number of words. For each such number, this holds
  /// that pattern if it is broad, and otherwise -1. So testing a pattern is one comparison.
  std::map<std::size_t, ir::Operand> patterns_;
};

}  // namespace gsg::compiler::machine
