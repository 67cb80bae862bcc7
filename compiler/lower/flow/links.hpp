#pragma once

// How control passes between a strand and the Inline, Sequel or Case strands that it waits for.

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "compiler/lower/flow/cursors.hpp"
#include "compiler/lower/flow/plan.hpp"
#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::flow {

/// How a strand ends, which decides what becomes of the one that waits for it.
enum class Outcome : std::uint8_t {
  /// Its steps have run, and the parent goes on.
  Done,
  /// A Stop pin has cancelled it. The parent is given up too, unless it is waiting for cases.
  Stopped,
  /// It is about to jump to a named node for good. All that waits for it ends, and nothing runs.
  Left,
  /// The parent fails too, unless its link says what to do instead.
  Failed,
};

/// How a strand hands control back to the one that waits for it.
struct Link {
  /// The parent's position while it calls the child, if it does, and once the child waits.
  CursorValue starting = idle;
  CursorValue waiting = idle;
  /// Where the parent goes on from `waiting`. A case goes here whatever its parent's position.
  ir::BlockId next = none;
  /// Of a case: the routine that kills all cases of its node.
  ir::BlockId end_cases = none;
  /// Of a case: where it goes with these outcomes, if its node doesn't end with it.
  ir::BlockId if_failed = none;
  ir::BlockId if_left = none;
};

class Links {
 public:
  Links(Lowering& lowering, const StrandPlan& plan, Cursors& cursors);

  /// Makes the parent of an Inline strand go on at `after`, if it has to be told to.
  void link_inline(StrandId child, ir::BlockId after);
  /// Likewise for a Sequel. Every list of the sequel has the one link.
  const Link& link_sequel(StrandId sequel, ir::BlockId after);
  void link_case(StrandId child, const Link& link) { links_[child] = link; }
  /// Null if nothing waits for the strand.
  const Link* find(StrandId child) const;
  const Link& of(StrandId child) const { return links_.at(child); }

  /// The block at which a strand ends in that way.
  ir::BlockId end(StrandId strand, Outcome outcome);
  /// Ends the strand as Left, and then goes on in the current block.
  void leave(StrandId strand);
  /// Says where a strand that nothing waits for goes when it has failed.
  void catch_failure(StrandId root, ir::BlockId handler) { failure_handlers_[root] = handler; }

  /// Emits the blocks that `end` has given since this was last called.
  void finish();

  /// If it exists, it is set when a wait ends, and cleared before a listener is served.
  ir::Operand wait_ended;
  void note_end_of_wait();

 private:
  struct End {
    StrandId strand = none;
    Outcome outcome = Outcome::Done;
    ir::SiteId site = none;
  };

  CursorValue add_position(StrandId child, const std::string& suffix, bool always);
  void emit_done(StrandId strand);
  void emit_early_end(StrandId strand, Outcome outcome);
  void if_awaited(StrandId child, ir::BlockId awaited);

  Lowering* lowering_;
  const StrandPlan* plan_;
  Cursors* cursors_;
  /// By the child strand.
  std::map<StrandId, Link> links_;
  std::map<StrandId, ir::BlockId> failure_handlers_;
  std::map<std::pair<StrandId, Outcome>, ir::BlockId> ends_;
  std::vector<End> unwritten_ends_;
};

}  // namespace gsg::compiler::flow
