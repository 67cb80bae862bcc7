#pragma once

#include <string>

#include "cli/console.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

struct DisasmCommand {
  std::string file;
  compiler::CompileOptions compile;
};

ExitStatus execute(const DisasmCommand& command, const Console& console);

}  // namespace gsg::cli
