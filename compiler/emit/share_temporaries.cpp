// A temporary is only live along forward edges, so in the final order of blocks it is live at most
// from its first mention to its last. Those whose intervals are apart can share memory.
//
// Calls break that rule, since the callee's code is elsewhere. So temporaries are put in tiers that
// share nothing, and one that spans a call is in a higher tier than all that the callee reaches.

#include "compiler/emit/share_temporaries.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "compiler/base/digraph.hpp"
#include "compiler/ir/access.hpp"
#include "compiler/ir/control_flow.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::emitting {
namespace {

/// Each tier costs a walk of the program. Temporaries above the last share nothing.
constexpr int tier_limit = 8;

struct Interval {
  ir::AreaId area = none;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

struct CallSite {
  std::uint32_t position = 0;
  ir::BlockId callee = none;
};

/// Rounds a large size up by at most a quarter, so that strings of near capacities can share.
std::uint64_t size_class(std::uint64_t size) {
  return size <= 128 ? size : schema::round_up(size, std::bit_floor(size) / 4);
}

class TemporarySharer {
 public:
  TemporarySharer(ir::Program& program, const std::vector<ir::BlockId>& order)
      : program_(program), order_(order), homes_(program.areas.size(), none) {}

  std::vector<ir::AreaId> run() {
    std::vector<Interval> rest = find_intervals();
    for (int tier = 0; tier < tier_limit && !rest.empty(); ++tier) {
      const std::vector<std::uint32_t> calls = calls_that_reach(rest);
      std::vector<Interval> here;
      std::vector<Interval> higher;
      for (const Interval& interval : rest) {
        const auto call = std::ranges::lower_bound(calls, interval.first);
        const bool spans_a_call = call != calls.end() && *call <= interval.last;
        (spans_a_call ? higher : here).push_back(interval);
      }
      share(here);
      rest = std::move(higher);
    }
    for (const Interval& interval : rest) {
      share({interval});
    }
    return std::move(homes_);
  }

 private:
  /// An instruction has two positions, so that its result can take the slot of its last input.
  /// Gives the intervals in order of their first positions.
  std::vector<Interval> find_intervals() {
    std::vector<Interval> intervals;
    std::vector<std::uint32_t> interval_of(program_.areas.size(), none);
    std::uint32_t position = 0;
    const auto mention = [&](const ir::Access& access) {
      const ir::AreaId area = access.address.area;
      if (!ir::is_temporary(program_, access.address)) {
        homes_[area] = area;
        return;
      }
      if (interval_of[area] == none) {
        interval_of[area] = static_cast<std::uint32_t>(intervals.size());
        intervals.push_back({area, access.is_place || access.reads ? position : position + 1});
      }
      std::uint32_t& last = intervals[interval_of[area]].last;
      last = std::max(last, access.is_place || access.writes ? position + 1 : position);
    };
    for (const ir::BlockId id : order_) {
      const ir::Block& block = program_.blocks[id];
      for (const ir::Instruction& instruction : block.instructions) {
        ir::for_each_access(program_, instruction, mention);
        if (instruction.op == ir::Op::Call) {
          calls_.push_back({position, static_cast<ir::BlockId>(instruction.operands[0].bits())});
        }
        position += 2;
      }
      if (block.exit.value.is_memory()) {
        mention({.address = block.exit.value.address(), .reads = true});
      }
      position += 2;
    }
    std::ranges::sort(intervals, {},
                      [](const Interval& it) { return std::pair(it.first, it.area); });
    return intervals;
  }

  /// The positions of the calls during which any of these temporaries may be touched.
  std::vector<std::uint32_t> calls_that_reach(const std::vector<Interval>& intervals) const {
    if (calls_.empty()) {
      return {};
    }
    const std::vector<bool> reaches = with_predecessors(blocks_that_mention(intervals));
    std::vector<std::uint32_t> positions;
    for (const CallSite& call : calls_) {
      if (reaches[call.callee]) {
        positions.push_back(call.position);
      }
    }
    return positions;
  }

  std::vector<ir::BlockId> blocks_that_mention(const std::vector<Interval>& intervals) const {
    std::vector<bool> wanted(program_.areas.size());
    for (const Interval& interval : intervals) {
      wanted[interval.area] = true;
    }
    std::vector<ir::BlockId> blocks;
    for (const ir::BlockId id : order_) {
      ir::for_each_access(program_, program_.blocks[id], [&](const ir::Access& access) {
        if (wanted[access.address.area] && (blocks.empty() || blocks.back() != id)) {
          blocks.push_back(id);
        }
      });
    }
    return blocks;
  }

  /// Marks the blocks, and every block that leads to one of them.
  std::vector<bool> with_predecessors(std::vector<ir::BlockId> pending) const {
    PackedDigraph successors;
    for (const ir::Block& block : program_.blocks) {
      ir::for_each_successor(block, [&](ir::BlockId next) { successors.targets.push_back(next); });
      successors.end_vertex();
    }
    const PackedDigraph predecessors = reversed(successors);
    std::vector<bool> marked(program_.blocks.size());
    while (!pending.empty()) {
      const ir::BlockId id = pending.back();
      pending.pop_back();
      if (!marked[id]) {
        marked[id] = true;
        pending.insert(pending.end(), predecessors[id].begin(), predecessors[id].end());
      }
    }
    return marked;
  }

  /// A linear scan. Only equal sizes share, so a scalar's slot always has one width, which keeps
  /// the columns of a batch simple.
  void share(const std::vector<Interval>& intervals) {
    using Tenancy = std::pair<std::uint32_t, ir::AreaId>;
    using Tenancies = std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>;
    std::map<std::pair<std::uint64_t, std::uint32_t>, Tenancies> by_shape;
    for (const Interval& interval : intervals) {
      const std::uint64_t size = size_class(program_.areas[interval.area].size);
      const std::uint32_t alignment = program_.areas[interval.area].alignment;
      Tenancies& tenancies = by_shape[{size, alignment}];
      auto home = static_cast<ir::AreaId>(program_.areas.size());
      if (!tenancies.empty() && tenancies.top().first < interval.first) {
        home = tenancies.top().second;
        tenancies.pop();
      } else {
        program_.areas.push_back({ir::Lifetime::Scratch, alignment, size});
        homes_.push_back(home);
      }
      homes_[interval.area] = home;
      tenancies.emplace(interval.last, home);
    }
  }

  ir::Program& program_;
  const std::vector<ir::BlockId>& order_;
  std::vector<ir::AreaId> homes_;
  std::vector<CallSite> calls_;
};

}  // namespace

std::vector<ir::AreaId> share_temporaries(ir::Program& program,
                                          const std::vector<ir::BlockId>& order) {
  return TemporarySharer(program, order).run();
}

}  // namespace gsg::compiler::emitting
