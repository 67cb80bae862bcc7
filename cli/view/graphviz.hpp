#pragma once

#include <string>
#include <string_view>

namespace gsg::cli::view {

struct Picture {
  std::string svg;
  /// Why there is no picture, and what to do; empty if there is one.
  std::string problem;
};

/// Runs the `dot` program that is on the PATH, with no shell.
Picture lay_out(std::string_view dot);

}  // namespace gsg::cli::view
