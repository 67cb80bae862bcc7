#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/ir/program.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

struct EmitOptions {
  /// Leaves out the source map.
  bool strip = false;
  /// The source map has each site's number, from 1, in place of its line.
  bool numbers_sites = false;
  /// Runs `optimise` first.
  bool optimised = true;
  /// Lists the system's host nodes that the graph does not use, too.
  bool all_host_nodes = false;
};

/// The bytes of a .gsgb file, or nothing if the program is too large, which is reported. The main
/// graph is the first of `sources` that is not built in.
std::optional<std::vector<std::uint8_t>> emit(ir::Program program, const Sources& sources,
                                              const EmitOptions& options, Diagnostics& diagnostics);

}  // namespace gsg::compiler
