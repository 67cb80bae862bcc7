#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "gsg/compiler.hpp"
#include "gsg/gsg.hpp"

namespace gsg::testing {

inline Program load_graph(const std::filesystem::path& graph, const Host& host,
                          const compiler::CompileOptions& options = {}) {
  const compiler::Compilation compiled = compiler::compile_file(graph.string(), options);
  for (const compiler::Diagnostic& diagnostic : compiled.diagnostics) {
    ADD_FAILURE() << diagnostic.message;
  }
  return *Program::load(compiled.bytecode, host);
}

}  // namespace gsg::testing
