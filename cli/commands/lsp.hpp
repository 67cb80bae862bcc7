#pragma once

#include "cli/console.hpp"

namespace gsg::cli {

struct LspCommand {};

/// Serves the Language Server Protocol on the console's streams until the client says to exit.
ExitStatus execute(const LspCommand& command, const Console& console);

}  // namespace gsg::cli
