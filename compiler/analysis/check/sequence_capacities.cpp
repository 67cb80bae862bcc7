#include "compiler/analysis/check/sequence_capacities.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "compiler/analysis/check/activities.hpp"
#include "compiler/analysis/check/value_flow.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/functions/typing.hpp"

namespace gsg::compiler::checking {
namespace {

using Vertices = std::span<const std::uint32_t>;

/// Goes through the values so that each comes after its sources, and works out their types afresh.
/// Values that depend on one another form a component, which is settled as a whole.
class CapacityRaiser {
 public:
  CapacityRaiser(Checker& checker, ValueFlow flow, std::uint64_t& spare_bytes)
      : checker_(&checker),
        program_(&checker.program),
        flow_(std::move(flow)),
        components_(strong_components(flow_.sources)),
        spare_bytes_(&spare_bytes) {
    for (const Expression& expression : program_->expressions) {
      types_.push_back(expression.type);
    }
    for (const Holder& holder : flow_.holders) {
      types_.push_back(*holder.type);
    }
  }

  bool run() {
    std::vector<std::uint32_t> order(types_.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::uint32_t vertex) { return !is_sequence(types_[vertex]); });
    std::ranges::stable_sort(order, {}, [&](std::uint32_t vertex) { return components_[vertex]; });
    for (auto first = order.begin(); first != order.end();) {
      const auto end = std::find_if(first, order.end(), [&](std::uint32_t vertex) {
        return components_[vertex] != components_[*first];
      });
      const auto holders =
          std::find_if(first, end, [&](std::uint32_t id) { return id >= flow_.first_holder; });
      settle_component({first, holders}, {holders, end});
      first = end;
    }
    return commit();
  }

 private:
  const Holder& holder_at(std::uint32_t vertex) const {
    return flow_.holders[vertex - flow_.first_holder];
  }

  void settle_component(Vertices expressions, Vertices holders) {
    if (!holders.empty()) {
      const Capacities needed = expressions.empty() ? stored_from_outside(holders)
                                                    : needed_in_cycle(expressions, holders);
      for (const std::uint32_t vertex : holders) {
        raise(vertex, fitted_to_keys(*holder_at(vertex).type, needed, !expressions.empty()));
      }
    }
    work_out(expressions);
  }

  /// A map whose keys are an enum's values or a table's rows never needs more room than for each of
  /// those. If it is added to, it may come to need just that.
  Capacities fitted_to_keys(const Type& type, Capacities needed, bool is_added_to) const {
    const Type key = is_map(type) ? key_type(type) : int_type;
    if (key.kind == TypeKind::Enum || key.kind == TypeKind::Key) {
      const System& system = program_->system;
      const std::uint64_t keys = key.kind == TypeKind::Enum
                                     ? system.types[key.definition].values.size()
                                     : system.tables[key.definition].rows.size();
      needed.list = is_added_to ? keys : std::min(needed.list, keys);
    }
    return needed;
  }

  /// They are in the order of their ids, so each comes after the expressions that it reads.
  void work_out(Vertices expressions) {
    for (const ExpressionId id : expressions) {
      Capacities extent = extent_from_sources(id);
      const auto room = checker_->translation_room.find(id);
      extent.text += room != checker_->translation_room.end() ? room->second : 0;
      types_[id] = with_capacities(types_[id], extent);
    }
  }

  Capacities extent_from_sources(ExpressionId id) const {
    const Expression& expression = program_->expressions[id];
    if (expression.kind == ExpressionKind::Function || expression.kind == ExpressionKind::Each) {
      std::vector<Type> operands;
      operands.reserve(expression.operands.size());
      for (const ExpressionId operand : expression.operands) {
        operands.push_back(types_[operand]);
      }
      return capacities_of(checker_->resolver.result_type(expression, operands));
    }
    Capacities widest = flow_.sources[id].empty() ? capacities_of(expression.type) : Capacities{};
    for (const std::uint32_t source : flow_.sources[id]) {
      widest.cover(capacities_of(types_[source]));
    }
    return widest;
  }

  /// Covers the holders' defaults, and the values that don't depend on these holders.
  Capacities stored_from_outside(Vertices holders) const {
    Capacities extent;
    for (const std::uint32_t vertex : holders) {
      extent.cover(holder_at(vertex).initial);
      for (const Store& store : holder_at(vertex).stores) {
        if (components_[store.value] != components_[vertex]) {
          extent.cover(capacities_of(types_[store.value]));
        }
      }
    }
    return extent;
  }

  /// What each store within a cycle would give if all its holders had values of that extent.
  std::vector<Capacities> stored_within(Vertices expressions, Vertices holders,
                                        const Capacities& held) {
    for (const std::uint32_t vertex : holders) {
      types_[vertex] = with_capacities(types_[vertex], held);
    }
    work_out(expressions);
    std::vector<Capacities> extents;
    for (const std::uint32_t vertex : holders) {
      types_[vertex] = *holder_at(vertex).type;
      for (const Store& store : holder_at(vertex).stores) {
        extents.push_back(capacities_of(types_[store.value]));
      }
    }
    return extents;
  }

  /// The holders are built from one another's values, as in `s = s + "x"`. Trying each store on a
  /// short value and on a long one tells what it adds from what it merely replaces.
  Capacities needed_in_cycle(Vertices expressions, Vertices holders) {
    // This is longer than any replacement is likely to be, and well below the highest capacity.
    constexpr std::uint64_t much = limits::capacity / 8;
    const Capacities start = stored_from_outside(holders);
    const Capacities long_start{start.text + much, start.list + much};
    const std::vector<Capacities> from_long = stored_within(expressions, holders, long_start);
    const std::vector<Capacities> from_short = stored_within(expressions, holders, start);
    Capacities base = start;
    Capacities growth;
    std::size_t index = 0;
    for (const std::uint32_t vertex : holders) {
      // A store lengthens a list or a string, and never the strings that a list already has.
      const auto length = has_items(types_[vertex]) ? &Capacities::list : &Capacities::text;
      for (const Store& store : holder_at(vertex).stores) {
        const auto added_to = [&](const Capacities& before, const Capacities& after) {
          return std::max(after.*length, before.*length) - before.*length;
        };
        Capacities stored = from_short[index];
        const std::uint64_t added =
            std::min(added_to(start, stored), added_to(long_start, from_long[index]));
        stored.*length -= added;
        base.cover(stored);
        growth.*length += added == 0 ? 0 : std::min(added * runs_of(store), countless);
        ++index;
      }
    }
    return {base.text + growth.text, base.list + growth.list};
  }

  std::uint64_t runs_of(const Store& store) {
    if (runs_.empty()) {
      runs_ = count_runs(outline_activities(*program_, checker_->resolver));
    }
    return runs_[store.list != none ? store.list : first_node_activity(*program_) + store.node];
  }

  void raise(std::uint32_t vertex, Capacities needed) {
    const Holder& holder = holder_at(vertex);
    needed = {holder.written.text ? 0 : needed.text, holder.written.list ? 0 : needed.list};
    needed.cover(capacities_of(*holder.type));
    const Type raised = with_capacities(*holder.type, needed);
    // A field also has a place in each entry of both queues.
    const Limits& queues = program_->limits;
    const std::uint64_t copies = holder.is_field ? queues.events + queues.delayed : 1;
    const std::uint64_t added = copies * (size_of(raised) - size_of(*holder.type));
    if (added <= std::min(limits::inferred_bytes, *spare_bytes_)) {
      *spare_bytes_ -= added;
      types_[vertex] = raised;
    }
  }

  /// Gives the program its new types, and says whether any list became longer.
  bool commit() {
    for (ExpressionId id = 0; id < flow_.first_holder; ++id) {
      // A constant's room for other languages is only for what keeps it.
      if (program_->expressions[id].kind != ExpressionKind::Constant) {
        program_->expressions[id].type = types_[id];
      }
    }
    bool lengthens_a_list = false;
    for (std::size_t index = 0; index < flow_.holders.size(); ++index) {
      Type& type = *flow_.holders[index].type;
      const Type& raised = types_[flow_.first_holder + index];
      lengthens_a_list = lengthens_a_list || (has_items(type) && raised.capacity > type.capacity);
      type = raised;
    }
    return lengthens_a_list;
  }

  const Checker* checker_;
  CheckedProgram* program_;
  ValueFlow flow_;
  std::vector<std::uint32_t> components_;
  std::uint64_t* spare_bytes_;
  /// By vertex.
  std::vector<Type> types_;
  /// By activity. It is only filled in if a holder is built from its own value.
  std::vector<std::uint64_t> runs_;
};

}  // namespace

bool raise_sequence_capacities(Checker& checker, std::uint64_t& spare_bytes) {
  ValueFlow flow = trace_value_flow(checker.program);
  const auto is_stored_to = [](const Holder& holder) { return !holder.stores.empty(); };
  return std::ranges::any_of(flow.holders, is_stored_to) &&
         CapacityRaiser(checker, std::move(flow), spare_bytes).run();
}

}  // namespace gsg::compiler::checking
