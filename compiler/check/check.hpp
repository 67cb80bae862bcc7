#pragma once

#include <functional>
#include <optional>

#include "compiler/model/checked_program.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

namespace checking {
struct Checker;
}

struct CheckOptions {
  /// A mapping from the key of each translatable text to the text that replaces it.
  const Tree* translation = nullptr;
  /// If false, a capacity that the author didn't write is only raised to fit a constant.
  bool infers_capacities = true;
  /// Sees a graph that has no errors while its parts still know the text that they came from.
  std::function<void(const checking::Checker&)> inspect;
};

/// Resolves every name and type in a graph file, reading the system and the graphs that it uses
/// through `sources`. Reports every mistake that it finds, and gives nothing if one is an error.
std::optional<CheckedProgram> check(const Tree& graph, Sources& sources,
                                    const CheckOptions& options, Diagnostics& diagnostics);

}  // namespace gsg::compiler
