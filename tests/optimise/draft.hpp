#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/emit/emit.hpp"
#include "compiler/ir/builder.hpp"

namespace gsg::compiler {

/// A program that a test builds by hand. Code begins in the block at which it starts.
struct Draft {
  ir::Program program;
  ir::Builder builder{program};

  Draft() {
    program.graphs.push_back({.entry = builder.new_block()});
    builder.continue_in(program.graphs[0].entry);
  }

  ir::Value variable(const std::string& name, const Type& type, const Constant& initial) {
    program.variables.push_back({.field = builder.add_field({.key = name, .type = type}, initial)});
    return ir::Builder::at(program.fields.back().address, type);
  }

  /// The bytecode, or nothing and the number of the diagnostic in `refusal`.
  std::optional<std::vector<std::uint8_t>> emitted(bool optimised) {
    Sources sources;
    sources.add_built_in("draft", "");
    Diagnostics diagnostics(sources);
    auto bytecode = emit(program, sources, {.optimised = optimised}, diagnostics);
    refusal = bytecode ? 0 : diagnostics.sorted().at(0).code.number;
    return bytecode;
  }

  int refusal = 0;
};

}  // namespace gsg::compiler
