#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/lower/flow/plan.hpp"
#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::flow {

/// What a cursor holds. A positive position is a mark: a place where the strand waits, which saves
/// know by name. A negative one only exists during a call of the VM.
using CursorValue = std::int32_t;
inline constexpr CursorValue idle = 0;
inline constexpr CursorValue running = -1;

/// What must be undone when a strand is ended at a position.
struct Cleanup {
  bool stops_timer = false;
  /// The routine that calls a latent host node.
  ir::BlockId host_invoke = none;
  /// The used graph that is running.
  GraphId used_graph = none;
  /// The Inline or Sequel strand that it waits for. While that runs, this one counts as running.
  StrandId child = none;
  /// The routine with which a cancel drops all else that waits here, even if the child goes on.
  ir::BlockId drop = none;
};

/// What a cursor's copy was taken for. Only a wait that is in the copy is updated or told.
enum class Occasion : std::uint8_t { Tick, Event };

/// The values that exist only while a strand is at one mark. All marks of a cursor share memory.
class Frame {
 public:
  Frame(ir::Builder& builder, ir::AreaId area) : builder_(&builder), area_(area) {}

  /// Unless `owner` says otherwise, the value belongs to the mark's node and its part is its key.
  ir::Value add(std::string key, const Type& type, ir::Owner owner = {});
  /// Room for a value that nothing reads.
  ir::Value add_unsaved(const Type& type);
  const std::vector<ir::Field>& fields() const { return fields_; }

 private:
  ir::Builder* builder_;
  ir::AreaId area_;
  std::uint64_t used_ = 0;
  std::vector<ir::Field> fields_;
};

/// The memory of strands, their positions, and the code that ends them early.
class Cursors {
 public:
  Cursors(Lowering& lowering, const StrandPlan& plan);

  bool exists(StrandId strand) const { return plan_->strands[strand].cursor != none; }
  ir::Operand slot(StrandId strand) const { return of(strand).slot; }
  /// Does nothing if the strand has no cursor.
  void move_to(StrandId strand, CursorValue position);
  ir::Operand is_at(StrandId strand, CursorValue position);
  /// An int that is zero unless the strand, or any within it, runs or waits.
  ir::Operand is_under_way(StrandId strand);
  /// An int that is zero unless the strand, or any within it, is running.
  ir::Operand is_running(StrandId strand);
  /// Ends the current block by asking whether the strand is running, or waits for an inline node
  /// whose steps are.
  void branch_on_own_steps(StrandId strand, ir::BlockId if_running, ir::BlockId otherwise);
  /// The cursor as it was when this tick or event began.
  ir::Operand copy(StrandId strand, Occasion occasion);

  Frame new_frame(StrandId strand);
  /// The one timer that the cursor's marks share.
  std::uint32_t timer(StrandId strand);
  /// The cursor's chore bit of that index. Its marks exclude each other, so they share the bits.
  std::uint32_t chore(StrandId strand, std::size_t index);
  /// A mark that is keyed by a node and a suffix. It saves the cursor's timer if the cleanup stops
  /// it.
  CursorValue add_mark(StrandId strand, NodeId node, const std::string& suffix, ir::Mark mark,
                       const Cleanup& cleanup);
  /// A mark as `add_mark` describes it, for a cursor that belongs to no strand.
  ir::Mark describe_mark(NodeId node, const std::string& suffix, ir::Mark mark);
  /// An int that is zero unless some strand, of any graph, runs or waits.
  ir::Operand is_any_under_way();
  /// Gives the field to every mark that is then added within the loop's body.
  void add_loop(NodeId loop, const ir::Field& field) { loops_.emplace(loop, field); }
  CursorValue add_transient(StrandId strand, const Cleanup& cleanup = {});
  /// Adds a value that means 'executing now', as `running` does. cancel() only ends waits, so it
  /// skips this one; kill() ends it.
  CursorValue add_running(StrandId strand) { return --of(strand).last_transient; }
  ir::MarkRef reference(StrandId strand, CursorValue mark) const;
  /// Tells saves which mark waits for the marks of a strand.
  void set_parent_mark(StrandId strand, ir::MarkRef parent, bool always);

  /// Cancels what waits in a strand and in those within it. What is running goes on.
  void cancel(StrandId strand) { call_ender(strand, false); }
  /// Ends the running ones too: each returns once its cursor tells it so.
  void kill(StrandId strand) { call_ender(strand, true); }
  void kill_graph(GraphId graph);

  /// Emits the routines that those calls go to. Call it once every position is known.
  void finish();

 private:
  struct Cursor {
    ir::Operand slot;
    /// In `ir::Program::cursors`, once it has a mark.
    std::uint32_t index = none;
    std::uint32_t timer = none;
    ir::AreaId frame = none;
    std::vector<std::uint32_t> chores;
    std::map<Occasion, ir::Operand> copies;
    CursorValue last_transient = running;
    std::vector<std::pair<CursorValue, Cleanup>> cleanups;
    std::map<bool, ir::BlockId> enders;
  };

  struct Ender {
    StrandId strand = none;
    bool kills = false;
    ir::BlockId routine = none;
  };

  struct RunningTest {
    StrandId strand = none;
    ir::BlockId start = none;
    ir::BlockId if_running = none;
    ir::BlockId otherwise = none;
  };

  struct ParentMark {
    ir::MarkRef mark;
    bool always = false;
  };

  Cursor& of(StrandId strand) { return cursors_[plan_->strands[strand].cursor]; }
  const Cursor& of(StrandId strand) const { return cursors_[plan_->strands[strand].cursor]; }
  NodeId loop_around(NodeId node);
  void call_ender(StrandId strand, bool kills);
  void emit_ender(const Ender& ender);
  void emit_running_test(const RunningTest& test);
  void emit_graph_killer(GraphId graph);
  ir::BlockId cursor_ender(StrandId strand, bool kills);
  ir::BlockId clean_up(const Cursor& cursor, const Cleanup& cleanup, bool kills, ir::BlockId ends);

  Lowering* lowering_;
  const StrandPlan* plan_;
  std::vector<Cursor> cursors_;
  std::map<std::pair<StrandId, bool>, ir::BlockId> enders_;
  std::vector<Ender> unwritten_enders_;
  std::vector<RunningTest> unwritten_tests_;
  std::map<GraphId, ir::BlockId> graph_killers_;
  std::vector<GraphId> unwritten_graph_killers_;
  std::vector<std::pair<StrandId, ir::MarkRef>> marks_;
  std::map<StrandId, ParentMark> parent_marks_;
  std::map<NodeId, ir::Field> loops_;
  /// The answers of `loop_around` so far, since a long list of waits nests as deep as it is long.
  std::map<NodeId, NodeId> loops_around_;
};

}  // namespace gsg::compiler::flow
