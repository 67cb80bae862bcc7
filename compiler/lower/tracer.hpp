#pragma once

#include <map>
#include <span>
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

  /// Blames the code that follows, as the builder does. What it tells names the parallel copy that
  /// it is in, if any.
  void blame(const std::string& name, Span span, ActivationId activation);
  void blame(const Node& node) { blame(node.name, node.span, node.activation); }

  void start(NodeId node);
  /// Something that an OnEvent or a Spawn does to one of its parallel copies.
  void copy(ActivationId activation, const std::string& message);
  /// A call of a function that has a result and no steps.
  void call(FunctionId function, std::span<const ir::Value> inputs, const ir::Value& result);
  /// The end of a function with steps, whose start has been told like a node's.
  void result(FunctionId function, const ir::Value& result);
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
  /// Values, each after the words that lead up to it.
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
  std::string copy_number(ActivationId activation) const;
  ir::SiteId site_of(const std::string& name, Span span, ActivationId activation = none);
  ir::SiteId site_of(const Node& node) { return site_of(node.name, node.span, node.activation); }
  void tell_at(ir::SiteId site, schema::TraceKind kind, std::uint32_t point,
               const std::string& message, const Shown& values = {});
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
  /// The activation of each site that is in one.
  std::map<ir::SiteId, ActivationId> activations_of_sites_;
};

}  // namespace gsg::compiler
