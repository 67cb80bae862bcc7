#include "compiler/native/writer.hpp"

namespace gsg::compiler::native {
namespace {

std::string loads_text(const Chunk& chunk, const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell& cell : cells) {
    text += load_text(cell, chunk.cells.at(cell));
  }
  return text;
}

std::string beginning(const Bytecode& bytecode, const Chunk& chunk) {
  std::string text = fmt::format(
      "GSG_NATIVE_CHUNK U32 chunk_{}(Run& run, U32 site) {{\n"
      "  Byte* const m = run.memory;\n"
      "  I64 passes_left = run.passes_left;\n"
      "  U32 depth = run.depth;\n",
      chunk.first);
  for (const auto& [cell, type] : chunk.cells) {
    text += fmt::format("  {} {} = 0;\n", name_of(type), name_of(cell));
  }
  // Most calls are ticks, and one test is quicker than the switch.
  if (const std::uint32_t tick = bytecode.program().entries()->tick(); chunk.has(tick)) {
    text += fmt::format("  if (site == {0}) goto at_{0};\n", tick);
  }
  text += "dispatch:\n  switch (site) {\n";
  for (const std::uint32_t site : chunk.entries) {
    text += fmt::format("    case {0}: goto at_{0};\n", site);
  }
  return text + fmt::format(
                    "    default: break;\n"
                    "  }}\n"
                    "  if (site - {} < {}) site |= not_an_entry;\n"
                    "leave:\n"
                    "  run.passes_left = static_cast<U32>(passes_left);\n"
                    "  run.depth = depth;\n"
                    "  return site;\n",
                    chunk.first, chunk.end - chunk.first);
}

std::string line_of(const Chunk& chunk, const Statement& statement) {
  std::string text = "  " + loads_text(chunk, statement.loads) + statement.text;
  for (const Cell& cell : statement.stores) {
    text += store_text(cell);
  }
  text += statement.after;
  text.back() = '\n';
  return text;
}

}  // namespace

std::string skip_functions(const Bytecode& bytecode) {
  std::string text;
  // Each calls those that come after it in the code.
  for (std::uint32_t site = bytecode.size(); site-- > 0;) {
    if (!bytecode.is_long_skip(site)) {
      continue;
    }
    Chunk alone{.first = site, .end = site + 1};
    std::set<Op> formulas;
    translate(bytecode, alone, formulas);
    text += fmt::format("GSG_NOINLINE inline U32 skip_{0}(const Byte* m) {{\n  U32 site = {0};\n",
                        site);
    for (const auto& [cell, type] : alone.cells) {
      text += fmt::format("  const {} {}\n", name_of(type), load_text(cell, type));
    }
    text += line_of(alone, alone.statements.front()) + "leave:\n  return site;\n}\n\n";
  }
  return text;
}

std::string chunk_function(const Bytecode& bytecode, const Chunk& chunk) {
  std::set<std::uint32_t> labelled = chunk.starts;
  std::set<std::uint32_t> loops;
  for (std::uint32_t site = chunk.first; site < chunk.end; ++site) {
    for (const std::uint32_t target : bytecode.targets_of(site)) {
      (goes_round(bytecode, chunk, site, target) ? loops : labelled).insert(target);
    }
  }
  std::string text = beginning(bytecode, chunk);
  for (std::uint32_t site = chunk.first; site < chunk.end; ++site) {
    const Statement& statement = chunk.statements[site - chunk.first];
    if (labelled.contains(site)) {
      text += fmt::format("at_{}:\n", site);
    }
    if (loops.contains(site)) {
      text += fmt::format("  {}again_{}:\n", loads_text(chunk, statement.preloads), site);
    }
    text += line_of(chunk, statement);
  }
  if (bytecode.goes_on(chunk.end - 1)) {
    text += fmt::format("  site = {};\n  goto leave;\n", chunk.end);
  }
  return text + "}\n\n";
}

}  // namespace gsg::compiler::native
