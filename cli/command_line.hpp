#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"

namespace gsg::cli {

/// All that gsgc does. `arguments` leaves out the program's name.
ExitStatus run_command_line(std::vector<std::string> arguments, const Console& console);

}  // namespace gsg::cli
