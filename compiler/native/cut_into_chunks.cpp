#include <algorithm>
#include <numeric>

#include "compiler/native/chunk.hpp"

namespace gsg::compiler::native {
namespace {

constexpr std::uint32_t shortest_chunk = 200;
constexpr std::uint32_t longest_chunk = 500;
/// Cutting a loop costs on each of its passes.
constexpr std::int64_t loop_weight = 16;
/// A Return with more callers than this finds its way by the chunk's switch.
constexpr std::size_t most_compared_returns = 4;

/// For each site, how much jumping would go from chunk to chunk if one began there.
std::vector<std::int64_t> costs_of_cutting(const Bytecode& bytecode) {
  std::vector<std::int64_t> costs(bytecode.size() + 2);
  const auto add_jump = [&](std::uint32_t from, std::uint32_t to) {
    const std::int64_t weight = to <= from ? loop_weight : 1;
    costs[std::min(from, to) + 1] += weight;
    costs[std::max(from, to) + 1] -= weight;
  };
  for (std::uint32_t site = 0; site < bytecode.size(); ++site) {
    if (bytecode.at(site).op == Op::Call) {
      add_jump(site, site + 1);
      continue;
    }
    for (const std::uint32_t target : bytecode.targets_of(site)) {
      add_jump(site, target);
    }
    if (bytecode.goes_on(site)) {
      add_jump(site, site + 1);
    }
  }
  std::partial_sum(costs.begin(), costs.end(), costs.begin());
  return costs;
}

std::vector<Chunk> empty_chunks(const Bytecode& bytecode) {
  const std::vector<std::int64_t> costs = costs_of_cutting(bytecode);
  std::vector<Chunk> chunks;
  for (std::uint32_t first = 0; first < bytecode.size(); first = chunks.back().end) {
    std::uint32_t end = bytecode.size();
    if (end - first > longest_chunk) {
      end = first + longest_chunk;
      for (std::uint32_t site = end; site >= first + shortest_chunk; --site) {
        end = costs[site] < costs[end] ? site : end;
      }
    }
    chunks.emplace_back().first = first;
    chunks.back().end = end;
  }
  return chunks;
}

void add_entry(std::vector<Chunk>& chunks, std::uint32_t site) {
  const auto chunk = std::ranges::upper_bound(chunks, site, {}, &Chunk::end);
  if (chunk != chunks.end()) {
    chunk->entries.insert(site);
    chunk->starts.insert(site);
  }
}

void add_entries_from(const Bytecode& bytecode, Chunk& chunk, std::vector<Chunk>& chunks) {
  for (std::uint32_t site = chunk.first; site < chunk.end; ++site) {
    const bool is_call = bytecode.at(site).op == Op::Call;
    for (const std::uint32_t target : bytecode.targets_of(site)) {
      if (!chunk.has(target) || (chunks.size() > 1 && bytecode.is_long_skip(site))) {
        add_entry(chunks, target);
      } else if (is_call) {
        chunk.starts.insert(target);
      }
    }
    if (is_call || (site + 1 == chunk.end && bytecode.goes_on(site))) {
      add_entry(chunks, site + 1);
    }
  }
}

/// The Returns of the routine at `start`, as far as it stays within the chunk.
std::vector<std::uint32_t> returns_of(const Bytecode& bytecode, const Chunk& chunk,
                                      std::uint32_t start) {
  std::vector<std::uint32_t> returns;
  std::vector<bool> is_seen(chunk.end - chunk.first);
  for (std::vector<std::uint32_t> open = {start}; !open.empty();) {
    const std::uint32_t site = open.back();
    open.pop_back();
    if (!chunk.has(site) || is_seen[site - chunk.first]) {
      continue;
    }
    is_seen[site - chunk.first] = true;
    const Op op = bytecode.at(site).op;
    if (op == Op::Return) {
      returns.push_back(site);
    } else if (op == Op::Call || bytecode.goes_on(site)) {
      open.push_back(site + 1);
    }
    if (op != Op::Call && op != Op::Abandon) {
      const std::span<const std::uint32_t> targets = bytecode.targets_of(site);
      open.insert(open.end(), targets.begin(), targets.end());
    }
  }
  return returns;
}

void find_likely_returns(const Bytecode& bytecode, Chunk& chunk) {
  for (std::uint32_t site = chunk.first; site + 1 < chunk.end; ++site) {
    if (bytecode.at(site).op == Op::Call) {
      for (const std::uint32_t end : returns_of(bytecode, chunk, bytecode.at(site).operands[0])) {
        chunk.returns[end].push_back(site + 1);
      }
    }
  }
  std::erase_if(chunk.returns,
                [](const auto& entry) { return entry.second.size() > most_compared_returns; });
}

}  // namespace

std::vector<Chunk> cut_into_chunks(const Bytecode& bytecode) {
  std::vector<Chunk> chunks = empty_chunks(bytecode);
  for (const std::uint32_t site : bytecode.entries()) {
    add_entry(chunks, site);
  }
  for (Chunk& chunk : chunks) {
    add_entries_from(bytecode, chunk, chunks);
    find_likely_returns(bytecode, chunk);
  }
  return chunks;
}

}  // namespace gsg::compiler::native
