#include <cstdlib>
#include <iostream>

#include "cli/command_line.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

int main(int argc, char** argv) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool reports_to_terminal = isatty(2) != 0;
  const gsg::cli::Console console{
      .in = std::cin,
      .out = std::cout,
      .err = std::cerr,
      .colour = reports_to_terminal && (no_colour == nullptr || *no_colour == '\0'),
      .interactive = reports_to_terminal && isatty(0) != 0 && isatty(1) != 0};
  return static_cast<int>(gsg::cli::run_command_line({argv + 1, argv + argc}, console));
}
