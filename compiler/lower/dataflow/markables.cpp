#include "compiler/lower/dataflow/markables.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/base/hash_map.hpp"
#include "compiler/lower/dataflow/flags.hpp"

namespace gsg::compiler::dataflow {
namespace {

/// Relays, in order. Listing every effect downstream of every node would be quadratic, so a list
/// that grows too long is replaced by one relay that passes the mark on to it.
using Relays = std::vector<std::uint32_t>;

/// Passing a mark to a list takes an instruction for each word of flags that it touches.
bool is_too_long_to_list(const Relays& relays) {
  constexpr std::size_t max_words = 3;
  std::size_t words = 1;
  for (std::size_t i = 1; i < relays.size(); ++i) {
    words += relays[i] / flags_in_word != relays[i - 1] / flags_in_word ? 1 : 0;
  }
  return words > max_words;
}

struct Relay {
  /// The effect that it forces, if any.
  std::uint32_t effect = none;
  /// These were all made before it.
  Relays next;
};

class MarkRouter {
 public:
  MarkRouter(const CheckedProgram& checked, GraphId graph, const DataflowPlan& plan)
      : checked_(&checked), graph_(graph), reached_(checked.expressions.size()) {
    std::unordered_map<ExpressionId, std::uint32_t> effects;
    for (const Job& job : plan.jobs) {
      if (job.kind == JobKind::Effect) {
        effects[job.expression] = job.index;
      }
    }
    for (auto id = static_cast<ExpressionId>(reached_.size()); id-- > 0;) {
      if (const auto effect = effects.find(id); effect != effects.end()) {
        route_effect(id, effect->second);
      } else {
        for (const ExpressionId operand : checked.expressions[id].operands) {
          join(reached_[operand], reached_[id]);
        }
      }
    }
  }

  const std::vector<Relay>& relays() const { return relays_; }

  /// Each name that can be marked, with the relays at which its mark begins.
  std::vector<std::pair<std::string, Relays>> markables() {
    std::vector<Relays> of_variables(checked_->variables.size());
    std::vector<Relays> of_nodes(checked_->nodes.size());
    for (ExpressionId id = 0; id < reached_.size(); ++id) {
      const Expression& expression = checked_->expressions[id];
      if (expression.kind == ExpressionKind::Variable) {
        join(of_variables[expression.index], reached_[id]);
      } else if (expression.kind == ExpressionKind::HostCall) {
        join(of_nodes[expression.index], reached_[id]);
      }
    }
    std::vector<std::pair<std::string, Relays>> named;
    for (VariableId id = 0; id < of_variables.size(); ++id) {
      if (!checked_->variables[id].hidden) {
        named.emplace_back(checked_->variables[id].name, std::move(of_variables[id]));
      }
    }
    for (NodeId id = 0; id < of_nodes.size(); ++id) {
      const Node& node = checked_->nodes[id];
      if (node.graph == graph_) {
        join_outputs(of_nodes[id], node);
        named.emplace_back(node.name, std::move(of_nodes[id]));
      }
    }
    return named;
  }

 private:
  void route_effect(ExpressionId id, std::uint32_t effect) {
    const Expression& expression = checked_->expressions[id];
    const Relays downstream = std::move(reached_[id]);
    reached_[id] = {add_relay({effect, downstream})};
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
      // Only its Key makes a Random node draw.
      const bool forces = expression.kind == ExpressionKind::HostCall || i == 0;
      join(reached_[expression.operands[i]], forces ? reached_[id] : downstream);
    }
  }

  void join_outputs(Relays& relays, const Node& node) {
    for (const Output& output : node.outputs) {
      if (output.value != none) {
        join(relays, reached_[output.value]);
      }
    }
  }

  void join(Relays& relays, const Relays& more) {
    if (more.empty()) {
      return;
    }
    Relays all;
    std::ranges::set_union(relays, more, std::back_inserter(all));
    if (is_too_long_to_list(all)) {
      const auto [known, is_new] = relay_of_list_.try_emplace(all, none);
      if (is_new) {
        known->second = add_relay({.next = all});
      }
      all = {known->second};
    }
    relays = std::move(all);
  }

  std::uint32_t add_relay(Relay relay) {
    relays_.push_back(std::move(relay));
    return static_cast<std::uint32_t>(relays_.size() - 1);
  }

  const CheckedProgram* checked_;
  GraphId graph_;
  /// By expression: where a mark on it goes.
  std::vector<Relays> reached_;
  std::vector<Relay> relays_;
  std::map<Relays, std::uint32_t> relay_of_list_;
};

/// The graphs of a container share variables and may share node names. One mark reaches them all.
void add_named_entries(ir::Builder& builder, std::vector<ir::Markable> added) {
  std::vector<ir::Markable>& markables = builder.program().markables;
  HashMap<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < markables.size(); ++i) {
    positions[markables[i].name] = i;
  }
  for (ir::Markable& markable : added) {
    const auto [position, is_new] = positions.emplace(markable.name, markables.size());
    if (is_new) {
      markables.push_back(std::move(markable));
      continue;
    }
    const ir::BlockId both = builder.new_block();
    builder.continue_in(both);
    builder.call(markable.entry);
    builder.jump(std::exchange(markables[position].entry, both));
  }
}

}  // namespace

void add_markables(const CheckedProgram& checked, GraphId graph, const DataflowPlan& plan,
                   ir::Builder& builder, const std::function<void(std::uint32_t effect)>& force) {
  MarkRouter router(checked, graph, plan);
  const auto named = router.markables();
  const std::vector<Relay>& relays = router.relays();

  // A mark travels from later relays to earlier ones, so their flags are in reverse.
  const Flags pending(builder, relays.size(), Flags::Initially::Clear);
  const auto reverse = [&](std::uint32_t i) {
    return static_cast<std::uint32_t>(relays.size()) - 1 - i;
  };
  const auto pass_to = [&](Relays next) {
    std::ranges::transform(next, next.begin(), reverse);
    pending.set(next);
  };
  const ir::BlockId spread = builder.new_block();
  builder.continue_in(spread);
  pending.sweep([&](std::uint32_t flag) {
    const Relay& relay = relays[reverse(flag)];
    if (relay.effect != none) {
      force(relay.effect);
    }
    pass_to(relay.next);
  });

  std::map<Relays, ir::BlockId> entries;
  std::vector<ir::Markable> added;
  for (const auto& [name, first] : named) {
    const auto [entry, is_new] = entries.try_emplace(first, none);
    if (is_new) {
      entry->second = builder.new_block();
      builder.continue_in(entry->second);
      pass_to(first);
      builder.jump(spread);
    }
    added.push_back({.name = name, .entry = entry->second});
  }
  add_named_entries(builder, std::move(added));
}

}  // namespace gsg::compiler::dataflow
