#pragma once

// A graph that `extends` another is that graph with other constants and defaults.

#include <deque>
#include <optional>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

struct Lineage {
  /// The file that has the nodes.
  const Tree* base = nullptr;
  /// The files that extend it in turn, so that the last has the last word.
  std::vector<const Tree*> variants;
};

/// Follows `extends` from a file to the first that has none, or that has a `system`. It keeps the
/// files that it reads in `opened`, and gives nothing after a report.
std::optional<Lineage> trace_lineage(const Tree& file, std::deque<Tree>& opened, Sources& sources,
                                     Diagnostics& diagnostics);

}  // namespace gsg::compiler::checking
