// Works out which writes of a cell go to the instance too. All do, so that it is always whole for a
// callback or a fault, but for those of a temporary whose memory nothing will read.

#include <algorithm>

#include "compiler/native/bits.hpp"
#include "compiler/native/chunk.hpp"

namespace gsg::compiler::native {
namespace {

constexpr std::uint32_t word_bytes = 4;

/// Offsets of words.
using Words = std::set<std::uint32_t>;

Words temporary_words(const Bytecode& bytecode, const Chunk& chunk) {
  Words words;
  for (const auto& [cell, type] : chunk.cells) {
    if (bytecode.home_of(cell.offset) == Home::Temporary) {
      words.insert({cell.offset, cell.offset + cell.width - word_bytes});
    }
  }
  return words;
}

/// Follows, backward, which words of the chunk's temporaries may yet be read from memory.
class StorePlacer {
 public:
  StorePlacer(const Bytecode& bytecode, Chunk& chunk) : bytecode_(bytecode), chunk_(chunk) {
    const Words words = temporary_words(bytecode, chunk);
    words_.assign(words.begin(), words.end());
    for (const Statement& statement : chunk.statements) {
      nodes_.push_back(node_for(statement));
    }
  }

  /// Adds those of `all` that the chunk may read after a start, without having written them.
  void add_exposed(const Words& all, Words& exposed) {
    settle(no_words());
    Bits needed = no_words();
    for (const std::uint32_t site : chunk_.starts) {
      needed.add(needed_from_outside(site));
    }
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (needed.has(i)) {
        exposed.insert(words_[i]);
      }
    }
    for (const Statement& statement : chunk_.statements) {
      for (const Range& range : statement.inspected) {
        std::copy_if(all.lower_bound(range.offset), all.lower_bound(range.end()),
                     std::inserter(exposed, exposed.end()),
                     [&](std::uint32_t word) { return !std::ranges::binary_search(words_, word); });
      }
    }
  }

  void place(const Words& exposed) {
    Bits on_leaving = no_words();
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (exposed.contains(words_[i])) {
        on_leaving.add(i);
      }
    }
    settle(on_leaving);
    for (std::uint32_t site = chunk_.first; site < chunk_.end; ++site) {
      const Bits needed = needed_after(site, on_leaving);
      Statement& statement = chunk_.statements[site - chunk_.first];
      for (const Cell& cell : statement.writes) {
        if (bytecode_.home_of(cell.offset) != Home::Temporary ||
            bits_of({cell}).keep(needed) != no_words()) {
          statement.stores.push_back(cell);
        }
      }
    }
  }

 private:
  struct Node {
    Bits preloaded;
    Bits read;
    Bits written;
    /// Before it runs, and after its preloads.
    Bits needed;
  };

  Bits no_words() const { return Bits(words_.size()); }
  Node& node(std::uint32_t site) { return nodes_[site - chunk_.first]; }

  Bits bits_of(const std::vector<Cell>& cells, std::vector<Range> ranges = {}) const {
    for (const Cell& cell : cells) {
      ranges.push_back(cell.range());
    }
    Bits bits = no_words();
    for (const Range& range : ranges) {
      for (auto word = std::ranges::lower_bound(words_, range.offset);
           word != words_.end() && *word < range.end(); ++word) {
        bits.add(static_cast<std::size_t>(word - words_.begin()));
      }
    }
    return bits;
  }

  Node node_for(const Statement& statement) const {
    return {bits_of(statement.preloads), bits_of(statement.loads, statement.inspected),
            statement.is_conditional ? no_words() : bits_of(statement.writes, statement.replaced),
            no_words()};
  }

  Bits needed_from_outside(std::uint32_t site) {
    return Bits(node(site).needed).add(node(site).preloaded);
  }

  Bits needed_after(std::uint32_t site, const Bits& on_leaving) {
    const Op op = bytecode_.at(site).op;
    if (op == Op::Call || op == Op::Return || op == Op::Finish) {
      return on_leaving;
    }
    Bits needed = no_words();
    const auto add_target = [&](std::uint32_t target) {
      if (goes_round(bytecode_, chunk_, site, target)) {
        needed.add(node(target).needed);
      } else {
        needed.add(chunk_.has(target) ? needed_from_outside(target) : on_leaving);
      }
    };
    std::ranges::for_each(bytecode_.targets_of(site), add_target);
    if (bytecode_.goes_on(site)) {
      add_target(site + 1);
    }
    return needed;
  }

  void settle(const Bits& on_leaving) {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (std::uint32_t site = chunk_.end; site-- > chunk_.first;) {
        Node& at = node(site);
        const Bits needed = needed_after(site, on_leaving).remove(at.written).add(at.read);
        has_changed |= needed != at.needed;
        at.needed = needed;
      }
    }
  }

  const Bytecode& bytecode_;
  Chunk& chunk_;
  std::vector<std::uint32_t> words_;
  std::vector<Node> nodes_;
};

}  // namespace

void place_stores(const Bytecode& bytecode, std::vector<Chunk>& chunks) {
  Words all;
  for (const Chunk& chunk : chunks) {
    all.merge(temporary_words(bytecode, chunk));
  }
  // Whatever leaves a chunk, calls or returns may arrive at any start of any chunk.
  Words exposed;
  for (Chunk& chunk : chunks) {
    StorePlacer(bytecode, chunk).add_exposed(all, exposed);
  }
  for (Chunk& chunk : chunks) {
    StorePlacer(bytecode, chunk).place(exposed);
  }
}

}  // namespace gsg::compiler::native
