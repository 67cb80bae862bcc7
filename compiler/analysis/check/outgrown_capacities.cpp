#include "compiler/analysis/check/outgrown_capacities.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "compiler/analysis/check/value_flow.hpp"

namespace gsg::compiler::checking {
namespace {

/// By vertex, the bytes of the longest translation that can reach it.
std::vector<std::uint64_t> longest_translations(const Checker& checker, const ValueFlow& flow) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> starts;
  starts.reserve(checker.translated_sizes.size() + flow.holders.size());
  for (const auto& [expression, size] : checker.translated_sizes) {
    starts.emplace_back(size, expression);
  }
  for (std::uint32_t index = 0; index < flow.holders.size(); ++index) {
    if (item_type(*flow.holders[index].type).kind == TypeKind::Text) {
      starts.emplace_back(flow.holders[index].initial.text, flow.first_holder + index);
    }
  }
  // With the longest first, each vertex is visited once.
  std::ranges::sort(starts, std::greater());
  const PackedDigraph users = reversed(flow.sources);
  std::vector<std::uint64_t> longest(users.size());
  for (const auto& [size, start] : starts) {
    for (std::vector<std::uint32_t> left{start}; !left.empty();) {
      const std::uint32_t vertex = left.back();
      left.pop_back();
      if (longest[vertex] < size) {
        longest[vertex] = size;
        left.insert(left.end(), users[vertex].begin(), users[vertex].end());
      }
    }
  }
  return longest;
}

}  // namespace

void release_outgrown_capacities(Checker& checker) {
  CheckedProgram& program = checker.program;
  // In the order of a ValueFlow's holders. A shared variable has one capacity in every program.
  std::vector<bool*> flags;
  flags.reserve(program.variables.size());
  for (Variable& variable : program.variables) {
    flags.push_back(variable.keeping != Keeping::Shared ? &variable.written.text : nullptr);
  }
  for (Event& event : program.events) {
    for (Port& field : event.fields) {
      flags.push_back(&field.written.text);
    }
  }
  // Values are only traced into what may be raised.
  std::vector<std::uint32_t> written;
  for (std::uint32_t index = 0; index < flags.size(); ++index) {
    if (flags[index] != nullptr && std::exchange(*flags[index], false)) {
      written.push_back(index);
    }
  }
  const ValueFlow flow = trace_value_flow(program);
  const std::vector<std::uint64_t> longest = longest_translations(checker, flow);
  for (const std::uint32_t index : written) {
    const std::uint64_t room = capacities_of(*flow.holders[index].type).text;
    *flags[index] = longest[flow.first_holder + index] <= room;
  }
}

}  // namespace gsg::compiler::checking
