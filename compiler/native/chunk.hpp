#pragma once

// Native code is a few functions, each a chunk of consecutive instructions, since a C++ compiler's
// time grows faster than a function's length. Inside one, each slot is a local variable, its cell.
// The stages below fill in a Chunk, in the order in which they are declared.

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/native/bytecode.hpp"

namespace gsg::compiler::native {

struct Cell {
  std::uint32_t offset;
  std::uint32_t width;

  Range range() const { return {offset, width}; }
  auto operator<=>(const Cell&) const = default;
};

/// The C++ for one instruction, and what that does to cells and to memory.
struct Statement {
  /// The stores come between these two.
  std::string text;
  std::string after;

  std::vector<Cell> reads;
  std::vector<Cell> writes;
  /// Its writes don't happen on every path through it.
  bool is_conditional = false;
  /// What it may read and change in the instance itself. It surely fills all of `replaced`.
  std::vector<Range> inspected;
  std::vector<Range> changed;
  std::vector<Range> replaced;
  bool calls_host = false;

  /// The cells to fill on the way into a loop that starts here, and before each time it runs.
  std::vector<Cell> preloads;
  std::vector<Cell> loads;
  /// Those of its writes that must go to the instance too.
  std::vector<Cell> stores;
};

struct Chunk {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  /// Where the VM, another chunk or a Return may come in.
  std::set<std::uint32_t> entries;
  /// Those, and where a Call goes. No cell holds anything there.
  std::set<std::uint32_t> starts;
  /// By the site of a Return: the few places in this chunk that it is likely to go back to.
  std::map<std::uint32_t, std::vector<std::uint32_t>> returns;

  std::map<Cell, Scalar> cells;
  std::vector<Statement> statements;

  bool has(std::uint32_t site) const { return site >= first && site < end; }
};

std::vector<Chunk> cut_into_chunks(const Bytecode& bytecode);

/// Gives the chunk its cells and statements, and adds the opcodes whose formulas those call.
void translate(const Bytecode& bytecode, Chunk& chunk, std::set<Op>& formulas);
/// The definition of the function that statements call for a formula.
std::string formula_function(Op op);

void place_loads(const Bytecode& bytecode, Chunk& chunk);
void place_stores(const Bytecode& bytecode, std::vector<Chunk>& chunks);

/// The definition of the function `chunk_` and its first site.
std::string chunk_function(const Bytecode& bytecode, const Chunk& chunk);

/// A large graph passes over what it needn't do by a chain of tests, each in another chunk. So each
/// long skip also has a small function, which follows the chain and gives the site where it ends.
std::string skip_functions(const Bytecode& bytecode);

/// The expression for the instance's schedule.
std::string deadlines_of(const fb::Layout& layout);

/// Whether a jump closes a loop within the chunk, and so goes in after that loop's preloads.
inline bool goes_round(const Bytecode& bytecode, const Chunk& chunk, std::uint32_t site,
                       std::uint32_t target) {
  return target <= site && chunk.has(target) && bytecode.at(site).op != Op::Call;
}

}  // namespace gsg::compiler::native
