#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/lower/storage.hpp"
#include "schema/format/trace.hpp"

namespace gsg::compiler {

struct TracePoints;

/// Emits the code that tells the host what happens and why. Without trace points it emits nothing,
/// so an ordinary program pays nothing. Tracing never changes what a program does or what it saves.
class Tracer {
 public:
  Tracer(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
         const TracePoints* points);

  bool is_on() const { return points_ != nullptr; }

  void start(NodeId node);
  /// A pin or trigger of a node, in words such as "fires Done".
  void trigger(NodeId node, const std::string& message);
  void item(NodeId node, const Item& item);
  void transition(StateId source, const Transition& transition);
  void write(const std::string& name, const ir::Value& value);
  void unheard(EventId event);
  void deferred(EventId event, StateId state);
  void offered_again(EventId event);

  /// Each gives a block that says why something did not happen, and goes on to `next`. The first
  /// adds the values that the condition read, if there is one.
  ir::BlockId held_back(ir::BlockId next, const std::string& reason, ExpressionId condition = none);
  ir::BlockId held_back(ir::BlockId next, const Transition& transition, const std::string& reason,
                        ExpressionId condition = none);
  ir::BlockId ignored(ir::BlockId next, NodeId node);
  /// Says so unless the bool holds.
  void unless_offered(ir::Operand offered, NodeId node, const Item& item);

  /// Writes those blocks. They come last so that they add no memory that the program would not
  /// have.
  void finish();

 private:
  using Shown = std::vector<std::pair<std::string, ir::Value>>;

  struct Explanation {
    schema::TraceKind kind = schema::TraceKind::Guard;
    ir::BlockId block = none;
    ir::BlockId next = none;
    ir::SiteId site = none;
    std::string reason;
    ExpressionId condition = none;
  };

  ir::BlockId explain(Explanation explanation);
  ir::SiteId site_of(const std::string& name, Span span);
  void tell_at(ir::SiteId site, schema::TraceKind kind, std::uint32_t point,
               const std::string& message);
  void tell(schema::TraceKind kind, std::uint32_t point, const std::string& message,
            const Shown& values);
  ir::Value text(const std::string& words);
  Shown values_read_by(ExpressionId condition);
  void show_if_stored(const Expression& expression, Shown& shown);

  const CheckedProgram* checked_;
  ir::Builder* builder_;
  Storage* storage_;
  const TracePoints* points_;
  std::uint32_t longest_row_name_ = 0;
  std::vector<Explanation> explanations_;
};

}  // namespace gsg::compiler
