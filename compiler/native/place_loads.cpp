// Works out where each cell surely holds its slot's value. Anywhere else, a read loads it first.

#include <algorithm>

#include "compiler/native/bits.hpp"
#include "compiler/native/chunk.hpp"

namespace gsg::compiler::native {
namespace {

/// A longer loop has more cells than a processor has registers.
constexpr std::uint32_t longest_preloaded_loop = 128;

class LoadPlacer {
 public:
  LoadPlacer(const Bytecode& bytecode, Chunk& chunk)
      : bytecode_(bytecode), chunk_(chunk), count_(chunk.cells.size()) {
    for (const auto& [cell, type] : chunk.cells) {
      const Home home = bytecode.home_of(cell.offset);
      if (home != Home::Temporary) {
        (home == Home::Lasting ? lasting_ : machine_).add(cells_.size());
      }
      cells_.push_back(cell);
    }
    for (const Statement& statement : chunk.statements) {
      nodes_.push_back(node_for(statement));
    }
    for (const std::uint32_t site : chunk.starts) {
      node(site).from_outside = Bits(count_);
    }
  }

  void run() {
    for (std::uint32_t site = chunk_.first; site < chunk_.end; ++site) {
      for (const std::uint32_t target : bytecode_.targets_of(site)) {
        if (goes_round(bytecode_, chunk_, site, target)) {
          node(target).preloaded.add(worth_preloading(target, site));
        }
      }
    }
    while (pass_on_all()) {
    }
    for (std::uint32_t site = chunk_.first; site < chunk_.end; ++site) {
      const Node& at = node(site);
      Statement& statement = chunk_.statements[site - chunk_.first];
      statement.preloads = cells_in(Bits(at.preloaded).keep(at.held()).remove(at.from_outside));
      statement.loads = cells_in(Bits(at.reads).remove(at.held()));
    }
  }

 private:
  struct Node {
    Bits reads;
    /// The cells that it leaves stale, and those that it leaves filled.
    Bits spoilt;
    Bits filled;
    Bits preloaded;
    /// What is held on every way here but those that go round a loop, and on all of those.
    Bits from_outside;
    Bits from_inside;

    Bits held() const { return Bits(from_outside).add(preloaded).keep(from_inside); }
  };

  Node& node(std::uint32_t site) { return nodes_[site - chunk_.first]; }

  Bits bits_of(const std::vector<Cell>& cells) const {
    Bits bits(count_);
    for (const Cell& cell : cells) {
      bits.add(static_cast<std::size_t>(std::ranges::lower_bound(cells_, cell) - cells_.begin()));
    }
    return bits;
  }

  std::vector<Cell> cells_in(const Bits& bits) const {
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < count_; ++i) {
      if (bits.has(i)) {
        cells.push_back(cells_[i]);
      }
    }
    return cells;
  }

  void add_overlapping(Bits& bits, Range range) const {
    const Cell earliest{std::max(range.offset, 8U) - 8, 0};
    for (auto cell = std::ranges::lower_bound(cells_, earliest);
         cell != cells_.end() && cell->offset < range.end(); ++cell) {
      if (cell->range().overlaps(range)) {
        bits.add(static_cast<std::size_t>(cell - cells_.begin()));
      }
    }
  }

  Node node_for(const Statement& statement) const {
    Bits spoilt = statement.calls_host ? lasting_ : Bits(count_);
    for (const Range& range : statement.changed) {
      add_overlapping(spoilt, range);
    }
    for (const Cell& cell : statement.writes) {
      add_overlapping(spoilt, cell.range());
    }
    const Bits reads = bits_of(statement.reads);
    Bits filled = reads;
    filled.remove(spoilt).add(bits_of(statement.writes)).remove(machine_);
    spoilt.remove(filled);
    return {reads, spoilt, filled, Bits(count_), Bits(count_, true), Bits(count_, true)};
  }

  /// The cells that a loop reads from before it, and that it never leaves stale.
  Bits worth_preloading(std::uint32_t first, std::uint32_t last) {
    Bits wanted(count_);
    Bits spoilt = machine_;
    Bits own_temporaries(count_);
    for (std::uint32_t site = first; site <= last; ++site) {
      if (last - first > longest_preloaded_loop || bytecode_.at(site).op == Op::Call) {
        return Bits(count_);
      }
      wanted.add(Bits(node(site).reads).remove(own_temporaries));
      own_temporaries.add(node(site).filled).remove(lasting_);
      spoilt.add(node(site).spoilt);
    }
    return wanted.remove(spoilt);
  }

  /// True if a loop brings back less than was thought, so that another pass is needed.
  bool pass_on_all() {
    bool has_changed = false;
    for (std::uint32_t site = chunk_.first; site < chunk_.end; ++site) {
      const Bits held = node(site).held().remove(node(site).spoilt).add(node(site).filled);
      if (bytecode_.goes_on(site) && chunk_.has(site + 1)) {
        node(site + 1).from_outside.keep(held);
      }
      for (const std::uint32_t target : bytecode_.targets_of(site)) {
        if (goes_round(bytecode_, chunk_, site, target)) {
          const Bits before = node(target).from_inside;
          has_changed |= node(target).from_inside.keep(held) != before;
        } else if (chunk_.has(target)) {
          node(target).from_outside.keep(held);
        }
      }
    }
    return has_changed;
  }

  const Bytecode& bytecode_;
  Chunk& chunk_;
  std::size_t count_;
  std::vector<Cell> cells_;
  Bits lasting_{count_};
  Bits machine_{count_};
  std::vector<Node> nodes_;
};

}  // namespace

void place_loads(const Bytecode& bytecode, Chunk& chunk) {
  LoadPlacer(bytecode, chunk).run();
}

}  // namespace gsg::compiler::native
